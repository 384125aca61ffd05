package interco.files;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.table.Field;
import interco.doubt.Doubt;
import interco.files.plan.SheetPlan;
import interco.files.plan.Suspicion;
import interco.files.read.Row;
import interco.files.read.Sheet;
import interco.files.read.TabularFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells, during one reading of a CSV file, where it is cut off and where a quotation mark has joined lines that are rows. */
final class BrokenLines {
    private final Sheet sheet;
    private final SheetPlan plan;
    private final boolean delimited;
    private final int width;
    private boolean anyShort;

    BrokenLines(Sheet sheet, SheetPlan plan, TabularFile.Format format) {
        this.sheet = sheet;
        this.plan = plan;
        delimited = format == TabularFile.Format.CSV;
        width = plan.grid().columns().stream()
                .mapToInt(column -> column.index() + 1)
                .max()
                .orElse(0);
    }

    /** {@code swallowed} is a stored record whose key starts a line within one of the cells. */
    void judge(Line line, @Nullable DataRecord swallowed) {
        Row row = line.row();
        boolean isShort = row.cells().size() < width;
        boolean changes = line.present() == null || !line.changes().isEmpty();
        if (delimited && row.unended() && ((isShort && !anyShort) || endsWithinStored(line))) {
            line.doubts()
                    .add(Suspicion.of(
                            Doubt.CUT_OFF, "the file ends in the middle of %s".formatted(Text.quote(row.start()))));
        }
        anyShort |= isShort;
        if (delimited && changes && !row.exported() && row.hasLineBreak()) {
            IntStream.range(0, row.cells().size())
                    .filter(column -> swallowed != null
                            ? !sheet.rowsWithin(row.cell(column).written()).isEmpty()
                            : holdsRows(row, column))
                    .findFirst()
                    .ifPresent(column -> line.doubts().add(swallowing(line, column)));
        }
    }

    private Optional<Field> fieldAt(int column) {
        return plan.bindings().stream()
                .filter(binding -> binding.column().index() == column)
                .findFirst()
                .map(SheetPlan.Binding::field);
    }

    private boolean endsWithinStored(Line line) {
        int last = line.row().cells().size() - 1;
        String text = line.row().cell(last).text();
        DataRecord present = line.present();
        return present != null
                && !text.isEmpty()
                && fieldAt(last)
                        .filter(field -> line.changes().containsKey(field.slot()))
                        .map(field -> present.values().get(field))
                        .filter(stored -> stored.startsWith(text))
                        .isPresent();
    }

    /** Whether each line of a cell, with the cells before or after it, is as wide as the header. A comma before a space is prose, unless the row has those too. */
    private boolean holdsRows(Row row, int column) {
        List<List<String>> inner = sheet.rowsWithin(row.cell(column).written());
        int cells = plan.grid().headerRow() > 0 ? plan.grid().headerCells() : width;
        for (int i = 0; i < inner.size(); i++) {
            int around =
                    (i == 0 ? column : 0) + (i == inner.size() - 1 ? row.cells().size() - 1 - column : 0);
            if (inner.get(i).size() + around != cells && !inner.get(i).equals(List.of(""))) {
                return false;
            }
        }
        return inner.size() > 1
                && (cells == 1
                        || row.cells().stream()
                                .skip(column + 1)
                                .anyMatch(cell -> cell.written().startsWith(" "))
                        || inner.stream()
                                .flatMap(parts -> parts.stream().skip(1))
                                .anyMatch(part -> !part.startsWith(" ")));
    }

    private Suspicion swallowing(Line line, int column) {
        Field field = fieldAt(column).orElse(null);
        String text = line.row().cell(column).text();
        return new Suspicion(
                Doubt.STRAY_QUOTE,
                "a cell holds lines that look like rows of their own, %s. Inside quotes, a quotation mark is written twice"
                        .formatted(Text.quote(text)),
                field,
                field == null || line.present() == null
                        ? null
                        : line.present().values().get(field),
                text,
                null);
    }
}
