package interco.files.plan;

import static java.util.stream.Collectors.joining;

import interco.base.Text;
import interco.files.read.Cell;
import interco.files.read.Row;
import java.util.Optional;

/** Rows that a person should hear about: how many, and the first. */
public final class RowRemark {
    private final String what;
    private int count;
    private String first = "";

    public RowRemark(String what) {
        this.what = what;
    }

    public void add(Row row) {
        if (count++ == 0) {
            first = "row %d, %s"
                    .formatted(
                            row.number(),
                            Text.quote(row.cells().stream()
                                    .map(Cell::text)
                                    .filter(text -> !text.isEmpty())
                                    .limit(3)
                                    .collect(joining(" · "))));
        }
    }

    /** Empty where there is no such row. */
    public Optional<String> text() {
        return count == 0
                ? Optional.empty()
                : Optional.of("%s: %s%s."
                        .formatted(what, first, count == 1 ? "" : ", and " + Text.count(count - 1L, "more row")));
    }
}
