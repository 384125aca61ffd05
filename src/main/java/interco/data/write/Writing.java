package interco.data.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.access.Audit;
import interco.base.Fault;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.log.ChangeSet;
import interco.data.log.Merged;
import interco.data.log.Revision;
import interco.data.proposal.Proposal;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.record.RecordCounts;
import interco.data.record.Records;
import interco.data.rule.ValueIndexes;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.work.Job;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A transaction that holds its company's turn to write. All that it puts becomes one change set, until it {@linkplain #endChangeSet ends} that. */
public final class Writing implements Store {

    /** Raised when a record's last entry must be applied again. */
    public static final String RECHECK = "recheck";

    private static final int BATCH = 1000;
    private static final int BATCH_WEIGHT = 4 * 1024 * 1024;

    private final Tx tx;
    private final Writer.Follower follower;
    private final Gate gate;
    private final Map<UUID, UUID> merges = new HashMap<>();
    private long changeSet;
    private final Map<Change.Event, long[]> events = new EnumMap<>(Change.Event.class);
    private final Map<Long, Long> growth = new TreeMap<>();
    private long firstBatch;
    private long nextBatch;
    private @Nullable Author author;

    Writing(Tx tx, ChangeLog.Counter counter, Writer.Follower follower) {
        this.tx = tx;
        this.follower = follower;
        gate = new Gate(tx);
        changeSet = counter.lastSet() + 1;
        firstBatch = counter.lastBatch() + 1;
        nextBatch = firstBatch;
    }

    public Tx tx() {
        return tx;
    }

    public Gate gate() {
        return gate;
    }

    /** Comes before the loser of a merge is deleted or withdrawn. The winner goes by the id under which topics offer it. */
    public void noteMerge(UUID loser, UUID winner) {
        merges.put(loser, winner);
    }

    /** Has what refers to some keys refer to others, as if they had been renamed. */
    public void repoint(Table table, Map<String, String> newKeys) {
        Renames.repoint(this, table, newKeys);
    }

