package interco.files;

import interco.base.Fault;
import interco.base.Ids;
import interco.data.DataRecord;
import interco.data.Field;
import interco.data.Reference;
import interco.files.plan.Choices;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import interco.files.read.Cell;
import interco.files.read.Row;
import interco.files.read.TabularFile;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One sheet during an import: its plan, and what has been learnt of its rows. */
final class SheetRun {
    final SheetPlan plan;
    final List<Reference> references;
    final Lines lines;
    final KeyIndex keys;
    final LookAlikes lookAlikes;

    /** By row number. */
    final BitSet bad = new BitSet();

    /** The rows whose key comes again further down. */
    final BitSet repeated = new BitSet();

    /** Whether some row is so wrong that it is not known which record it means. */
    boolean keyless;

    private long created;
    private long updated;
    private long unchanged;
    private long onlyInTable;
    private long lackingPrint;

    SheetRun(TabularFile file, SheetPlan plan, List<Reference> references, long records) {
        this.plan = plan;
        this.references = references;
        this.lines = new Lines(file, plan);
        this.keys = new KeyIndex(plan.grid().rows());
        this.lookAlikes = new LookAlikes(plan.table(), records, plan.grid().rows());
    }

    void count(Line line) {
        if (line.present() == null) {
            created++;
        } else if (line.changes().isEmpty()) {
            unchanged++;
        } else {
            updated++;
        }
    }

    /** Counts a record if the file lacks it and the mode cares: a replace about the company's own, a comparison about all. */
    boolean countIfLacking(DataRecord record) {
        boolean lacking =
                record.isActive() && (record.source() == null || compares()) && keys.rowOf(record.liveKey()) == 0;
        if (lacking) {
            onlyInTable++;
            lackingPrint += Long.parseUnsignedLong(Ids.hash(record.id() + record.liveKey()), 0, 16, 16);
        }
        return lacking;
    }

    /** Stands for the records that the file lacks, in whatever order they were counted. */
    long lackingPrint() {
        return lackingPrint;
    }

    void recount() {
        created = 0;
        updated = 0;
        unchanged = 0;
        onlyInTable = 0;
        lackingPrint = 0;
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
                compares() ? 0 : onlyInTable,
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
