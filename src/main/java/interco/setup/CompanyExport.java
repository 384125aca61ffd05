package interco.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Members;
import interco.access.Permission;
import interco.agreement.closing.Closing;
import interco.agreement.closing.ClosingWorkbook;
import interco.base.Json;
import interco.base.Slice;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Database;
import interco.document.Documents;
import interco.endpoint.ChangeEvent;
import interco.endpoint.Feed;
import interco.files.export.Download;
import interco.files.export.ExportFormat;
import interco.files.export.ExportRequest;
import interco.files.export.Exports;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** All that a company has, as a ZIP of ordinary files. It is for reading and for importing, not for restoring. */
public final class CompanyExport {
    private final Database database;
    private final Exports exports;

    public CompanyExport(Database database, Exports exports) {
        this.database = database;
        this.exports = exports;
    }

    public Download of(Actor actor) {
        actor.require(Permission.SET_UP_COMPANY);
        int company = actor.companyId();
        database.run(
                company,
                tx -> Audit.record(
                        tx,
                        actor.caller(),
                        "Exported the company",
                        actor.company().name()));
        return Download.of(actor.company().code() + ".zip", ExportFormat.ZIP, out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                add(
                        zip,
                        "setup.json",
                        database.in(company, SetupFile::of).text().getBytes(UTF_8));
                add(zip, "people.json", Json.MAPPER.writeValueAsBytes(database.in(company, Members::list)));
                for (Table table : database.in(company, tx -> Catalog.of(tx).all())) {
                    add(zip, "records/" + table.code() + ".csv", records(actor, table, DataRecord.Status.ACTIVE));
                    if (database.in(company, tx -> Records.countWithdrawn(tx, table)) > 0) {
                        add(
                                zip,
                                "withdrawn/" + table.code() + ".csv",
                                records(actor, table, DataRecord.Status.WITHDRAWN));
                    }
                }
                for (Closing closing : database.in(company, Closing::all)) {
                    add(
                            zip,
                            "closings/" + closing.code() + ".xlsx",
                            database.<Download>snapshot(company, tx -> ClosingWorkbook.of(tx, closing)));
                }
                addHistory(zip, company);
                addDocuments(zip, company);
                add(zip, "audit.csv", database.<Download>snapshot(company, tx -> AuditExport.of(tx, Audit.Search.ALL)));
            }
        });
    }

    private Download records(Actor actor, Table table, DataRecord.Status status) {
        return exports.export(
                actor,
                table.code(),
                new ExportRequest(ExportFormat.CSV, status, "", Map.of(), null, false, null, null, null, null));
    }

    private void addHistory(ZipOutputStream zip, int company) throws IOException {
        zip.putNextEntry(new ZipEntry("history.jsonl"));
        for (String after = null; ; ) {
            Slice.Request page = new Slice.Request(after, 1000);
            Slice<ChangeEvent> events = database.snapshot(company, tx -> Feed.page(tx, List.of(), page));
            if (Objects.equals(events.next(), after)) {
                return;
            }
            for (ChangeEvent event : events.items()) {
                zip.write((Json.write(event) + "\n").getBytes(UTF_8));
            }
            after = events.next();
        }
    }

    private void addDocuments(ZipOutputStream zip, int company) {
        Documents.Search all = new Documents.Search(null, null, null, null, null, false);
        Slice.each(page -> database.snapshot(company, tx -> Documents.search(tx, all, page)), document -> {
            try {
                add(zip, "documents/" + document.id() + ".json", Json.MAPPER.writeValueAsBytes(document));
                add(zip, "documents/" + document.id() + ".body", database.in(company, document::body));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static void add(ZipOutputStream zip, String name, byte[] content) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(content);
    }

    private static void add(ZipOutputStream zip, String name, Download file) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        try (InputStream content = file.open()) {
            content.transferTo(zip);
        }
    }
}
