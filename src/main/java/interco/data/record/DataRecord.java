package interco.data.record;

import static java.util.Objects.requireNonNull;

import interco.data.table.Values;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record.
 *
 * @param key null once it is deleted
 * @param changedAt when it last changed at its origin, in milliseconds since 1970
 * @param provenance null for a record that is simply the company's own
 * @param readBy the sync that reads it from an outside system
 * @param place where its row lay when it was read. That saves seeking it to change it.
 */
public record DataRecord(
        UUID id,
        @Nullable String key,
        long version,
        Status status,
        Values values,
        long changedAt,
        long lastBatch,
        @Nullable Provenance provenance,
        @Nullable Long readBy,
        String place) {
    public enum Status {
        ACTIVE,
        WITHDRAWN,
        DELETED
    }

    public boolean isActive() {
        return status == Status.ACTIVE;
    }

    public String liveKey() {
        return requireNonNull(key);
    }

    public @Nullable Long source() {
        return provenance == null ? null : provenance.source();
    }

    /** Its source's key for it, where it keeps a key of its own. */
    public @Nullable String alias() {
        return provenance == null ? null : provenance.alias();
    }

    public Set<Integer> pins() {
        return provenance == null ? Set.of() : provenance.deviations().pins();
    }

    /** What its source last sent for each pinned field. */
    public Map<Integer, @Nullable String> overridden() {
        if (pins().isEmpty()) {
            return Map.of();
        }
        Map<Integer, @Nullable String> overridden = new TreeMap<>();
        pins().forEach(slot -> overridden.put(slot, offered(slot)));
        return overridden;
    }

    /** The id by which topics offer it, or null if they don't: it is gone, or was left behind by a withdrawal. */
    public @Nullable UUID offeredAs() {
        if (!isActive()) {
            return null;
        }
        return provenance == null ? id : provenance.source() == null ? null : provenance.origin();
    }

    /** The companies that it came through. */
    public String path() {
        return provenance == null ? "" : provenance.path();
    }

    /** The token of the last of those, or nothing. */
    public String supplier() {
        return path().substring(path().lastIndexOf(' ') + 1);
    }

    /** What its source last sent for a field. */
    public @Nullable String offered(int slot) {
        return provenance != null && provenance.deviations().offered().containsKey(slot)
                ? provenance.deviations().offered().get(slot)
                : values.get(slot);
    }
}
