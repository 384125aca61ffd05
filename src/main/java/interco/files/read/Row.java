package interco.files.read;

import java.util.List;
import java.util.regex.Pattern;

/** A row that is not empty, numbered as a spreadsheet would show it. */
public record Row(int number, List<Cell> cells) {
    private static final Pattern RULE = Pattern.compile(":?[-=_][-=_+ ]*+:?");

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
        return cells.stream()
                        .allMatch(cell ->
                                cell.isEmpty() || RULE.matcher(cell.text()).matches())
                && cells.stream().anyMatch(cell -> cell.text().length() > 1);
    }

    /** A, B, ... Z, AA. */
    public static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }
}
