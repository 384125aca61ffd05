package interco.files;

import static java.util.Objects.requireNonNull;

import interco.base.Fault;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.RecordCounts;
import interco.data.table.Field;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.db.Tx;
import interco.files.plan.Choices;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import interco.files.plan.Suspicion;
import interco.files.read.Cell;
import interco.files.read.Row;
import interco.files.read.Sheet;
import interco.files.read.TabularFile;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One sheet during an import: its plan, and what has been learnt of its rows. */
final class SheetRun {
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    final SheetPlan plan;
    final List<Reference> references;
    final Lines lines;
    final KeyIndex keys;
    final LookAlikes lookAlikes;

    /** The plain forms of the new keys that are not plain. */
    final KeyIndex oddKeys = new KeyIndex(0);

    private final Sheet sheet;

    /** By row number. */
    final BitSet bad = new BitSet();

    /** The rows whose key comes again further down. */
    final BitSet repeated = new BitSet();

    /** Whether some row is so wrong that it is not known which record it means. */
    boolean keyless;

    private long created;
    private long updated;
    private long unchanged;
    private long deleted;
    private long onlyInTable;
    private long print;
    private Completeness completeness;

    /** {@code table} is the plan's, as the transaction has it. */
    SheetRun(Tx tx, TabularFile file, SheetPlan plan, Table table, List<Reference> references) {
        this.plan = plan;
        this.references = references;
        sheet = file.sheets().stream()
                .filter(found -> found.name().equals(plan.grid().sheet().name()))
                .findFirst()
                .orElseThrow();
        keys = new KeyIndex(plan.grid().rows());
        lookAlikes = new LookAlikes(
                plan.table(), RecordCounts.of(tx).in(table), plan.grid().rows());
        lines = new Lines(sheet, file.form(), plan, lookAlikes, Parts.size(tx, table, Lines.BATCH));
        completeness = new Completeness(sheet, plan);
    }

    /** Whether a row that an export marks as gone is to delete its record. Not if another row has the key, which is then a new record's. */
    boolean deletes(Line line) {
        return line.deletes() && keys.rowOf(requireNonNull(line.key())) == 0;
    }

    void count(Line line) {
        if (line.row().unended()) {
            completeness.endsWith(line);
        }
        DataRecord present = line.present();
        if (present != null && !line.deletes() && line.changes().isEmpty()) {
            unchanged++;
            return;
        }
        created += present == null ? 1 : 0;
        updated += present == null || line.deletes() ? 0 : 1;
        deleted += line.deletes() ? 1 : 0;
        note(line.place(), present == null ? null : present.id());
        line.changes()
                .forEach((slot, value) -> note(
                        line.place(),
                        slot,
                        value,
                        present == null ? null : present.values().get(slot)));
    }

    /** Counts a record if the file lacks it and the mode cares: a replace about the company's own, a comparison about all. */
    boolean countIfLacking(DataRecord record) {
        if (!record.isActive() || (record.source() != null && !compares())) {
            return false;
        }
        boolean lacking = keys.rowOf(record.liveKey()) == 0;
        completeness.add(record, !lacking);
        if (lacking) {
            onlyInTable++;
            note(record.id(), record.key());
        }
        return lacking;
    }

    /** After all records have been counted. */
    Optional<Suspicion> doubtOfCompleteness() {
        return compares() ? Optional.empty() : completeness.doubt();
    }

    private void note(@Nullable Object... change) {
        long hash = 0;
        for (Object part : change) {
            hash = Long.rotateLeft((hash + Objects.hashCode(part)) * SPREAD, Integer.SIZE);
        }
        print += hash;
    }

    /** Stands for all that is created, changed or deleted, with the values that are replaced. */
    long print() {
        return print;
    }

    void recount() {
        completeness = new Completeness(sheet, plan);
        deleted = 0;
        created = 0;
        updated = 0;
        unchanged = 0;
        onlyInTable = 0;
        print = 0;
    }

    private boolean compares() {
        return plan.choices().mode() == Choices.Mode.COMPARE;
    }

    ImportReport.TableCounts counts() {
        return new ImportReport.TableCounts(
                plan.table().code(),
                plan.table().name(),
                plan.isNew(),
                created,
                updated,
                unchanged,
                compares() ? 0 : onlyInTable + deleted,
                compares() ? onlyInTable : 0,
                bad.cardinality());
    }

    Fault fault(Plan whole, int row, @Nullable Field field, String what) {
        return new Fault(
                whole.about(plan, "Row %d: %s%s".formatted(row, what, what.endsWith(".") ? "" : ".")),
                null,
                (long) row,
                field == null ? null : plan.columnOf(field));
    }

    String valueOf(Row row, @Nullable Field field) {
        return plan.bindings().stream()
                .filter(binding -> field != null
                        && binding.field() != null
                        && binding.field().slot() == field.slot())
                .map(binding -> row.cell(binding.column().index()))
                .filter(cell -> cell.kind() != Cell.Kind.BROKEN)
                .map(Cell::text)
                .findFirst()
                .orElse("");
    }
}
