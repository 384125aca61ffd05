package interco.data.log;

import interco.data.record.DataRecord;
import interco.data.table.Values;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the change log. {@link ChangeFormat} stores it.
 *
 * @param values the new state; for a delete, the last one
 * @param replaced the old value of each slot that changed
 * @param previous the batch that holds the record's change before this one, or 0
 * @param wasOfferedAs the id by which topics offered the record before, if they did
 * @param rerouted whether the path differs from the one before
 * @param cancelled whether the record is gone because it was deleted at its origin
 * @param pinned the slots that this change pinned
 * @param carried whether it only follows the rename of a record that it refers to
 * @param source what supplies the record
 * @param overridden that source's value for each pinned slot
 * @param erased whether it ends the record by an erasure, which has blanked all its changes before
 * @param mergedInto for the loser of a merge, the id by which topics offer the winner
 */
public record Change(
        UUID id,
        long version,
        Event event,
        Values values,
        Map<Integer, @Nullable String> replaced,
        long previous,
        long changedAt,
        @Nullable UUID wasOfferedAs,
        @Nullable UUID offeredAs,
        String path,
        boolean rerouted,
        boolean cancelled,
        Set<Integer> pinned,
        boolean carried,
        @Nullable Long source,
        Map<Integer, @Nullable String> overridden,
        boolean erased,
        @Nullable UUID mergedInto) {
    /** {@code NONE} is a change that topics pass on but history doesn't show. */
    public enum Event {
        CREATED,
        UPDATED,
        WITHDRAWN,
        DELETED,
        NONE
    }

    /** What a revision that is not stored would do, for a proposal. */
    public static Change proposing(Revision revision) {
        DataRecord before = revision.wasActive() ? revision.before() : null;
        return new Change(
                revision.id(),
                0,
                revision.event(),
                revision.values(),
                before == null ? Map.of() : before.values().differingFrom(revision.values()),
                0,
                0,
                null,
                null,
                "",
                false,
                false,
                Set.of(),
                false,
                null,
                before == null ? Map.of() : before.overridden(),
                false,
                null);
    }

    /** For a proposal that sets some slots even where they have those values now. */
    public Change setting(Set<Integer> slots) {
        Values old = oldValues();
        Map<Integer, @Nullable String> all = new TreeMap<>();
        slots.forEach(slot -> all.put(slot, old.get(slot)));
        return updating(all);
    }

    /** For a dated proposal that comes after another: where both expected the same value, it expects the other's result. */
    public Change after(Change earlier) {
        Map<Integer, @Nullable String> all = new TreeMap<>(replaced);
        all.replaceAll(
                (slot, old) -> earlier.replaced.containsKey(slot) && Objects.equals(old, earlier.replaced.get(slot))
                        ? earlier.values.get(slot)
                        : old);
        return event == Event.UPDATED && earlier.event == Event.UPDATED ? updating(all) : this;
    }

    private Change updating(Map<Integer, @Nullable String> all) {
        return new Change(
                id,
                version,
                Event.UPDATED,
                values,
                all,
                previous,
                changedAt,
                wasOfferedAs,
                offeredAs,
                path,
                rerouted,
                cancelled,
                pinned,
                carried,
                source,
                overridden,
                erased,
                mergedInto);
    }

    /** With nothing left but its place in the record's chain. */
    public Change blank() {
        return empty(id, version, Event.NONE, previous, changedAt, false);
    }

    private static Change empty(UUID id, long version, Event event, long previous, long at, boolean erased) {
        return new Change(
                id,
                version,
                event,
                Values.EMPTY,
                Map.of(),
                previous,
                at,
                null,
                null,
                "",
                false,
                false,
                Set.of(),
                false,
                null,
                Map.of(),
                erased,
                null);
    }

    public Change withoutOldValues() {
        return new Change(
                id,
                version,
                event,
                values,
                Map.of(),
                previous,
                changedAt,
                wasOfferedAs,
                offeredAs,
                path,
                rerouted,
                cancelled,
                pinned,
                carried,
                source,
                overridden,
                erased,
                mergedInto);
    }

    /** Tells the log's readers of an erasure. With the event {@code NONE} it is in no record's chain, and only topics heed it. */
    public static Change erasure(UUID id, long version, Event event, long previous, long at) {
        return empty(id, version, event, previous, at, true);
    }

    /** Marks the slots that it changes. */
    void markSlots(BitSet slots) {
        replaced.forEach((slot, value) -> slots.set(slot));
        if (event == Event.CREATED) {
            values.markFilled(slots);
        }
    }

    /** As {@link Values#weight}, with what it has replaced. */
    public long weight() {
        long weight = values.weight();
        for (String old : replaced.values()) {
            weight += 56 + (old == null ? 0 : old.length());
        }
        return weight;
    }

    public Values oldValues() {
        return replaced.isEmpty() ? values : values.with(replaced);
    }
}
