package interco.files;

import interco.data.record.DataRecord;
import interco.data.table.Field;
import interco.data.table.Values;
import interco.files.plan.Suspicion;
import interco.files.read.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row, read against its table.
 *
 * @param place its number among the sheet's records, from 1
 * @param key null where it can't be read
 * @param present the active record that it is about. It has the key, unless the row renames it.
 * @param changes the values that would change, by slot
 * @param deletes whether an export of changes marks the record as gone
 */
record Line(
        Row row,
        int place,
        @Nullable String key,
        @Nullable DataRecord present,
        Map<Integer, @Nullable String> changes,
        boolean deletes,
        List<Problem> problems,
        List<Suspicion> doubts) {
    /** @param conflict whether it is about who owns the field, not about the value */
    record Problem(@Nullable Field field, String what, boolean conflict) {}

    /** A row that is about no record. */
    static Line of(Row row, int place) {
        return new Line(row, place, null, null, Map.of(), false, new ArrayList<>(), new ArrayList<>());
    }

    /** Whether it is left out, though nothing is wrong with it. */
    boolean isPassedOver() {
        return key == null && problems.isEmpty();
    }

    boolean renames() {
        return present != null && key != null && !key.equals(present.key());
    }

    Values after() {
        return (present == null ? Values.EMPTY : present.values()).with(changes);
    }

    void refuse(@Nullable Field field, String what) {
        problems.add(new Problem(field, what, false));
    }
}
