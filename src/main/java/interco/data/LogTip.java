package interco.data;

import interco.db.Tx;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the {@link ChangeLog} for one who follows it closely. The last batch comes along with its number if it is small, since it is often all that is new. */
public final class LogTip {
    private static final int SMALL_BYTES = 4000;

    private final Tx tx;
    private final long head;
    private final ChangeLog.@Nullable Batch last;

    private LogTip(Tx tx, long head, ChangeLog.@Nullable Batch last) {
        this.tx = tx;
        this.head = head;
        this.last = last;
    }

    public static Supplier<LogTip> soon(Tx tx) {
        Supplier<Optional<LogTip>> tip = tx.queue("""
                select c.last_batch, b.change_set, b.table_id, b.changes
                from change_counter c left join lateral (
                    select change_set, table_id, changes from change_batch
                    where company_id = :company and number = c.last_batch and octet_length(changes) <= :small offset 0) b on true
                where c.company_id = :company""")
                .bind("small", SMALL_BYTES)
                .first((row, context) -> new LogTip(
                        tx, row.getLong(1), row.getObject(2) == null ? null : ChangeLog.BATCH.map(row, context)));
        return () -> tip.get().orElseGet(() -> new LogTip(tx, 0, null));
    }

    /** The number of the last batch that was committed when it was read. */
    public long head() {
        return head;
    }

    /** As {@link ChangeLog#numbers}. */
    public List<Long> numbers(Collection<Long> tables, long after, long upTo, int limit) {
        if (last == null || after != head - 1 || upTo != head) {
            return ChangeLog.numbers(tx, tables, after, upTo, limit);
        }
        return tables.contains(last.tableId()) ? List.of(head) : List.of();
    }

    /** One that {@link #numbers} has named. */
    public ChangeLog.Batch batch(long number) {
        return last != null && number == head
                ? last
                : ChangeLog.batch(tx, number).orElseThrow();
    }
}