    /** Ends the last change set, if the {@link Gate} lets it through. */
    void finish() {
        gate.pass(author, LongStream.range(firstBatch, nextBatch));
        endChangeSet();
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
    @Override
    public @Nullable String changeSet() {
        return nextBatch == firstBatch ? null : Long.toString(changeSet);
    }

    /** Stores revisions whose keys have been checked, and carries their renames over to what refers to them. Tells which records can't follow properly, for a caller that is free to refuse. */
    @Override
    public List<Fault> put(List<Revision> revisions) {
        store(revisions, false);
        return Renames.carryOver(this, revisions);
    }

    void store(List<Revision> revisions, boolean carried) {
        revisions.stream()
                .filter(Writing::changesRow)
                .collect(Collectors.groupingBy(
                        revision -> revision.table().id(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(ofTable -> storeInBatches(ofTable.get(0).table(), ofTable, carried));
    }

    private void storeInBatches(Table table, List<Revision> revisions, boolean carried) {
        RecordRows.freeKeys(
                tx,
                table,
                revisions.stream()
                        .filter(Revision::leavesKey)
                        .map(revision -> requireNonNull(revision.oldKey()))
                        .toList());
        for (int start = 0; start < revisions.size(); ) {
            int end = endOfBatch(revisions, start);
            storeBatch(table, revisions.subList(start, end), carried);
            start = end;
        }
    }

    private static int endOfBatch(List<Revision> revisions, int start) {
        int end = start;
        for (long weight = 0; end < revisions.size() && end - start < BATCH && weight <= BATCH_WEIGHT; end++) {
            DataRecord before = revisions.get(end).before();
            weight += revisions.get(end).values().weight()
                    + (before == null ? 0 : before.values().weight());
        }
        return end;
    }

    private static boolean changesRow(Revision revision) {
        DataRecord before = revision.before();
        return before == null
                || before.status() != revision.status()
                || !before.values().equals(revision.values())
                || !Objects.equals(before.provenance(), revision.provenance());
    }

    private void storeBatch(Table table, List<Revision> revisions, boolean carried) {
        if (!carried) {
            gate.see(author, table, revisions);
        }
        Batching batch = new Batching(nextBatch, carried, merges);
        revisions.forEach(batch::add);
        RecordRows.update(tx, table, batch.changed);
        RecordRows.insert(tx, table, batch.added);
        FormerOrigin.note(tx, table, revisions, nextBatch);
        catalog()
                .noteSizes(
                        tx,
                        table,
                        revisions.stream()
                                .map(Revision::before)
                                .filter(Objects::nonNull)
                                .map(DataRecord::values),
                        Stream.concat(batch.added.stream(), batch.changed.stream())
                                .map(DataRecord::values));
        follow(table, revisions);
        if (!batch.changes.isEmpty()) {
            Merged.note(tx, table, batch.changes, nextBatch);
            append(table, batch.changes, batch.affected);
        }
        growth.merge(table.id(), batch.growth, Long::sum);
        if (batch.recheck) {
            Job.raise(tx, RECHECK);
        }
        Job.raise(tx, table.signal());
    }

    private void append(Table table, List<Change> changes, int affected) {
        ChangeLog.append(tx, new ChangeLog.Batch(nextBatch++, changeSet, table.id(), changes), affected);
        changes.forEach(change -> events.computeIfAbsent(change.event(), event -> new long[1])[0]++);
    }

    /** Says which sync reads some records, or that none does. That is no change of them. */
    public void readBy(Table table, Collection<UUID> ids, @Nullable Long sync) {
        RecordRows.setReader(tx, table, ids, sync);
        if (sync == null && !ids.isEmpty()) {
            redesigned(table);
        }
    }

    /** Says that a sync reads none of a table's records any longer. */
    public void endReading(Table table, long sync) {
        tx.update(
                        "update record set read_by = null where company_id = :company and table_id = :table and id > :first and read_by = :sync")
                .bind("table", table.id())
                .bind("first", Records.FIRST_ID)
                .bind("sync", sync)
                .execute();
        redesigned(table);
    }

    private void follow(Table table, List<Revision> revisions) {
        ValueIndexes.of(tx).follow(table, revisions);
        Proposal.noteChanged(tx, revisions);
        follower.stored(tx, table, revisions);
    }

    void redesigned(Table table) {
        ValueIndexes.of(tx).dropOutdated(table);
        follower.redesigned(tx, table);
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
                                        was.deviations().cancellation())),
                record.readBy(),
                record.place());
        RecordRows.update(tx, table, List.of(after));
        List<Revision> erased = List.of(
                Revision.of(table, record, after.status(), after.values(), after.provenance(), now(), Set.of()));
        gate.see(author, table, erased);
        follow(table, erased);
        log(table, Change.erasure(after.id(), after.version(), Change.Event.DELETED, record.lastBatch(), now()));
        growth.merge(table.id(), record.isActive() ? -1L : 0L, Long::sum);
    }

    /** Appends a batch of one change, which the brake doesn't count. */
    void log(Table table, Change change) {
        append(table, List.of(change), 0);
        Job.raise(tx, table.signal());
    }

    /** What is put from here on is another change set, with an author of its own. */
    public void endChangeSet() {
        if (nextBatch != firstBatch) {
            close();
            changeSet++;
            firstBatch = nextBatch;
        }
        author = null;
        events.clear();
        growth.clear();
    }

    private void close() {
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
                count(Change.Event.DELETED),
                by.intent().granted() == null ? null : by.intent().granted().approver(),
                by.intent().reason());
        ChangeLog.close(tx, set, nextBatch - 1);
        growth.forEach((table, grown) -> RecordCounts.add(tx, table, grown));
        if (by.caller() != null && by.caller().operator()) {
            Audit.record(tx, by.caller(), "Changed records", "Change set %d: %s".formatted(changeSet, set.summary()));
        }
    }

    private long count(Change.Event event) {
        return events.getOrDefault(event, new long[1])[0];
    }
}
