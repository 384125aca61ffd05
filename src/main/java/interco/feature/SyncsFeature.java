package interco.feature;

import interco.api.Api;
import interco.api.ConnectorApi;
import interco.api.SyncApi;
import interco.api.hooks.BellRoute;
import interco.connector.Connectors;
import interco.db.Database;
import interco.files.FileRecords;
import interco.sync.ScheduledComparisons;
import interco.sync.SyncDecisions;
import interco.sync.SyncPlanner;
import interco.sync.SyncPreviews;
import interco.sync.Syncs;
import interco.sync.run.Bells;
import interco.sync.run.Runner;
import interco.sync.state.Sync;
import interco.web.Site;
import interco.web.held.HeldPages;
import interco.web.syncs.ConnectorPages;
import interco.web.syncs.SyncPages;
import interco.web.syncs.SyncWizard;
import interco.work.Housekeeping;
import interco.work.Workers;

/** Connectors and syncs. */
public final class SyncsFeature implements Feature {
    public final Connectors connectors;
    public final Syncs syncs;
    final SyncPreviews previews;
    private final SyncPlanner planner;
    private final SyncDecisions decisions;
    private final Bells bells;
    private final Runner runner;
    private final Database database;

    SyncsFeature(Core core, FilesFeature files) {
        database = core.database();
        Settings settings = core.settings();
        FileRecords reader = new FileRecords(database, files.importer);
        connectors = new Connectors(
                database,
                core.writer(),
                core.broker().connectors(),
                settings.vault(),
                core.client(),
                settings.plugins(),
                Syncs.OF_CONNECTORS);
        planner = new SyncPlanner(database, connectors, reader);
        syncs = new Syncs(database, core.writer(), planner);
        previews = new SyncPreviews(database, connectors, reader, planner);
        decisions = new SyncDecisions(database);
        bells = new Bells(
                database, core.companies(), core.broker().connectors(), settings.vault(), settings.publicUrl());
        runner = new Runner(database, core.writer(), connectors, reader, bells);
    }

    @Override
    public void jobs(Workers workers) {
        runner.register(workers);
        new ScheduledComparisons(database, previews).register(workers);
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.keepLogFrom(Sync::firstUnread);
    }

    @Override
    public void api(Api api) {
        new ConnectorApi(connectors, planner).register(api);
        new SyncApi(syncs, previews, decisions).register(api);
        api.addOwn(BellRoute.of(bells));
    }

    @Override
    public void pages(Site site) {
        new ConnectorPages(connectors).register(site);
        new SyncWizard(syncs, planner, previews).register(site);
        new SyncPages(syncs, previews).register(site);
        new HeldPages(decisions, "syncs", SyncPages::holder).register(site);
    }
}
