package interco.files.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** Gives each row the values that a person sees in it, where cells are merged. It serves one reading of a sheet, from the top. */
final class MergedCells {
    /** Its rows count from 1 and its columns from 0, both with their ends. */
    record Range(int top, int bottom, int left, int right) {}

    private record Open(Range range, Cell value) {}

    private final Deque<Range> ahead;
    private final List<Open> open = new ArrayList<>();

    /** The ranges are in the order of their top rows. */
    MergedCells(List<Range> ranges) {
        ahead = new ArrayDeque<>(ranges);
    }

    /**
     * A value goes down its first column. Beside that it is no column's own, and those fields are left alone. A row with nothing of
     * its own is only the lower part of the one above, and stays empty.
     */
    List<Cell> fill(int row, List<Cell> given) {
        open.removeIf(merge -> merge.range.bottom < row);
        while (!ahead.isEmpty() && ahead.peek().top <= row) {
            Range range = ahead.remove();
            if (range.top == row
                    && range.left < given.size()
                    && !given.get(range.left).isEmpty()) {
                open.add(new Open(range, given.get(range.left)));
            }
        }
        if (open.isEmpty() || given.stream().allMatch(Cell::isEmpty)) {
            return given;
        }
        List<Cell> cells = new ArrayList<>(given);
        int covered = 0;
        for (Open merge : open) {
            covered += merge.range.right - merge.range.left + 1;
            if (covered > FileLimits.MOST_COLUMNS) {
                throw XmlPart.damaged();
            }
            cells.addAll(Collections.nCopies(Math.max(0, merge.range.right + 1 - cells.size()), Cell.EMPTY));
            Collections.fill(cells.subList(merge.range.left, merge.range.right + 1), Cell.ABSENT);
            cells.set(merge.range.left, merge.value);
        }
        return cells;
    }
}
