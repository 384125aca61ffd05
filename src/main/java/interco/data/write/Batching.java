package interco.data.write;

import interco.data.log.Change;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.table.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Turns revisions of one table into the rows to store and the changes to log, as one batch. */
final class Batching {
    final List<DataRecord> added = new ArrayList<>();
    final List<DataRecord> changed = new ArrayList<>();
    final List<Change> changes = new ArrayList<>();

    /** How many active records it changes or removes, and how many more there are after it. */
    int affected;

    long growth;

    /** Whether some record wants its last entry applied again. */
    boolean recheck;

    private final long number;
    private final boolean carried;
    private final Map<UUID, UUID> merges;

    Batching(long number, boolean carried, Map<UUID, UUID> merges) {
        this.merges = merges;
        this.number = number;
        this.carried = carried;
    }

    void add(Revision revision) {
        DataRecord before = revision.before();
        Change.Event event = revision.event();
        DataRecord after = after(revision, event, number);
        if (before != null
                && event == Change.Event.NONE
                && Objects.equals(before.offeredAs(), after.offeredAs())
                && before.path().equals(after.path())) {
            after = after(revision, event, before.lastBatch());
        } else {
            changes.add(change(revision, after, event));
            growth += (revision.isActive() ? 1 : 0) - (revision.wasActive() ? 1 : 0);
            affected += revision.wasActive() && event != Change.Event.NONE ? 1 : 0;
        }
        (before == null ? added : changed).add(after);
        recheck |= revision.provenance() != null && revision.provenance().recheck();
    }

    private static DataRecord after(Revision revision, Change.Event event, long batch) {
        DataRecord before = revision.before();
        boolean silent = before != null && event == Change.Event.NONE;
        return new DataRecord(
                revision.id(),
                revision.key(),
                (before == null ? 0 : before.version()) + (silent ? 0 : 1),
                revision.status(),
                revision.key() == null ? pinned(revision) : revision.values(),
                revision.changedAt(),
                batch,
                revision.provenance(),
                before == null ? null : before.readBy(),
                before == null ? "" : before.place());
    }

    /** All that a deleted record keeps of its values: its overrides, in case its publisher brings it back. */
    private static Values pinned(Revision revision) {
        return revision.provenance() == null
                ? Values.EMPTY
                : revision.values().only(revision.provenance().deviations().pins());
    }

    private Change change(Revision revision, DataRecord after, Change.Event event) {
        DataRecord before = revision.before();
        Provenance provenance = after.provenance();
        Set<Integer> pinned = Set.of();
        if (!after.pins().isEmpty()) {
            pinned = new TreeSet<>(after.pins());
            pinned.removeAll(before == null ? Set.of() : before.pins());
        }
        return new Change(
                after.id(),
                after.version(),
                event,
                revision.values(),
                before == null || before.key() == null
                        ? Map.of()
                        : before.values().differingFrom(revision.values()),
                before == null ? 0 : before.lastBatch(),
                after.changedAt(),
                before == null ? null : before.offeredAs(),
                after.offeredAs(),
                after.path(),
                before != null && !before.path().equals(after.path()),
                provenance == null
                        ? event == Change.Event.DELETED
                        : provenance.deviations().cancellation() != null,
                pinned,
                carried,
                after.source(),
                after.overridden(),
                false,
                after.offeredAs() == null ? merges.get(after.id()) : null);
    }
}
