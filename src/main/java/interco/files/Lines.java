package interco.files;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Keys;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Validation;
import interco.db.Tx;
import interco.doubt.Damage;
import interco.doubt.Doubt;
import interco.files.plan.ChangeMark;
import interco.files.plan.SheetPlan;
import interco.files.plan.Suspicion;
import interco.files.read.Row;
import interco.files.read.Sheet;
import interco.files.read.TabularFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a sheet's rows against their table, in batches. The check and the import share it, so they can't disagree. */
final class Lines {
    static final int BATCH = 2000;
    private static final int BATCH_CHARACTERS = 2 * 1024 * 1024;
    private static final int CELL_OVERHEAD = 40;

    /** Runs a lookup, in a transaction of its own or in the import's. */
    interface Within extends Function<Function<Tx, List<RowRecords.Found>>, List<RowRecords.Found>> {}

    private final Sheet sheet;
    private final SheetPlan plan;
    private final Table table;
    private final TabularFile.Form form;
    private final List<SheetPlan.Binding> bound;
    private final LookAlikes lookAlikes;
    private final RowRecords records;
    private final CellReader cells;
    private final int batch;

    /** {@code batch} is the most rows in one. Their records are looked up together, and may be far larger than they are. */
    Lines(Sheet sheet, TabularFile.Form form, SheetPlan plan, LookAlikes lookAlikes, int batch) {
        this.batch = batch;
        this.sheet = sheet;
        this.plan = plan;
        this.table = plan.table();
        this.form = form;
        this.lookAlikes = lookAlikes;
        bound = plan.bindings().stream()
                .filter(binding -> binding.field() != null)
                .toList();
        records = new RowRecords(sheet, plan, lookAlikes);
        cells = new CellReader(plan, form);
    }

    void read(Within within, Consumer<List<Line>> reader) {
        Pass pass = new Pass(within, reader);
        sheet.read(row -> {
            if (row.number() > plan.grid().headerRow()
                    && row.number() <= plan.grid().lastRow()) {
                pass.add(row);
            }
            return row.number() <= plan.grid().lastRow();
        });
        pass.flush();
    }

    /** One reading of the sheet. Some rows are judged by those above them. */
    private final class Pass {
        private final Within within;
        private final Consumer<List<Line>> reader;
        private final NonRecordRows nonRecords = new NonRecordRows(plan, form.format());
        private final BrokenLines broken = new BrokenLines(sheet, plan, form.format());
        private final List<Row> rows = new ArrayList<>();
        private long characters;
        private int done;

        Pass(Within within, Consumer<List<Line>> reader) {
            this.within = within;
            this.reader = reader;
        }

        void add(Row row) {
            rows.add(row);
            row.cells().forEach(cell -> characters += cell.written().length() + CELL_OVERHEAD);
            if (rows.size() == batch || characters > BATCH_CHARACTERS) {
                flush();
            }
        }

        void flush() {
            List<RowRecords.Found> found = plan.isNew()
                    ? Collections.nCopies(rows.size(), RowRecords.Found.NOTHING)
                    : within.apply(tx -> records.find(tx, rows, done + 1));
            List<Line> lines = new ArrayList<>(rows.size());
            for (int i = 0; i < rows.size(); i++) {
                if (found.get(i).present() != null
                        || rows.get(i).number() != plan.grid().body().ruleRow()) {
                    lines.add(line(rows.get(i), done + 1 + i, found.get(i)));
                }
            }
            reader.accept(lines);
            done += rows.size();
            rows.clear();
            characters = 0;
        }

        private Line line(Row row, int place, RowRecords.Found found) {
            Line none = Line.of(row, place);
            nonRecords.judge(none, found.present() != null);
            if (!found.twins().isEmpty()) {
                none.refuse(table.keyFields().get(0), Keys.describeTwins(found.key(), found.twins()));
            }
            if (!none.problems().isEmpty() || none.doubts().stream().anyMatch(plan.choices()::repairs)) {
                return none;
            }
            Line line = plan.marker() >= 0
                            && ChangeMark.meansGone(row.cell(plan.marker()).text())
                    ? gone(none, found.present())
                    : record(none, found);
            broken.judge(line, found.swallowed());
            return line;
        }
    }

    /** A key may have gone to another record since, and an old export must not delete that one. */
    private Line gone(Line none, @Nullable DataRecord present) {
        if (present == null) {
            return none;
        }
        Line same = values(none, present, false);
        return new Line(
                same.row(),
                same.place(),
                same.key(),
                present,
                same.changes(),
                true,
                same.problems(),
                new ArrayList<>());
    }

    private Line record(Line none, RowRecords.Found found) {
        DataRecord present = found.present();
        if (present == null && found.former() != null) {
            return values(none, found.former(), true);
        }
        DataRecord resembled = found.resembled();
        Doubt doubt = resembled == null || (none.row().exported() && form.format() == TabularFile.Format.XLSX)
                ? null
                : Damage.ofKey(resembled.liveKey(), found.key()).orElse(null);
        if (resembled != null && doubt != null) {
            String stored = Table.showKey(resembled.liveKey());
            String incoming = Table.showKey(found.key());
            Suspicion twin = new Suspicion(
                    doubt,
                    "the key %s is %s, and the table has %s"
                            .formatted(Text.quote(incoming), present == null ? "new" : "repeated", Text.quote(stored)),
                    table.keyFields().get(0),
                    stored,
                    incoming,
                    present != null || lookAlikes.hasSeveral(none.place()) ? null : new Suspicion.Repair(stored));
            none.doubts().add(twin);
            present = plan.choices().repairs(twin) ? resembled : present;
        }
        Line line = values(none, present, false);
        if (found.former() != null && present != null && !line.changes().isEmpty()) {
            line.refuse(
                    table.keyFields().get(0),
                    "it renames %s, but the table has a record with the new key too. Rename or delete that one first"
                            .formatted(Text.quote(Table.showKey(found.former().liveKey()))));
        }
        return line;
    }

    private Line values(Line none, @Nullable DataRecord present, boolean renames) {
        Map<Integer, @Nullable String> changes = new HashMap<>();
        boolean keyed = true;
        for (SheetPlan.Binding binding : bound) {
            Field field = requireNonNull(binding.field());
            if (present != null && !renames && table.isKey(field)) {
                continue;
            }
            String stored = present == null ? null : present.values().get(field);
            Field.Reading reading = cells.read(none.row(), binding, present, none.doubts());
            if (reading.problem() != null) {
                keyed &= !table.isKey(field);
                none.refuse(field, reading.problem());
            } else if (!Objects.equals(reading.value(), stored)) {
                changes.put(field.slot(), reading.value());
            }
        }
        Values after = (present == null ? Values.EMPTY : present.values()).with(changes);
        String key = table.keyOf(after);
        if (keyed && Table.keyParts(key).stream().allMatch(String::isEmpty)) {
            keyed = false;
            none.refuse(table.keyFields().get(0), "the key is blank");
        }
        if (none.problems().isEmpty() && !changes.isEmpty()) {
            Validation.check(table, present == null ? Values.EMPTY : present.values(), after)
                    .forEach(problem -> none.refuse(
                            problem.field(),
                            problem.field() != null && table.isKey(problem.field())
                                    ? problem.text() + ": " + Text.quote(Table.showKey(key))
                                    : problem.text()));
        }
        return new Line(
                none.row(), none.place(), keyed ? key : null, present, changes, false, none.problems(), none.doubts());
    }
}
