package interco.feature;

import interco.announce.Announcement;
import interco.announce.Announcements;
import interco.api.Api;
import interco.api.DocumentApi;
import interco.api.FlowApi;
import interco.api.PointApi;
import interco.api.documents.FeedApi;
import interco.api.documents.RoundTripApi;
import interco.data.log.PostedChanges;
import interco.delivery.PushTargets;
import interco.document.Courier;
import interco.document.DocumentHandling;
import interco.document.Documents;
import interco.document.Flows;
import interco.document.Mailboxes;
import interco.document.Points;
import interco.document.Translations;
import interco.feed.Feeder;
import interco.feed.Feeds;
import interco.setup.RoundTrips;
import interco.web.Site;
import interco.web.documents.AnnouncementPages;
import interco.web.documents.ComposePages;
import interco.web.documents.DocumentPages;
import interco.web.documents.FeedPages;
import interco.web.documents.FlowPages;
import interco.web.documents.PointPages;
import interco.web.documents.RoundTripPages;
import interco.web.documents.TranslationPages;
import interco.web.held.HeldPages;
import interco.work.Housekeeping;
import interco.work.Workers;
import java.util.List;

/** Connection points, flows and documents. */
public final class DocumentsFeature implements Feature {
    private final PushTargets targets;
    public final Points points;
    public final Flows flows;
    public final Mailboxes mailboxes;
    public final Courier courier;
    private final Announcements announcements;
    private final RoundTrips roundTrips;
    private final DocumentHandling documents;
    private final Core core;

    DocumentsFeature(Core core, PartiesFeature links) {
        this.core = core;
        targets = core.pushTargets();
        announcements = new Announcements(core.database());
        points = new Points(
                core.database(),
                core.writer(),
                core.companies(),
                targets,
                List.of(new Feeds(core.intake()), announcements));
        flows = new Flows(core.writer());
        mailboxes = new Mailboxes(core.database());
        courier = new Courier(core.database(), links.calls);
        documents = new DocumentHandling(core.database());
        roundTrips = new RoundTrips(core.database(), core.companies(), points, flows, mailboxes);
    }

    @Override
    public void jobs(Workers workers) {
        courier.register(workers);
        new Translations(core.database()).register(workers);
        new Feeder(core.database(), core.writer(), core.intake()).register(workers);
        announcements.register(workers);
        Mailboxes.register(workers, core.pusher());
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.pruneMessages(Documents::prune);
        housekeeping.pruneMessages(PostedChanges::prune);
        housekeeping.keepLogFrom(Announcement::firstUnsent);
    }

    @Override
    public void api(Api api) {
        new PointApi(points, mailboxes, targets).register(api);
        new FlowApi(flows).register(api);
        new DocumentApi(documents).register(api);
        new FeedApi(core.heldDecisions(), announcements).register(api);
        new RoundTripApi(roundTrips).register(api);
    }

    @Override
    public void pages(Site site) {
        new PointPages(points, targets).register(site);
        new FlowPages(flows).register(site);
        new TranslationPages(flows).register(site);
        new FeedPages(points).register(site);
        new HeldPages(core.heldDecisions(), "feeds", FeedPages::holder).register(site);
        new AnnouncementPages(points, announcements).register(site);
        new RoundTripPages(roundTrips, core.database()).register(site);
        new ComposePages(mailboxes).register(site);
        new DocumentPages(documents, flows, mailboxes).register(site);
    }
}
