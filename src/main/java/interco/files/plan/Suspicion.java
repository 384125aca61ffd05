package interco.files.plan;

import interco.data.table.Field;
import interco.doubt.Doubt;
import org.jspecify.annotations.Nullable;

/**
 * One piece of evidence for a doubt.
 *
 * @param what what is odd, to follow "Row 5: " or to stand alone; null where the stored and the incoming value say it
 * @param repair null where none is known
 */
public record Suspicion(
        Doubt doubt,
        @Nullable String what,
        @Nullable Field field,
        @Nullable String stored,
        @Nullable String incoming,
        @Nullable Repair repair) {
    /** What takes the incoming value's place. */
    public record Repair(@Nullable String value) {}

    public static Suspicion of(Doubt doubt, String what) {
        return new Suspicion(doubt, what, null, null, null, null);
    }
}
