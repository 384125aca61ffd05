package interco.setup;

import interco.access.Audit;
import interco.base.Slice;
import interco.data.table.FieldType;
import interco.db.Tx;
import interco.files.export.CsvOutput;
import interco.files.export.Download;
import interco.files.export.ExportFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;

/** The audit trail as a CSV file. */
public final class AuditExport {
    private static final List<String> HEADERS =
            List.of("Time", "Author", "Operator", "Action", "Subject", "Before", "After");

    private AuditExport() {}

    public static Download of(Tx tx, Audit.Search search) {
        return Download.of("audit.csv", ExportFormat.CSV, out -> write(tx, search, out));
    }

    /** It closes the stream. */
    private static void write(Tx tx, Audit.Search search, OutputStream out) throws IOException {
        try (CsvOutput csv = new CsvOutput(out, HEADERS, Collections.nCopies(HEADERS.size(), FieldType.TEXT))) {
            Slice.each(
                    page -> Audit.list(tx, search, page),
                    entry -> csv.write(new String[] {
                        entry.at().toString(),
                        entry.author(),
                        Boolean.toString(entry.operator()),
                        entry.action(),
                        entry.subject(),
                        entry.before(),
                        entry.after()
                    }));
        }
    }
}
