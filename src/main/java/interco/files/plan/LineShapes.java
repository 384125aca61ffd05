package interco.files.plan;

import interco.files.read.Row;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Holds the lines of a CSV file against its header, for the signs of a separator out of place. */
final class LineShapes {
    /** A number of cells is the file's habit once one line in so many has it. */
    private static final int HABIT = 4;

    private final Row header;

    private final SortedMap<Integer, Integer> linesByCells = new TreeMap<>();
    private final RowRemark shorter = new RowRemark("Shorter than the header, with no values for its last columns");
    private final RowRemark longer = new RowRemark("Longer than the header by empty cells, which are passed over");

    private int lines;

    LineShapes(Row header) {
        this.header = header;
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
        return true;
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
        return (usualCells() == header.cells().size() ? Stream.of(shorter) : Stream.of(shorter, longer))
                .flatMap(remark -> remark.text().stream())
                .toList();
    }
}
