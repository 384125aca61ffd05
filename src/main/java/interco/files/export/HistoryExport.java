package interco.files.export;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.log.ChangeSet;
import interco.data.log.History;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activity;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A company's history as a file, with a row for each changed field. */
public final class HistoryExport {
    public static final List<String> HEADERS = List.of(
            "Time (UTC)",
            "Change set",
            "Author",
            "Via",
            "Approver",
            "Reason",
            "Note",
            "Table",
            "Key",
            "Event",
            "Field",
            "From",
            "To");

    /** Values too are text, so that they stay as they were written. */
    public static final List<FieldType> TYPES = Collections.nCopies(HEADERS.size(), FieldType.TEXT);

    private final Database database;

    public HistoryExport(Database database) {
        this.database = database;
    }

    /** Newest first, as of one moment. */
    public Download export(Actor actor, ExportFormat format, Function<Catalog, History.Search> filters) {
        actor.require(Permission.READ);
        if (format != ExportFormat.CSV && format != ExportFormat.XLSX) {
            throw Refusal.invalid("format", "\"format\" must be csv or xlsx.");
        }
        History.Search search = filters.apply(database.in(actor.companyId(), Catalog::of));
        Activity.describeReading("An export of history");
        if (actor.caller().operator()) {
            database.run(
                    actor.companyId(),
                    tx -> Audit.record(
                            tx,
                            actor.caller(),
                            "Exported history",
                            actor.company().name()));
        }
        return database.snapshot(
                actor.companyId(),
                tx -> Download.of("history." + Text.word(format), format, out -> {
                    try (Output output = format == ExportFormat.CSV
                            ? new CsvOutput(out, HEADERS, TYPES)
                            : new XlsxOutput(out, "History", HEADERS, TYPES)) {
                        Slice.each(page -> History.changeSets(tx, search, page), set -> write(tx, set, search, output));
                    }
                }));
    }

    private static void write(Tx tx, ChangeSet set, History.Search search, Output output) {
        for (long number : ChangeLog.numbersOf(tx, set.number())) {
            Activity.progress("at change set " + set.number());
            ChangeLog.Batch batch = ChangeLog.batch(tx, number).orElseThrow();
            Catalog.of(tx)
                    .find(batch.tableId())
                    .filter(table -> search.table() == null || search.table().id() == table.id())
                    .ifPresent(table -> batch.changes()
                            .forEach(change ->
                                    rows(new History.Entry(set, table, change), search.field(), output::write)));
        }
    }

    /** A change without fields, such as a delete, has one row, unless only one field is wanted. */
    public static void rows(History.Entry entry, @Nullable Field only, Consumer<@Nullable String[]> writer) {
        Change change = entry.change();
        if (change.event() == Change.Event.NONE) {
            return;
        }
        List<History.Difference> differences = entry.differences();
        if (differences.isEmpty() && only == null) {
            writer.accept(row(entry, null, null, null));
        }
        differences.stream()
                .filter(difference ->
                        only == null || only.slot() == difference.field().slot())
                .forEach(difference ->
                        writer.accept(row(entry, difference.field().label(), difference.from(), difference.to())));
    }

    private static @Nullable String[] row(
            History.Entry entry, @Nullable String field, @Nullable String from, @Nullable String to) {
        ChangeSet set = entry.set();
        boolean erased = entry.change().erased();
        return new @Nullable String[] {
            set.at().toString(),
            Long.toString(set.number()),
            set.author(),
            Text.word(set.via()),
            set.approver(),
            set.reason(),
            set.note(),
            entry.table().name(),
            erased ? null : Table.showKey(entry.key()),
            erased ? "erased" : Text.word(entry.change().event()),
            field,
            from,
            to
        };
    }
}
