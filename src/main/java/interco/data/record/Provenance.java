package interco.data.record;

import interco.base.Json;
import interco.data.table.Values;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where a record came from.
 *
 * @param source null for one that a withdrawal made local, which remembers its origin until someone edits it
 * @param path the tokens of the companies that it came through, origin first, with spaces between
 * @param named the source's latest load during or after which a message named it
 * @param alias the source's key for it, where it keeps a key of its own
 * @param recheck whether its last entry must be applied again, because a key that it refers to has moved
 */
public record Provenance(
        @Nullable Long source,
        UUID origin,
        String path,
        long named,
        @Nullable String alias,
        boolean recheck,
        Deviations deviations) {
    /**
     * How the record differs from what its source sent. With the record's values, this gives back the last entry.
     *
     * @param offered the source's value, for each slot that is pinned, translated or carried over by a rename
     * @param beforeAdoption the values that it had as the company's own
     */
    @Json.Stored
    public record Deviations(
            Map<Integer, @Nullable String> offered,
            Set<Integer> pins,
            @Nullable Values beforeAdoption,
            @Nullable Cancellation cancellation) {
        public static final Deviations NONE = new Deviations(Map.of(), Set.of(), null, null);

        public boolean isNone() {
            return offered.isEmpty() && pins.isEmpty() && beforeAdoption == null && cancellation == null;
        }
    }

    /** That the record was deleted at its origin: which source said so, and when. */
    public record Cancellation(long source, Instant at) {}

    public Provenance with(Map<Integer, @Nullable String> offered, Set<Integer> pins) {
        return new Provenance(
                source,
                origin,
                path,
                named,
                alias,
                recheck,
                new Deviations(offered, pins, deviations.beforeAdoption, deviations.cancellation));
    }

    public Provenance withNamed(long load) {
        return new Provenance(source, origin, path, load, alias, recheck, deviations);
    }

    public Provenance withRecheck(boolean wanted) {
        return new Provenance(source, origin, path, named, alias, wanted, deviations);
    }
}
