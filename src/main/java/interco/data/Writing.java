package interco.data;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.access.Audit;
import interco.base.Fault;
import interco.db.Tx;
import interco.work.Job;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A transaction that holds its company's turn to write. All that it puts becomes one change set. */
public final class Writing {

    /** Raised when a record's last entry must be applied again. */
    public static final String RECHECK = "recheck";

    private static final int BATCH = 1000;
    private static final int BATCH_BYTES = 2 * 1024 * 1024;

    private final Tx tx;
    private final long changeSet;
    private final Map<Change.Event, Long> events = new EnumMap<>(Change.Event.class);
    private final Map<Long, Long> growth = new TreeMap<>();
    private final long firstBatch;
    private long nextBatch;
    private @Nullable Author author;

    Writing(Tx tx, ChangeLog.Counter counter) {
        this.tx = tx;
        changeSet = counter.lastSet() + 1;
        firstBatch = counter.lastBatch() + 1;
        nextBatch = firstBatch;
    }

    public Tx tx() {
        return tx;
    }

    public Catalog catalog() {
        return Catalog.of(tx);
    }

    /** Names the change set's author, unless it has one. It must have one before anything is put. */
    public Writing by(Author given) {
        author = requireNonNullElse(author, given);
        return this;
    }

    public long now() {
        return tx.now().toEpochMilli();
    }

    /** The change set's id, or null while nothing has changed. */
    public @Nullable String changeSet() {
        return nextBatch == firstBatch ? null : Long.toString(changeSet);
    }

    /** Stores revisions whose keys have been checked, and carries their renames over to what refers to them. Tells which records can't follow properly, for a caller that is free to refuse. */
    public List<Fault> put(List<Revision> revisions) {
        store(revisions, false);
        return Renames.carryOver(this, revisions);
    }

    void store(List<Revision> revisions, boolean carried) {
        Map<Long, List<Revision>> byTable = new LinkedHashMap<>();
        revisions.stream()
                .filter(Writing::changesRow)
                .forEach(revision -> byTable.computeIfAbsent(revision.table().id(), id -> new ArrayList<>())
                        .add(revision));
        for (List<Revision> ofTable : byTable.values()) {
            Table table = ofTable.get(0).table();
            RecordRows.freeKeys(
                    tx,
                    table,
                    ofTable.stream()
                            .filter(Revision::leavesKey)
                            .map(revision -> requireNonNull(revision.oldKey()))
                            .toList());
            int start = 0;
            long bytes = 0;
            for (int end = 1; end <= ofTable.size(); end++) {
                bytes += ofTable.get(end - 1).values().bytes();
                if (end == ofTable.size() || end - start == BATCH || bytes > BATCH_BYTES) {
                    storeBatch(table, ofTable.subList(start, end), carried);
                    start = end;
                    bytes = 0;
                }
            }
        }
    }

    private static boolean changesRow(Revision revision) {
        DataRecord before = revision.before();
        return before == null
                || before.status() != revision.status()
                || !before.values().equals(revision.values())
                || !Objects.equals(before.provenance(), revision.provenance());
    }

