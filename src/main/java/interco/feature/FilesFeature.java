package interco.feature;

import interco.api.Api;
import interco.api.FileApi;
import interco.files.ImportWorker;
import interco.files.Importer;
import interco.files.StagedImports;
import interco.files.export.Exports;
import interco.web.Site;
import interco.web.files.ColumnPages;
import interco.web.files.ExportPages;
import interco.web.files.ReviewPages;
import interco.web.files.UploadPages;
import interco.work.Workers;

/** Imports and exports. */
public final class FilesFeature implements Feature {
    final Importer importer;
    private final StagedImports staged;
    final Exports exports;
    private final Core core;

    FilesFeature(Core core) {
        this.core = core;
        importer = new Importer(core.database(), core.writer());
        staged = new StagedImports(core.database(), importer);
        exports = new Exports(core.database());
    }

    @Override
    public void jobs(Workers workers) {
        new ImportWorker(core.database(), importer).register(workers);
    }

    @Override
    public void api(Api api) {
        new FileApi(importer, staged, exports).register(api);
    }

    @Override
    public void pages(Site site) {
        new UploadPages(staged).register(site);
        new ColumnPages(staged).register(site);
        new ReviewPages(staged).register(site);
        new ExportPages(exports).register(site);
    }
}
