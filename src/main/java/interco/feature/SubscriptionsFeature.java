package interco.feature;

import interco.api.Api;
import interco.api.SubscriptionApi;
import interco.subscribe.Deadlocks;
import interco.subscribe.Fetcher;
import interco.subscribe.Previews;
import interco.subscribe.Processor;
import interco.subscribe.Reporter;
import interco.subscribe.SubscriberAnswers;
import interco.subscribe.Subscription;
import interco.subscribe.Subscriptions;
import interco.sync.state.RecordStanding;
import interco.web.Site;
import interco.web.held.HeldPages;
import interco.web.subscriptions.SubscriptionPages;
import interco.web.subscriptions.SubscriptionWizard;
import interco.work.Housekeeping;
import interco.work.Workers;

/** Subscriptions, from the preview to the held records. */
public final class SubscriptionsFeature implements Feature {
    public final Subscriptions subscriptions;
    final SubscriberAnswers answers;
    final Deadlocks deadlocks;
    private final Previews previews;
    private final Core core;
    private final PartiesFeature links;

    SubscriptionsFeature(Core core, PartiesFeature links) {
        this.core = core;
        this.links = links;
        subscriptions = new Subscriptions(core.database(), core.writer(), core.broker(), links.calls, core.intake());
        answers = new SubscriberAnswers(core.broker(), RecordStanding::forPublisher);
        deadlocks = new Deadlocks(core.database(), core.writer(), core.broker(), links.calls, core.intake());
        previews = new Previews(core.database(), core.broker(), links.calls, core.intake(), subscriptions);
    }

    @Override
    public void jobs(Workers workers) {
        new Fetcher(core.database(), links.calls).register(workers);
        new Processor(core.database(), core.writer(), core.broker(), core.intake()).register(workers);
        deadlocks.register(workers);
        new Reporter(core.database(), links.calls).register(workers);
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.pruneMessages(Subscription::pruneMessages);
    }

    @Override
    public void api(Api api) {
        new SubscriptionApi(subscriptions, previews, core.heldDecisions(), core.broker()).register(api);
    }

    @Override
    public void pages(Site site) {
        new SubscriptionPages(subscriptions, previews, core.broker()).register(site);
        new HeldPages(core.heldDecisions(), "subscriptions", SubscriptionPages::holder).register(site);
        new SubscriptionWizard(subscriptions, previews, links.parties, links.calls, core.broker()).register(site);
    }
}
