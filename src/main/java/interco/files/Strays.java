package interco.files;

import interco.base.Text;
import interco.files.plan.RowRemark;
import interco.files.plan.SheetPlan;
import interco.files.plan.Survey;
import interco.files.read.Cell;
import interco.files.read.Row;
import interco.files.read.TabularFile;
import java.util.BitSet;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the rows that are no records, during one reading of a sheet. What is likely is an error, and what is possible a warning. */
final class Strays {
    private static final String TOTAL_WORD =
            "(grand ?|sub-? ?)?(totals?|sum|summe|gesamt(summe)?|totaal|totale|total général|summa|i alt)";
    private static final Pattern TOTAL = Pattern.compile("(?is)" + TOTAL_WORD + " ?([:(].*)?");
    private static final Pattern TOTAL_OF = Pattern.compile("(?is)" + TOTAL_WORD + " .+|.+ " + TOTAL_WORD + ":?");
    private static final Pattern ROW_COUNT =
            Pattern.compile("(?i)\\(\\d+ \\p{L}{3}.*\\)|\\d+ (row|record)(s|\\(s\\))?( \\p{L}+)?\\.?");
    private static final Pattern WORD = Pattern.compile("\\p{L}{2}");

    private final SheetPlan plan;
    private final Survey.Grid grid;
    private final boolean delimited;
    private final int namedWidth;
    private final RowRemark doubtful =
            new RowRemark("Taken as a record, though it may be a heading, a note or a total");

    /** The columns in which a record so far has started with several words. */
    private final BitSet wordy = new BitSet();

    private boolean anyRecord;
    private int previousRow;

    Strays(SheetPlan plan, TabularFile.Format format) {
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

    Optional<String> warning() {
        return doubtful.text();
    }

    /** Why a row seems to be no record, if it does. Naming the last row says that all up to it are. */
    @Nullable
    String problem(Row row, boolean stored) {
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
        int column = 0;
        while (row.cell(column).isEmpty()) {
            column++;
        }
        String first = row.cell(column).text();
        boolean phrase = first.indexOf(' ') > 0 && WORD.matcher(first).find();
        String seems = stored ? null : seems(row, first, alone, apart, phrase && anyRecord && !wordy.get(column));
        if (seems != null) {
            return "%s looks like %s, not a record. Remove it, or name the last row that is to be read (lastRow)"
                    .formatted(Text.quote(first), seems);
        }
        if (!alone) {
            anyRecord = true;
            wordy.set(column, phrase || wordy.get(column));
        }
        return null;
    }

    /** @param unlike whether the row starts with a phrase where the records so far have had codes */
    private @Nullable String seems(Row row, String first, boolean alone, boolean apart, boolean unlike) {
        boolean atEnd =
                grid.body().lastFullRow() > 0 && row.number() >= grid.body().lastFullRow();
        if (grid.headerRow() > 0 && isHeader(row)) {
            return "the header again";
        }
        if (row.isRule()) {
            return "a line";
        }
        boolean total = TOTAL.matcher(first).matches();
        boolean totalOf = (unlike || atEnd) && TOTAL_OF.matcher(first).matches();
        if ((total || (totalOf && unlike))
                && row.filled() > 1
                && row.cells().stream()
                                .map(Cell::text)
                                .filter(text -> WORD.matcher(text).find())
                                .count()
                        == 1) {
            return "a row of totals";
        }
        if (row.filled() == 1 && ROW_COUNT.matcher(first).matches()) {
            return "a note";
        }
        if (alone && grid.headerRow() > 0 && (delimited ? row.cells().size() == 1 : apart)) {
            return "a note";
        }
        if (alone && atEnd && (unlike || (apart && first.indexOf(' ') > 0))) {
            return "a note";
        }
        if (total || totalOf || (unlike && (alone || apart)) || (alone && (atEnd || apart) && isWords(first))) {
            doubtful.add(row);
        }
        return null;
    }

    private static boolean isWords(String text) {
        return WORD.matcher(text).find()
                && (text.indexOf(' ') > 0 || text.chars().noneMatch(Character::isDigit));
    }

    private boolean isHeader(Row row) {
        return plan.bindings().stream()
                .filter(binding -> binding.field() != null)
                .allMatch(binding -> row.cell(binding.column().index())
                        .text()
                        .equals(binding.column().header()));
    }
}
