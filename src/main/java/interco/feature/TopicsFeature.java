package interco.feature;

import interco.api.Api;
import interco.api.TopicApi;
import interco.publish.Governing;
import interco.publish.Notifier;
import interco.publish.Publisher;
import interco.publish.PublisherAnswers;
import interco.publish.Topic;
import interco.publish.TopicMessages;
import interco.publish.Topics;
import interco.subscribe.Rollout;
import interco.web.Site;
import interco.web.topics.TopicEditor;
import interco.web.topics.TopicPages;
import interco.work.Housekeeping;
import interco.work.Workers;

/** Topics, and publishing them. */
public final class TopicsFeature implements Feature {
    private final Publisher publisher;
    private final Notifier notifier;
    public final Topics topics;
    final PublisherAnswers answers;
    private final Rollout rollout;
    private final Governing governing;
    private final Core core;

    TopicsFeature(Core core, PartiesFeature links, SubscriptionsFeature subscribing) {
        this.core = core;
        publisher = new Publisher(core.database(), core.broker());
        notifier = new Notifier(core.database(), links.calls);
        topics = new Topics(core.database(), core.broker(), notifier);
        answers = new PublisherAnswers(core.database(), core.broker(), publisher);
        governing = new Governing(core.database(), topics, links.calls);
        rollout = new Rollout(core.database(), core.companies(), links.parties, subscribing.subscriptions);
    }

    @Override
    public void jobs(Workers workers) {
        publisher.register(workers);
        notifier.register(workers);
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.pruneMessages(TopicMessages::prune);
        housekeeping.keepLogFrom(Topic::firstUnread);
    }

    @Override
    public void api(Api api) {
        new TopicApi(topics, governing, rollout, core.broker()).register(api);
    }

    @Override
    public void pages(Site site) {
        new TopicPages(topics, rollout, core.broker()).register(site);
        new TopicEditor(topics, governing, core.broker()).register(site);
    }
}
