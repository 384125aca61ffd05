package interco.source;

import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.inbox.Inbox;
import interco.work.Housekeeping;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Removes the deliveries that sources have processed, and the ids by which they tell repeats. */
public final class SourcePruning {
    /** However briefly deliveries are kept, a repeat is told for longer than any sender retries. */
    private static final Duration SHORTEST_MEMORY = Duration.ofDays(7);

    private SourcePruning() {}

    /** A delivery stays while one of its records is held, so that it can be replayed. */
    public static boolean prune(Tx tx, Instant before) {
        int removed = 0;
        for (WebhookSource source : WebhookSource.all(tx)) {
            Set<Long> needed = new HashSet<>();
            Held.scan(
                    tx,
                    source.id(),
                    null,
                    null,
                    rows -> rows.forEach(row -> needed.addAll(row.posted().posts())));
            removed += Inbox.prune(tx, source.id(), before, needed);
        }
        return removed
                        + tx.update("""
                delete from source_id_seen where ctid = any (array(
                    select ctid from source_id_seen where company_id = :company and at < :before limit :limit))""")
                                .bind(
                                        "before",
                                        Collections.min(List.of(before, tx.now().minus(SHORTEST_MEMORY))))
                                .bind("limit", 50 * Housekeeping.AT_ONCE)
                                .execute()
                > 0;
    }
}
