package interco.data.write;

import interco.access.Actor;
import interco.access.Audit;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.log.Revision;
import interco.data.proposal.Action;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.work.Job;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * That a record has been erased. Its row and its history are cleared at once; {@link #JOB} then clears messages and logs.
 * The schema explains the columns.
 */
public record Erasure(
        long id,
        Instant at,
        @Nullable Long tableId,
        @Nullable UUID recordId,
        @Nullable Long sourceId,
        long version,
        List<UUID> origins,
        List<String> keys,
        boolean atOrigin) {
    public static final Job JOB = new Job("erase", 0);

    private static final int AT_ONCE = 1000;

    /** For an admin. The record may be deleted or withdrawn already. */
    static void byHand(Writing writing, Actor actor, Table table, String id) {
        Tx tx = writing.tx();
        DataRecord record = Records.find(tx, table, id).orElseThrow(() -> Refusal.notFound("record", id));
        Source source = Source.all(tx).get(record.source());
        if (source != null && record.isActive()) {
            throw Refusal.conflict("%s was not erased: it belongs to %s, whose admin can erase it everywhere."
                    .formatted(table.title(record.liveKey()), source.owner()));
        }
        referrer(tx, table, record).ifPresent(referrer -> {
            throw Refusal.conflict(
                    "%s was not erased: %s refers to it.".formatted(table.title(record.liveKey()), referrer));
        });
        writing.by(Author.of(actor, Author.Via.FORM, "Erased a record"));
        writing.gate()
                .proposeAs(tables ->
                        Action.of(Action.Kind.ERASURE, "Erase a record of " + table.name(), tables, id, table.code()));
        if (erase(writing, table, record, record.provenance() == null, false)) {
            Audit.record(
                    tx,
                    actor.caller(),
                    "Erased a record",
                    table.title(record.id().toString()));
        }
    }

    /** For a copy whose publisher has erased the record. One that is referred to keeps its key, as a withdrawn record. */
    public static void passedOn(Writing writing, Table table, DataRecord record, boolean atOrigin, String publisher) {
        writing.by(by(writing, publisher));
        if (erase(
                writing,
                table,
                record,
                atOrigin,
                referrer(writing.tx(), table, record).isPresent())) {
            Audit.recordParty(
                    writing.tx(),
                    publisher,
                    "Erased a record",
                    table.title(record.id().toString()));
        }
    }

    /** For a copy whose place another record has taken: that one stays, and its history loses what was the copy's. */
    public static void ofPast(
            Writing writing, Table table, DataRecord record, FormerOrigin former, boolean atOrigin, String publisher) {
        Tx tx = writing.tx();
        rewriteHistory(tx, record, former::clear);
        writing.by(by(writing, publisher))
                .log(table, Change.erasure(former.origin(), 0, Change.Event.NONE, 0, writing.now()));
        save(tx, table, record, former.version(), List.of(former.origin()), List.of(), atOrigin);
        Audit.recordParty(
                tx,
                publisher,
                "Erased a record's predecessor",
                table.title(record.id().toString()));
    }

    private static Author by(Writing writing, String publisher) {
        return new Author(writing.tx().company(), publisher, Author.Via.SUBSCRIPTION, null, null, null);
    }

    /** For records that a subscription has only in its inbox. */
    public static void ofInbox(Tx tx, long source, Collection<UUID> origins) {
        if (!origins.isEmpty()) {
            tx.update("""
                    insert into erasure (company_id, at, source_id, version, origins, keys, at_origin)
                    values (:company, :now, :source, 0, :origins, '{}', false)""")
                    .bind("source", source)
                    .bindArray("origins", UUID.class, origins)
                    .execute();
            JOB.request(tx);
        }
    }

    private static Optional<String> referrer(Tx tx, Table table, DataRecord record) {
        return record.key() == null
                ? Optional.empty()
                : new KeyCheck(tx, List.of(Revision.keeping(table, record, DataRecord.Status.DELETED, null, 0)))
                        .referred(table, Set.of(record.liveKey())).values().stream()
                                .findFirst();
    }

    /** False if an earlier erasure has left nothing more that can go. */
    private static boolean erase(Writing writing, Table table, DataRecord record, boolean atOrigin, boolean keepKey) {
        Tx tx = writing.tx();
        if ((record.key() == null || keepKey)
                && ChangeLog.batch(tx, record.lastBatch()).stream()
                        .flatMap(last -> last.changes().stream())
                        .anyMatch(change -> change.id().equals(record.id()) && change.erased())) {
            return false;
        }
        Set<UUID> origins = new LinkedHashSet<>(List.of(
                record.provenance() == null ? record.id() : record.provenance().origin()));
        Set<String> keys = new LinkedHashSet<>(Stream.ofNullable(record.key()).toList());
        rewriteHistory(tx, record, change -> {
            Stream.of(change.wasOfferedAs(), change.offeredAs())
                    .filter(Objects::nonNull)
                    .forEach(origins::add);
            keys.add(table.keyOf(change.values()));
            keys.add(table.keyOf(change.oldValues()));
            return change.blank();
        });
        writing.erase(table, record, keepKey);
        save(tx, table, record, record.version(), origins, keys, atOrigin);
        return true;
    }

    private static void rewriteHistory(Tx tx, DataRecord record, UnaryOperator<Change> edit) {
        Predicate<Change> own = change -> change.id().equals(record.id());
        Optional<ChangeLog.Batch> batch = ChangeLog.batch(tx, record.lastBatch());
        while (batch.isPresent()) {
            ChangeLog.rewrite(tx, batch.get(), change -> own.test(change) ? edit.apply(change) : change);
            batch = ChangeLog.batch(
                    tx,
                    batch.get().changes().stream()
                            .filter(own)
                            .mapToLong(Change::previous)
                            .min()
                            .orElse(0));
        }
    }

    private static void save(
            Tx tx,
            Table table,
            DataRecord record,
            long version,
            Collection<UUID> origins,
            Collection<String> keys,
            boolean atOrigin) {
        tx.update("""
                insert into erasure (company_id, at, table_id, record_id, version, origins, keys, at_origin)
                values (:company, :now, :table, :record, :version, :origins, :keys, :atOrigin)""")
                .bind("table", table.id())
                .bind("record", record.id())
                .bind("version", version)
                .bindArray("origins", UUID.class, origins)
                .bindArray("keys", String.class, keys)
                .bind("atOrigin", atOrigin)
                .execute();
        JOB.request(tx);
    }

    public static List<Erasure> ofTables(Tx tx, Collection<Long> tables) {
        return tx.query("select * from erasure where company_id = :company and table_id = any (:tables) order by id")
                .bindArray("tables", Long.class, tables)
                .mapTo(Erasure.class)
                .list();
    }

    /** The oldest whose traces have yet to be cleared. */
    public static List<Erasure> pending(Tx tx) {
        return tx.query("select * from erasure where company_id = :company and not done order by id limit :limit")
                .bind("limit", AT_ONCE)
                .mapTo(Erasure.class)
                .list();
    }

    public static void finish(Tx tx, List<Erasure> erasures) {
        tx.update("""
                        with passing as (delete from erasure where company_id = :company and id = any (:ids) and record_id is null)
                        update erasure set done = true, keys = '{}' where company_id = :company and id = any (:ids) and record_id is not null""")
                .bindArray("ids", Long.class, erasures.stream().map(Erasure::id).toList())
                .execute();
    }

    /** Its ids, but for those that a publisher has brought back since. */
    public List<UUID> goneOrigins(Tx tx) {
        Map<UUID, DataRecord> present = Optional.ofNullable(tableId)
                .flatMap(table -> Catalog.of(tx).find(table))
                .map(table -> Records.byOrigins(tx, table, origins))
                .orElse(Map.of());
        return origins.stream()
                .filter(origin ->
                        !present.containsKey(origin) || !present.get(origin).isActive())
                .toList();
    }
}
