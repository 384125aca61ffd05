package interco.cli;

import interco.api.Api;
import interco.api.FileApi;
import interco.files.ImportWorker;
import interco.files.Importer;
import interco.files.StagedImports;
import interco.files.export.Exports;
import interco.files.read.Scratch;
import interco.web.Site;
import interco.web.files.ColumnPages;
import interco.web.files.ExportPages;
import interco.web.files.ReviewPages;
import interco.web.files.UploadPages;
import java.nio.file.Path;
import java.time.Instant;

/** Wires imports and exports. */
final class FileWiring {
    private FileWiring() {}

    static void wire(Operations operations, Api api, Site site) {
        Scratch.sweep(Path.of(System.getProperty("java.io.tmpdir")), Instant.now());
        Importer importer = new Importer(operations.database, operations.writer);
        StagedImports staged = new StagedImports(operations.database, importer);
        Exports exports = new Exports(operations.database, operations.writer);
        new ImportWorker(operations.database, importer).register(operations.workers);
        new FileApi(importer, staged, exports).register(api);
        new UploadPages(staged).register(site);
        new ColumnPages(staged).register(site);
        new ReviewPages(staged).register(site);
        new ExportPages(exports).register(site);
    }
}
