package interco.files;

import interco.base.Text;
import interco.doubt.Doubt;
import interco.files.plan.SheetPlan;
import interco.files.plan.Survey;
import interco.files.plan.Suspicion;
import interco.files.read.Cell;
import interco.files.read.Footers;
import interco.files.read.Row;
import interco.files.read.TabularFile;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Tells the rows that are no records, during one reading of a sheet. What is likely is an error, and what is possible a doubt. */
final class NonRecordRows {
    private final SheetPlan plan;
    private final Survey.Grid grid;
    private final boolean delimited;
    private final int namedWidth;

    /** The columns in which a record so far has started with several words. */
    private final BitSet wordy = new BitSet();

    /** Those in which one has started with a value that has no digit. */
    private final BitSet lettered = new BitSet();

    private boolean anyRecord;
    private int previousRow;

    NonRecordRows(SheetPlan plan, TabularFile.Format format) {
        this.plan = plan;
        grid = plan.grid();
        delimited = format == TabularFile.Format.CSV;
        namedWidth = grid.columns().stream()
                .filter(column -> !column.header().isEmpty())
                .mapToInt(column -> column.index() + 1)
                .max()
                .orElse(0);
        previousRow = Math.max(grid.headerRow(), grid.body().ruleRow());
    }

    /** Adds to a line why its row seems to be no record, if it does. */
    void judge(Line line, boolean stored) {
        String problem = problem(line, stored);
        if (problem != null) {
            line.refuse(null, problem);
        }
    }

    /** Naming the last row says that all up to it are records. */
    private @Nullable String problem(Line line, boolean stored) {
        Row row = line.row();
        boolean alone = row.filled() == 1 && grid.columns().size() > 1;
        boolean apart = row.number() > previousRow + 1;
        previousRow = alone && apart ? previousRow : row.number();
        if (delimited && grid.headerRow() > 0 && row.cells().size() > grid.headerCells()) {
            boolean overflows = row.width() > namedWidth;
            if (overflows || row.cells().size() > grid.body().usualCells()) {
                return "it has %d cells and the header %d, so that %s. A value that holds the separator must stand in quotes"
                        .formatted(
                                row.cells().size(),
                                grid.headerCells(),
                                overflows
                                        ? Text.quote(row.cell(row.width() - 1).text()) + " is in no column"
                                        : "its values may be in the wrong columns");
            }
        }
        // JSON, whose header is row 0, and packages hold nothing but records.
        if (grid.headerRow() == 0
                || grid.lastRow() != Integer.MAX_VALUE
                || grid.sheet().source() != null) {
            return null;
        }
        int column = row.firstFilled();
        String first = row.cell(column).text();
        boolean phrase = first.indexOf(' ') > 0 && Footers.hasWord(first);
        boolean unlike = phrase && anyRecord && !wordy.get(column);
        boolean atEnd =
                grid.body().lastFullRow() > 0 && row.number() >= grid.body().lastFullRow();
        if (!stored && !row.exported()) {
            String seems = seems(row, first, alone, apart, atEnd, unlike);
            if (seems != null) {
                return "%s looks like %s, not a record. Remove it, or name the last row that is to be read (lastRow)"
                        .formatted(Text.quote(first), seems);
            }
            boolean banner = alone && row.cell(column + 1).kind() == Cell.Kind.ABSENT;
            if (banner
                    || ((unlike || (!phrase && anyRecord && !lettered.get(column) && Footers.isWords(first)))
                            && (alone ? unlike || apart || atEnd : isShortTotal(row, first, apart)))) {
                line.doubts()
                        .add(new Suspicion(
                                Doubt.NOT_A_RECORD,
                                "%s would become a record, though %s"
                                        .formatted(
                                                Text.quote(row.start()),
                                                banner
                                                        ? "it is merged across the columns"
                                                        : "those above it start with a code"),
                                null,
                                null,
                                row.start(),
                                new Suspicion.Repair(null)));
                return null;
            }
        }
        if (!alone) {
            anyRecord = true;
            wordy.set(column, phrase || wordy.get(column));
            lettered.set(column, lettered.get(column) || first.chars().noneMatch(Character::isDigit));
        }
        return null;
    }

    /** @param unlike whether the row starts with a phrase where the records so far have had codes */
    private @Nullable String seems(Row row, String first, boolean alone, boolean apart, boolean atEnd, boolean unlike) {
        if (grid.headerRow() > 0 && isHeader(row)) {
            return "the header again";
        }
        if (row.isRule()) {
            return "a line";
        }
        if ((Footers.isTotal(first) || (unlike && Footers.mentionsTotal(first)))
                && row.filled() > 1
                && row.cells().stream().map(Cell::text).filter(Footers::hasWord).count() == 1) {
            return "a row of totals";
        }
        boolean note = (row.filled() == 1 && Footers.isRowCount(first))
                || (alone && grid.headerRow() > 0 && (delimited ? row.cells().size() == 1 : apart))
                || (alone && atEnd && (unlike || (apart && first.indexOf(' ') > 0)));
        return note ? "a note" : null;
    }

    /** Such as "Total, 3 items, , 17.00", which has more words than a plain row of totals. */
    private boolean isShortTotal(Row row, String first, boolean apart) {
        return (Footers.isTotal(first) || Footers.mentionsTotal(first))
                && (apart || row.filled() < grid.columns().size())
                && row.cells().stream().anyMatch(cell -> cell.text().chars().anyMatch(Character::isDigit));
    }

    private boolean isHeader(Row row) {
        return plan.bindings().stream()
                .filter(binding -> binding.field() != null)
                .allMatch(binding -> row.cell(binding.column().index())
                        .text()
                        .equals(binding.column().header()));
    }
}
