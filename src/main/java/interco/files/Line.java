package interco.files;

import interco.data.DataRecord;
import interco.data.Field;
import interco.data.Values;
import interco.files.read.Row;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row, read against its table.
 *
 * @param key null where it can't be read
 * @param present the active record that has the key
 * @param changes the values that would change, by slot
 */
record Line(
        Row row,
        @Nullable String key,
        @Nullable DataRecord present,
        Map<Integer, @Nullable String> changes,
        List<Problem> problems) {
    /** @param conflict whether it is about who owns the field, not about the value */
    record Problem(@Nullable Field field, String what, boolean conflict) {}

    Values after() {
        return (present == null ? Values.EMPTY : present.values()).with(changes);
    }

    void refuse(@Nullable Field field, String what) {
        problems.add(new Problem(field, what, false));
    }
}