    private void storeBatch(Table table, List<Revision> revisions, boolean carried) {
        List<DataRecord> added = new ArrayList<>();
        List<DataRecord> changed = new ArrayList<>();
        List<Change> changes = new ArrayList<>();
        int affected = 0;
        for (Revision revision : revisions) {
            DataRecord before = revision.before();
            Change.Event event = revision.event();
            DataRecord after = after(revision, event, nextBatch);
            if (before != null
                    && event == Change.Event.NONE
                    && Objects.equals(before.offeredAs(), after.offeredAs())
                    && before.path().equals(after.path())) {
                after = after(revision, event, before.lastBatch());
            } else {
                changes.add(change(revision, after, event, carried));
                events.merge(event, 1L, Long::sum);
                growth.merge(table.id(), (revision.isActive() ? 1L : 0L) - (revision.wasActive() ? 1L : 0L), Long::sum);
                affected += revision.wasActive() && event != Change.Event.NONE ? 1 : 0;
            }
            (before == null ? added : changed).add(after);
            if (revision.provenance() != null && revision.provenance().recheck()) {
                Job.raise(tx, RECHECK);
            }
        }
        RecordRows.update(tx, table, changed);
        RecordRows.insert(tx, table, added);
        FormerOrigin.note(tx, table, revisions, nextBatch);
        if (!changes.isEmpty()) {
            ChangeLog.append(
                    tx,
                    new ChangeLog.Batch(nextBatch++, changeSet, table.id(), changes),
                    affected,
                    table.recordCount());
        }
        Job.raise(tx, table.signal());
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
                revision.provenance());
    }

    /** All that a deleted record keeps of its values: its overrides, in case its publisher brings it back. */
    private static Values pinned(Revision revision) {
        return revision.provenance() == null
                ? Values.EMPTY
                : revision.values().only(revision.provenance().deviations().pins());
    }

    private static Change change(Revision revision, DataRecord after, Change.Event event, boolean carried) {
        DataRecord before = revision.before();
        Provenance provenance = after.provenance();
        Set<Integer> pinned = new TreeSet<>(after.pins());
        pinned.removeAll(before == null ? Set.of() : before.pins());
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
                false);
    }

    /** Leaves nothing of a record's row but its ids, and if asked its key. */
    void erase(Table table, DataRecord record, boolean keepKey) {
        Provenance was = record.provenance();
        DataRecord after = new DataRecord(
                record.id(),
                keepKey ? record.key() : null,
                record.version() + 1,
                keepKey ? DataRecord.Status.WITHDRAWN : DataRecord.Status.DELETED,
                keepKey
                        ? record.values()
                                .only(table.keyFields().stream()
                                        .map(Field::slot)
                                        .collect(toSet()))
                        : Values.EMPTY,
                now(),
                nextBatch,
                was == null
                        ? null
                        : new Provenance(
                                keepKey ? was.source() : null,
                                was.origin(),
                                was.path(),
                                was.named(),
                                null,
                                false,
                                new Provenance.Deviations(
                                        Map.of(),
                                        Set.of(),
                                        null,
                                        was.deviations().cancellation())));
        RecordRows.update(tx, table, List.of(after));
        log(table, Change.erasure(after.id(), after.version(), Change.Event.DELETED, record.lastBatch(), now()));
        growth.merge(table.id(), record.isActive() ? -1L : 0L, Long::sum);
    }

    /** Appends a batch of one change, which the brake doesn't count. */
    void log(Table table, Change change) {
        ChangeLog.append(
                tx, new ChangeLog.Batch(nextBatch++, changeSet, table.id(), List.of(change)), 0, table.recordCount());
        events.merge(change.event(), 1L, Long::sum);
        Job.raise(tx, table.signal());
    }

    void finish() {
        if (nextBatch == firstBatch) {
            return;
        }
        Author by = requireNonNull(author, "A change set needs an author.");
        ChangeSet set = new ChangeSet(
                changeSet,
                tx.now(),
                by.name(),
                by.via(),
                by.note(),
                by.reverts(),
                count(Change.Event.CREATED),
                count(Change.Event.UPDATED),
                count(Change.Event.WITHDRAWN),
                count(Change.Event.DELETED));
        ChangeLog.close(tx, set, nextBatch - 1);
        growth.forEach((table, grown) -> {
            if (grown != 0) {
                tx.update(
                                "update data_table set record_count = record_count + :grown where company_id = :company and id = :table")
                        .bind("grown", grown)
                        .bind("table", table)
                        .execute();
            }
        });
        if (by.caller() != null && by.caller().operator()) {
            Audit.record(tx, by.caller(), "Changed records", "Change set %d: %s".formatted(changeSet, set.summary()));
        }
    }

    private long count(Change.Event event) {
        return events.getOrDefault(event, 0L);
    }
}
