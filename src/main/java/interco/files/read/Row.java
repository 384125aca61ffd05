package interco.files.read;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A row that is not empty, numbered as a spreadsheet would show it.
 *
 * @param exported whether the file shows that Interco has written it as a record
 * @param unended whether it is a last line without a line end
 */
public record Row(int number, List<Cell> cells, boolean exported, boolean unended) {
    private static final Pattern RULE = Pattern.compile(":?[-=_][-=_+ ]*+:?");

    public Row(int number, List<Cell> cells) {
        this(number, cells, false, false);
    }

    /** Its first values, to know it by. */
    public String start() {
        return cells.stream()
                .map(Cell::text)
                .filter(text -> !text.isEmpty())
                .limit(3)
                .collect(joining(" · "));
    }

    /** The first column that has a value. */
    public int firstFilled() {
        int column = 0;
        while (column < cells.size() && cells.get(column).isEmpty()) {
            column++;
        }
        return column;
    }

    public Cell cell(int column) {
        return column < cells.size() ? cells.get(column) : Cell.EMPTY;
    }

    public int filled() {
        int filled = 0;
        for (Cell cell : cells) {
            filled += cell.isEmpty() ? 0 : 1;
        }
        return filled;
    }

    public boolean hasLineBreak() {
        for (Cell cell : cells) {
            if (cell.written().indexOf('\n') >= 0 || cell.written().indexOf('\r') >= 0) {
                return true;
            }
        }
        return false;
    }

    /** The number of columns up to its last value. */
    public int width() {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    /** Whether it is a line drawn with dashes, as database tools put below a header. */
    public boolean isRule() {
        return cells.stream().allMatch(cell -> cell.isEmpty() || isDashes(cell.text()))
                && cells.stream().anyMatch(cell -> cell.text().length() > 1);
    }

    static boolean isDashes(String text) {
        return RULE.matcher(text).matches();
    }

    /** A, B, ... Z, AA. */
    public static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }
}
