package interco.data.write;

import interco.base.Refusal;
import interco.db.Tx;
import java.time.Instant;

/** Removes the oldest change sets, each whole, and the remains of the records that they deleted. */
public final class HistoryPruning {
    private static final int BATCHES_AT_ONCE = 200;

    private HistoryPruning() {}

    /** Whether there is anything to prune, which is worth knowing before the company's writers are made to wait. */
    public static boolean isDue(Tx tx, Instant before) {
        return tx.query("select at < :before from change_set where company_id = :company order by number limit 1")
                .bind("before", before)
                .mapTo(Boolean.class)
                .findOne()
                .orElse(false);
    }

    /** {@code needed} is the first batch that a topic or an endpoint has yet to read. It stays, with all that follow. */
    public static boolean prune(Writing writing, Instant before, long needed) {
        Tx tx = writing.tx();
        Long lastSet = tx.query("""
                with oldest as (
                    select number, at, (select max(number) from change_batch where company_id = :company and change_set = s.number) as last_batch
                    from change_set s where company_id = :company order by number limit :limit)
                select max(number) from oldest o
                where not exists (select from oldest where number <= o.number and (at >= :before or last_batch >= :needed))""")
                .bind("limit", BATCHES_AT_ONCE)
                .bind("before", before)
                .bind("needed", needed)
                .mapTo(Long.class)
                .one();
        if (lastSet == null) {
            return false;
        }
        long pruned = tx.query("""
                with batches as (delete from change_batch where company_id = :company and change_set <= :set returning number),
                     sets as (delete from change_set where company_id = :company and number <= :set returning at)
                update change_counter
                set pruned = greatest(pruned, (select max(number) from batches)), pruned_at = (select max(at) from sets)
                where company_id = :company returning pruned""").bind("set", lastSet).mapTo(Long.class).one();
        tx.update("""
        with gone as (delete from record where company_id = :company and status = 'd' and last_batch <= :pruned)
        delete from former_origin where company_id = :company and batch <= :pruned""").bind("pruned", pruned).execute();
        return true;
    }

    /** Refuses a time of which it is no longer known how the records stood. */
    public static void requireKnown(Tx tx, Instant time) {
        tx.query("select pruned_at from change_counter where company_id = :company and pruned_at > :time")
                .bind("time", time)
                .mapTo(Instant.class)
                .findOne()
                .ifPresent(horizon -> {
                    throw new Refusal(Refusal.Kind.GONE, "History before %s is no longer kept.".formatted(horizon));
                });
    }
}
