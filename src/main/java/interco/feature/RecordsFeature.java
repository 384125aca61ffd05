package interco.feature;

import interco.api.Api;
import interco.api.RecordApi;
import interco.api.TableApi;
import interco.api.ViewApi;
import interco.api.records.BulkApi;
import interco.api.records.HistoryApi;
import interco.bulk.BulkChanges;
import interco.data.log.Author;
import interco.data.write.Edits;
import interco.data.write.HistoryPruning;
import interco.data.write.Tables;
import interco.data.write.Templates;
import interco.files.export.HistoryExport;
import interco.intake.apply.Retries;
import interco.intake.apply.Reverts;
import interco.publish.Whereabouts;
import interco.request.Requests;
import interco.setup.Eraser;
import interco.view.Views;
import interco.web.Site;
import interco.web.lists.BulkPages;
import interco.web.lists.ListPage;
import interco.web.lists.SearchPage;
import interco.web.lists.TreePage;
import interco.web.lists.ViewPages;
import interco.web.tables.CellPages;
import interco.web.tables.HistoryPages;
import interco.web.tables.RecordFormPages;
import interco.web.tables.RecordPages;
import interco.web.tables.SectionPages;
import interco.web.tables.Suggestions;
import interco.web.tables.TablePages;
import interco.work.Housekeeping;
import interco.work.Workers;

/** Tables, records and their history, and the retrying of held records. */
public final class RecordsFeature implements Feature {
    public final Tables tables;
    public final Templates templates;
    public final Views views;
    private final BulkChanges bulk;
    final Reverts reverts;
    private final Whereabouts whereabouts;
    private final SyncsFeature syncing;
    private final Core core;

    RecordsFeature(Core core, PartiesFeature links, SyncsFeature syncing) {
        this.syncing = syncing;
        this.core = core;
        tables = new Tables(core.writer());
        templates = new Templates(core.writer());
        views = new Views(core.database());
        bulk = new BulkChanges(core.database(), core.writer());
        reverts = new Reverts(core.writer(), core.intake());
        whereabouts = new Whereabouts(core.database(), core.broker(), links.calls);
    }

    @Override
    public void jobs(Workers workers) {
        new Retries(core.writer(), core.intake()).register(workers);
        new Eraser(core.database(), core.broker()).register(workers);
    }

    @Override
    public void pruning(Housekeeping housekeeping) {
        housekeeping.pruneHistory((company, before) ->
                core.database().in(company, tx -> HistoryPruning.isDue(tx, before))
                        && core.writer()
                                .write(
                                        company,
                                        writing -> HistoryPruning.prune(
                                                writing, before, housekeeping.firstNeededBatch(writing.tx()))));
    }

    @Override
    public void api(Api api) {
        new TableApi(tables, templates).register(api);
        new BulkApi(bulk).register(api);
        new ViewApi(views).register(api);
        new RecordApi(edits(Author.Via.API), reverts, whereabouts, syncing.previews).register(api);
        new HistoryApi(reverts, new HistoryExport(core.database())).register(api);
    }

    @Override
    public void pages(Site site) {
        new TablePages(tables, templates).register(site);
        new SectionPages(tables).register(site);
        ListPage.register(site);
        TreePage.register(site);
        SearchPage.register(site);
        Suggestions.register(site);
        new ViewPages(views).register(site);
        new BulkPages(bulk).register(site);
        new CellPages(edits(Author.Via.FORM)).register(site);
        new RecordPages(edits(Author.Via.FORM), reverts, whereabouts, syncing.previews).register(site);
        new RecordFormPages(edits(Author.Via.FORM)).register(site);
        new HistoryPages(reverts, new HistoryExport(core.database())).register(site);
    }

    public Edits edits(Author.Via via) {
        return new Edits(core.writer(), via, Requests::sendMaintained);
    }
}
