package interco.feature;

import interco.api.Api;
import interco.api.SourceApi;
import interco.api.hooks.HookRoutes;
import interco.source.PostProcessor;
import interco.source.Reception;
import interco.source.SourcePruning;
import interco.source.Sources;
import interco.web.Site;
import interco.web.held.HeldPages;
import interco.web.webhooks.SourceEditor;
import interco.web.webhooks.SourcePages;
import interco.work.Housekeeping;
import interco.work.Workers;

/** Sources, which outside systems post to. */
public final class SourcesFeature implements Feature {
    public final Sources sources;
    public final Reception reception;
    private final Core core;

    SourcesFeature(Core core) {
        this.core = core;
        sources = new Sources(core.writer(), core.settings().vault(), core.intake());
        reception =
                new Reception(core.database(), core.companies(), core.settings().vault());
    }

    @Override
    public void jobs(Workers workers) {
        new PostProcessor(core.writer(), core.intake()).register(workers);
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.pruneMessages(SourcePruning::prune);
    }

    @Override
    public void api(Api api) {
        new SourceApi(sources, core.heldDecisions(), api::publicUrl).register(api);
        HookRoutes.of(reception).forEach(api::addOwn);
    }

    @Override
    public void pages(Site site) {
        new SourcePages(sources).register(site);
        new HeldPages(core.heldDecisions(), "sources", SourcePages::holder).register(site);
        new SourceEditor(sources).register(site);
    }
}
