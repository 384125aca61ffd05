package interco.files.plan;

import interco.files.read.Row;
import interco.files.read.Separator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Holds the lines of a CSV file against its header, for the signs of a separator or a quotation mark out of place. */
final class LineShapes {
    /** A number of cells is the file's habit once one line in so many has it. */
    private static final int HABIT = 4;

    private final Row header;
    private final char separator;
    private final SortedMap<Integer, Integer> linesByCells = new TreeMap<>();
    private final RowRemark shorter = new RowRemark("Shorter than the header, and read as if the rest were empty");
    private final RowRemark longer =
            new RowRemark("Longer than the header by empty cells, so see that no value has moved to the next column");
    private final RowRemark swallowing = new RowRemark(
            "A cell holds lines that look like rows of their own, so see that no quotation mark is out of place");
    private int lines;

    LineShapes(Row header, Separator separator) {
        this.header = header;
        this.separator = separator.character();
    }

    /** False for a line with a value beyond the header: a stray separator has moved its values, and they tell nothing. */
    boolean add(Row row) {
        int cells = row.cells().size();
        if (cells > header.cells().size() && row.width() > header.width()) {
            return false;
        }
        lines++;
        linesByCells.merge(cells, 1, Integer::sum);
        if (cells < header.width()) {
            shorter.add(row);
        } else if (cells > header.cells().size()) {
            longer.add(row);
        }
        for (int column = 0; column < cells; column++) {
            if (holdsRows(row.cell(column).written(), cells - 1 - column)) {
                swallowing.add(row);
                break;
            }
        }
        return true;
    }

    /** The last line of a cell goes on with the cells after it. */
    private boolean holdsRows(String cell, int cellsAfter) {
        if ((cell.indexOf('\n') < 0 && cell.indexOf('\r') < 0) || cell.indexOf(separator) < 0) {
            return false;
        }
        String[] parts = cell.split("\r\n|\r|\n", -1);
        for (int i = 1; i < parts.length; i++) {
            long separators =
                    parts[i].chars().filter(c -> c == separator).count() + (i == parts.length - 1 ? cellsAfter : 0);
            if (separators > 0 && separators == header.cells().size() - 1) {
                return true;
            }
        }
        return false;
    }

    /** The most cells that a sound line has: the header's, unless the lines end in separators of their own. */
    int usualCells() {
        return linesByCells.tailMap(header.cells().size()).entrySet().stream()
                .filter(entry -> entry.getValue() * HABIT >= lines)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(Integer.MAX_VALUE);
    }

    List<String> remarks() {
        // Where the header's count is the usual one, a longer line is an error.
        return (usualCells() == header.cells().size()
                        ? Stream.of(shorter, swallowing)
                        : Stream.of(shorter, longer, swallowing))
                .flatMap(remark -> remark.text().stream())
                .toList();
    }
}
