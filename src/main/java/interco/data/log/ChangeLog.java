package interco.data.log;

import interco.data.record.Parts;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** A company's log of changes, in batches that are numbered in the order of their commits. */
public final class ChangeLog {
    public record Batch(long number, long changeSet, long tableId, List<Change> changes) {
        public long weight() {
            return changes.stream().mapToLong(Change::weight).sum();
        }
    }

    /** How many active records of a table one change set changed or removed, and of how many. */
    public record Impact(long changeSet, long tableId, long firstBatch, long affected, long countBefore) {}

    /** Which batches there are: those after {@code pruned}, up to {@code head}. The epoch changes with a restore. */
    public record Extent(long pruned, long head, String epoch) {}

    public record Counter(long lastSet, long lastBatch) {}

    private ChangeLog() {}

    /** Takes the company's turn to write, unless another server has it. */
    public static Optional<Counter> lock(Tx tx) {
        return tx.query(
                        "select last_set, last_batch from change_counter where company_id = :company for update skip locked")
                .mapTo(Counter.class)
                .findOne()
                .or(() -> tx.query("""
    insert into change_counter (company_id)
    select :company where not exists (select from change_counter where company_id = :company)
    on conflict do nothing returning last_set, last_batch""").mapTo(Counter.class).findOne());
    }

    public static void append(Tx tx, Batch batch, int affected) {
        BitSet slots = new BitSet();
        batch.changes.forEach(change -> change.markSlots(slots));
        long written = batch.changes.stream()
                .filter(change -> change.event() == Change.Event.CREATED || change.event() == Change.Event.UPDATED)
                .count();
        long events = batch.changes.stream()
                .filter(change -> change.event() != Change.Event.NONE)
                .count();
        tx.update("""
                insert into change_batch (company_id, number, change_set, table_id, slots, affected, written, events, count_before, changes)
                values (:company, :number, :set, :table, :slots, :affected, :written, :events,
                        (select record_count from data_table where company_id = :company and id = :table), :changes)""")
                .bind("number", batch.number)
                .bind("set", batch.changeSet)
                .bind("table", batch.tableId)
                .bind("slots", ArrayArgument.ofNumbers(slots.stream().boxed().toList(), Integer::longValue))
                .bind("affected", affected)
                .bind("written", written)
                .bind("events", events)
                .bind("changes", ChangeFormat.write(batch.changes))
                .execute();
    }

    public static void rewrite(Tx tx, Batch batch, UnaryOperator<Change> edit) {
        tx.update("update change_batch set changes = :changes where company_id = :company and number = :number")
                .bind(
                        "changes",
                        ChangeFormat.write(batch.changes.stream().map(edit).toList()))
                .bind("number", batch.number)
                .execute();
    }

    public static void close(Tx tx, ChangeSet set, long lastBatch) {
        tx.update("""
                with counted as (
                    update change_counter set last_set = :number, last_batch = :lastBatch where company_id = :company)
                insert into change_set (company_id, number, at, author, via, note, reverts, created, updated, withdrawn, deleted, approver, reason)
                values (:company, :number, :now, :author, :via, :note, :reverts, :created, :updated, :withdrawn, :deleted, :approver, :reason)""").bindMethods(set).bind("lastBatch", lastBatch).execute();
    }

    /** The number of the last committed batch. */
    public static long head(Tx tx) {
        return tx.query("select last_batch from change_counter where company_id = :company")
                .mapTo(Long.class)
                .findOne()
                .orElse(0L);
    }

    public static Extent extent(Tx tx) {
        return tx.query("select pruned, last_batch as head, epoch from change_counter where company_id = :company")
                .mapTo(Extent.class)
                .findOne()
                .orElse(new Extent(0, 0, "0"));
    }

    public static Instant timeOf(Tx tx, Batch batch) {
        return tx.query("select at from change_set where company_id = :company and number = :number")
                .bind("number", batch.changeSet)
                .mapTo(Instant.class)
                .one();
    }

    /** The numbers of the first batches in a range that touch these tables. */
    public static List<Long> numbers(Tx tx, Collection<Long> tables, long after, long upTo, int limit) {

        return tx.query("""
                select number from change_batch
                where company_id = :company and number > :after and number <= :upTo and table_id = any (:tables)
                order by number limit :limit""")
                .bind("after", after)
                .bind("upTo", upTo)
                .bind("tables", ArrayArgument.ofNumbers(tables, id -> id))
                .bind("limit", limit)
                .mapTo(Long.class)
                .list();
    }

    /** How many records of these tables the batches after one have created, changed or removed. */
    public static long countAfter(Tx tx, Collection<Long> tables, long after) {
        return tx.query("""
                select coalesce(sum(coalesce(events, greatest(written, affected))), 0) from change_batch
                where company_id = :company and number > :after and table_id = any (:tables)""")
                .bind("after", after)
                .bindArray("tables", Long.class, tables)
                .mapTo(Long.class)
                .one();
    }

    public static Optional<Batch> batch(Tx tx, long number) {
        Optional<Batch> batch = tx.query(
                        "select number, change_set, table_id, changes from change_batch where company_id = :company and number = :number")
                .bind("number", number)
                .map((row, context) ->
                        new Batch(row.getLong(1), row.getLong(2), row.getLong(3), ChangeFormat.read(row.getBytes(4))))
                .findOne();
        batch.ifPresent(found -> Parts.draw(found.weight()));
        return batch;
    }

    public static List<Long> numbersOf(Tx tx, long changeSet) {
        return tx.query(
                        "select number from change_batch where company_id = :company and change_set = :set order by number")
                .bind("set", changeSet)
                .mapTo(Long.class)
                .list();
    }

    /** The impact of each change set that has batches of these tables in a range, oldest first. */
    public static List<Impact> impacts(Tx tx, Collection<Long> tables, long after, long upTo) {
        return tx.query("""
                select change_set, table_id, min(number) as first_batch, sum(affected) as affected, max(count_before) as count_before
                from change_batch
                where company_id = :company and number > :after and number <= :upTo and table_id = any (:tables)
                group by change_set, table_id order by first_batch""")
                .bind("after", after)
                .bind("upTo", upTo)
                .bindArray("tables", Long.class, tables)
                .mapTo(Impact.class)
                .list();
    }
}
