package interco.files.export;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import interco.files.plan.ChangeMark;
import interco.files.read.Scratch;
import interco.limit.Activity;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;

/** Makes the file of an export. It shows the table at one moment, however long it takes. */
public final class Exports {
    private final Database database;

    public Exports(Database database) {
        this.database = database;
    }

    public Download export(Actor actor, String tableCode, ExportRequest request) {
        actor.require(Permission.READ);
        Scratch file = new Scratch();
        try {
            Activity.describeReading("An export");
            database.snapshot(actor.companyId(), tx -> write(tx, tableCode, request, file));
            if (actor.caller().operator()) {
                database.run(
                        actor.companyId(),
                        tx -> Audit.record(
                                tx,
                                actor.caller(),
                                "Exported records",
                                Catalog.of(tx).get(tableCode).name()));
            }
            String period = request.since() != null
                    ? "-changes"
                    : request.asOf() != null
                            ? "-" + request.asOf().atOffset(ZoneOffset.UTC).toLocalDate()
                            : "";
            return new Download(
                    tableCode + period + "." + Text.word(request.format()), request.format(), file, stored -> stored);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static Scratch write(Tx tx, String tableCode, ExportRequest request, Scratch file) {
        Table table = Catalog.of(tx).get(tableCode);
        try (OutputStream out = file.write();
                Output output = open(out, table, request)) {
            new ExportRows(tx, table, request, output).write();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file;
    }

    private static Output open(OutputStream out, Table table, ExportRequest request) throws IOException {
        List<String> marks = request.isMarked() ? List.of(ChangeMark.COLUMN, ChangeMark.PREVIOUS_KEY) : List.of();
        List<String> headers = Stream.concat(
                        request.columnsOf(table).stream()
                                .map(request.format() == ExportFormat.JSON ? Field::code : Field::label),
                        marks.stream())
                .toList();
        List<FieldType> types = Stream.concat(
                        request.columnsOf(table).stream().map(Field::type),
                        marks.stream().map(mark -> FieldType.TEXT))
                .toList();
        return switch (request.format()) {
            case CSV -> new CsvOutput(out, headers, types);
            case XLSX -> new XlsxOutput(out, table.name(), headers, types);
            case JSON -> new JsonOutput(out, headers, types);
            case ZIP -> throw new IllegalArgumentException();
        };
    }
}
