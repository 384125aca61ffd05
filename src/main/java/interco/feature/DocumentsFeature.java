package interco.feature;

import interco.api.Api;
import interco.api.DocumentApi;
import interco.api.FlowApi;
import interco.api.PointApi;
import interco.delivery.PushTargets;
import interco.document.Courier;
import interco.document.Documents;
import interco.document.Flows;
import interco.document.Mailboxes;
import interco.document.Points;
import interco.web.Site;
import interco.web.documents.ComposePages;
import interco.web.documents.DocumentPages;
import interco.web.documents.FlowPages;
import interco.web.documents.PointPages;
import interco.work.Housekeeping;
import interco.work.Workers;

/** Connection points, flows and documents. */
public final class DocumentsFeature implements Feature {
    private final PushTargets targets;
    public final Points points;
    public final Flows flows;
    public final Mailboxes mailboxes;
    public final Courier courier;
    private final Documents documents;
    private final Core core;

    DocumentsFeature(Core core, PartiesFeature links) {
        this.core = core;
        targets = core.pushTargets();
        points = new Points(core.database(), core.companies(), targets);
        flows = new Flows(core.database());
        mailboxes = new Mailboxes(core.database());
        courier = new Courier(core.database(), links.calls);
        documents = new Documents(core.database());
    }

    @Override
    public void jobs(Workers workers) {
        courier.register(workers);
        Mailboxes.register(workers, core.pusher());
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.pruneMessages(Documents::prune);
    }

    @Override
    public void api(Api api) {
        new PointApi(points, mailboxes, targets).register(api);
        new FlowApi(flows).register(api);
        new DocumentApi(documents).register(api);
    }

    @Override
    public void pages(Site site) {
        new PointPages(points, targets).register(site);
        new FlowPages(flows).register(site);
        new ComposePages(mailboxes).register(site);
        new DocumentPages(documents, flows, mailboxes).register(site);
    }
}
