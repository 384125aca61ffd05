package interco.feature;

import interco.api.Api;
import interco.api.EndpointApi;
import interco.delivery.PushPruning;
import interco.delivery.PushTargets;
import interco.endpoint.Endpoint;
import interco.endpoint.Endpoints;
import interco.web.Site;
import interco.web.webhooks.EndpointPages;
import interco.work.Housekeeping;
import interco.work.Workers;

/** Endpoints, and the feed of changes. */
public final class EndpointsFeature implements Feature {
    private final PushTargets targets;
    public final Endpoints endpoints;
    private final Core core;

    EndpointsFeature(Core core) {
        this.core = core;
        targets = core.pushTargets();
        endpoints = new Endpoints(core.database(), targets);
    }

    @Override
    public void jobs(Workers workers) {
        Endpoints.register(workers, core.pusher());
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.pruneMessages(PushPruning::prune);
        housekeeping.keepLogFrom(Endpoint::firstUnsent);
    }

    @Override
    public void api(Api api) {
        new EndpointApi(endpoints, targets).register(api);
    }

    @Override
    public void pages(Site site) {
        new EndpointPages(endpoints, targets).register(site);
    }
}
