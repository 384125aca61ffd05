package interco.data.log;

import interco.base.Ids;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.table.Table;
import interco.data.table.Values;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What one record is to become.
 *
 * @param before null for a new record
 * @param stated the slots that the author set: their references are checked, and a rename in the same act leaves them
 */
public record Revision(
        Table table,
        UUID id,
        @Nullable DataRecord before,
        DataRecord.Status status,
        Values values,
        @Nullable Provenance provenance,
        long changedAt,
        Set<Integer> stated,
        @Nullable String key) {
    public static Revision of(
            Table table,
            @Nullable DataRecord before,
            DataRecord.Status status,
            Values values,
            @Nullable Provenance provenance,
            long changedAt,
            Set<Integer> stated) {
        return of(
                table,
                before == null ? Ids.next() : before.id(),
                before,
                status,
                values,
                provenance,
                changedAt,
                stated);
    }

    public static Revision of(
            Table table,
            UUID id,
            @Nullable DataRecord before,
            DataRecord.Status status,
            Values values,
            @Nullable Provenance provenance,
            long changedAt,
            Set<Integer> stated) {
        return new Revision(
                table,
                id,
                before,
                status,
                values,
                provenance,
                changedAt,
                stated,
                status == DataRecord.Status.DELETED ? null : table.keyOf(values));
    }

    /** The record with its values as they are. */
    public static Revision keeping(
            Table table, DataRecord record, DataRecord.Status status, @Nullable Provenance provenance, long changedAt) {
        return of(table, record, status, record.values(), provenance, changedAt, Set.of());
    }

    public boolean isActive() {
        return status == DataRecord.Status.ACTIVE;
    }

    public boolean wasActive() {
        return before != null && before.isActive();
    }

    public @Nullable String oldKey() {
        return before == null ? null : before.key();
    }

    public boolean takesKey() {
        return key != null && !key.equals(oldKey());
    }

    public boolean leavesKey() {
        return oldKey() != null && !Objects.equals(key, oldKey());
    }

    public @Nullable Long source() {
        return provenance == null ? null : provenance.source();
    }

    /** What people see of it: a record that returns is created again, and a new origin or path is nothing. */
    public Change.Event event() {
        if (before == null || before.status() != status) {
            return switch (status) {
                case ACTIVE -> Change.Event.CREATED;
                case WITHDRAWN -> Change.Event.WITHDRAWN;
                case DELETED -> Change.Event.DELETED;
            };
        }
        Set<Integer> pins =
                provenance == null ? Set.of() : provenance.deviations().pins();
        boolean same = values.equals(before.values())
                && pins.equals(before.pins())
                && (source() == null) == (before.source() == null);
        return same || !isActive() ? Change.Event.NONE : Change.Event.UPDATED;
    }
}
