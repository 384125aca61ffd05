package interco.files.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Rows that can be read any number of times. */
public interface Sheet {
    /** Empty, unless the file is a workbook. */
    default String name() {
        return "";
    }

    default boolean hidden() {
        return false;
    }

    /** Hands over the rows that aren't empty, for as long as the reader answers true. */
    void read(Predicate<Row> reader);

    /** The comments on one row's cells, by column. */
    default Map<Integer, String> comments(int row) {
        return Map.of();
    }

    /** What a person should know about a sheet that has been read to its end. */
    default List<String> remarks() {
        return List.of();
    }

    /** The cells of each line of a text, had its line breaks ended rows. None where they are not of the kind that does. */
    default List<List<String>> rowsWithin(String cell) {
        return List.of();
    }

    /** The member by which the file says that it is one page of several, if it does. */
    default Optional<String> signOfPaging() {
        return Optional.empty();
    }

    /** Enough of the first rows to tell how the sheet is laid out. */
    default List<Row> top() {
        List<Row> rows = new ArrayList<>();
        long[] characters = {0};
        read(row -> {
            rows.add(row);
            row.cells().forEach(cell -> characters[0] += cell.written().length() + 8);
            return rows.size() < FileLimits.TOP_ROWS && characters[0] < 2 * FileLimits.LONGEST_ROW;
        });
        return rows;
    }
}
