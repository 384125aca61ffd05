package interco.broker.spi;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The state of one record, or its withdrawal.
 *
 * @param id the record's id at its origin, which stays the same through renames and through other companies
 * @param path opaque tokens of the companies that it came through, from its origin to the publisher
 * @param changedAt when it last changed at its origin
 * @param values every published field by code, as text or null; null for a withdrawal
 * @param deletedAtOrigin for a withdrawal: whether the record is gone everywhere, not just from this offer
 * @param erased for a withdrawal: whether every trace of the record is to go
 * @param mergedInto for a withdrawal: the id of the record that takes its place in what refers to it
 */
public record Entry(
        String table,
        UUID id,
        List<String> path,
        Instant changedAt,
        @Nullable Map<String, @Nullable String> values,
        boolean deletedAtOrigin,
        boolean erased,
        @Nullable UUID mergedInto) {
    public Entry(
            String table,
            UUID id,
            List<String> path,
            Instant changedAt,
            @Nullable Map<String, @Nullable String> values,
            boolean deletedAtOrigin,
            boolean erased) {
        this(table, id, path, changedAt, values, deletedAtOrigin, erased, null);
    }
}
