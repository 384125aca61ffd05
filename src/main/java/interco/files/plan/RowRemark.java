package interco.files.plan;

import interco.base.Text;
import interco.files.read.Row;
import java.util.Optional;

/** Rows that a person should hear about: how many, and the first. */
final class RowRemark {
    private final String what;
    private int count;
    private String first = "";

    RowRemark(String what) {
        this.what = what;
    }

    void add(Row row) {
        if (count++ == 0) {
            first = "row %d, %s".formatted(row.number(), Text.quote(row.start()));
        }
    }

    /** Empty where there is no such row. */
    Optional<String> text() {
        return count == 0
                ? Optional.empty()
                : Optional.of("%s: %s%s."
                        .formatted(what, first, count == 1 ? "" : ", and " + Text.count(count - 1L, "more row")));
    }
}
