package interco.delivery;

import interco.db.Tx;
import interco.work.Housekeeping;
import java.time.Instant;

/** Removes the pushes that no longer wait, with their attempts. One that was set aside stays until it is sent or given up. */
public final class PushPruning {
    private PushPruning() {}

    public static boolean prune(Tx tx, Instant before) {
        return tx.query("""
                with gone as (
                    delete from push where state <> 'waiting' and ctid = any (array(
                        select ctid from push
                        where company_id = :company and (state in ('delivered', 'given-up') or test) and created_at < :before limit :limit))
                    returning target_id, number),
                attempts as (
                    delete from push_attempt a using gone
                    where a.company_id = :company and a.target_id = gone.target_id and a.push = gone.number)
                select count(*) from gone""")
                        .bind("before", before)
                        .bind("limit", Housekeeping.AT_ONCE)
                        .mapTo(Long.class)
                        .one()
                > 0;
    }
}
