package interco.files.export;

import static java.util.stream.Collectors.toSet;

import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.TextSearch;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.files.plan.ChangeMark;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the rows of one export. */
final class ExportRows {
    private static final int PAGE = 2000;

    private final Tx tx;
    private final Table table;
    private final ExportRequest request;
    private final Filter filter;
    private final Predicate<Values> text;
    private final Set<Integer> slots;
    private final List<Field> columns;
    private final @Nullable Field sort;
    private final Output output;

    ExportRows(Tx tx, Table table, ExportRequest request, Output output) {
        this.tx = tx;
        this.table = table;
        this.request = request;
        this.filter = Filter.parse(table, request.filter());
        text = TextSearch.matcher(request.text());
        slots = table.fields().stream().map(Field::slot).collect(toSet());
        columns = request.columnsOf(table);
        String code = request.sort();
        this.sort = code == null
                ? null
                : table.field(code)
                        .orElseThrow(() -> Refusal.invalid(
                                "sort", "%s has no field %s.".formatted(table.name(), Text.quote(code))));
        this.output = output;
    }

    void write() {
        if (request.since() != null) {
            new Past(tx, table, request.since()).changed(batch -> Parts.each(tx, table, batch, this::writeChanges));
        } else if (request.asOf() != null) {
            Past past = new Past(tx, table, request.asOf());
            writePresent(past::isUntouched);
            past.changed(batch -> batch.stream()
                    .filter(earlier -> earlier.status() == request.status() && matches(earlier.values()))
                    .forEach(earlier -> row(earlier.values(), ChangeMark.WITHDRAWN, null)));
        } else {
            writePresent(record -> true);
        }
    }

    private void writePresent(Predicate<DataRecord> wanted) {
        RecordSearch search = new RecordSearch(
                table, request.status(), request.text(), filter, sort, request.descending(), request.language());
        Consumer<DataRecord> writer = record -> {
            if (wanted.test(record)) {
                row(record.values(), ChangeMark.WITHDRAWN, null);
            }
        };
        if (sort != null) {
            search.forEach(tx, writer);
            return;
        }
        String after = null;
        do {
            Slice<DataRecord> slice = search.slice(tx, new Slice.Request(after, PAGE));
            slice.items().forEach(writer);
            after = slice.next();
        } while (after != null);
    }

    /** Only the net change counts: a record that came and went, or was changed and changed back, is not listed. */
    private void writeChanges(List<Past.Earlier> batch) {
        Map<UUID, DataRecord> present = Records.byIds(
                tx,
                table,
                batch.stream().map(earlier -> earlier.firstChange().id()).toList());
        for (Past.Earlier earlier : batch) {
            DataRecord now = present.get(earlier.firstChange().id());
            Values then = earlier.values();
            boolean wasActive = earlier.status() == DataRecord.Status.ACTIVE;
            boolean withdrawn = now != null && now.status() == DataRecord.Status.WITHDRAWN;
            if (request.status() == DataRecord.Status.WITHDRAWN && !withdrawn) {
                continue;
            }
            if (now == null || !now.isActive()) {
                if (wasActive && matches(then)) {
                    row(then, withdrawn ? ChangeMark.WITHDRAWN : ChangeMark.DELETED, null);
                }
            } else if (!wasActive) {
                if (matches(now.values())) {
                    row(now.values(), ChangeMark.CREATED, null);
                }
            } else if (differ(then, now.values()) && (matches(then) || matches(now.values()))) {
                boolean renamed = !table.keyOf(then).equals(now.key());
                row(
                        now.values(),
                        renamed ? ChangeMark.RENAMED : ChangeMark.UPDATED,
                        renamed ? Table.showKey(table.keyOf(then)) : null);
            }
        }
    }

    private boolean differ(Values one, Values other) {
        return table.fields().stream().anyMatch(field -> !Objects.equals(one.get(field), other.get(field)));
    }

    private boolean matches(Values values) {
        for (Field field : table.fields()) {
            String value = values.get(field);
            // A filter can't compare a value from before its field had this type.
            if (value != null
                    && request.filter().containsKey(field.code())
                    && field.type().spell(value) == null) {
                return false;
            }
        }
        return filter.matches(values) && text.test(values.only(slots));
    }

    /** The mark and the previous key are written only where the export has columns for them. */
    private void row(Values values, ChangeMark mark, @Nullable String previousKey) {
        int fields = columns.size();
        @Nullable String[] cells = new String[fields + (request.isMarked() ? 2 : 0)];
        for (int i = 0; i < fields; i++) {
            cells[i] = values.get(columns.get(i));
        }
        if (request.isMarked()) {
            cells[fields] = Text.word(mark);
            cells[fields + 1] = previousKey;
        }
        output.write(cells);
    }
}
