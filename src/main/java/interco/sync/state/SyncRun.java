package interco.sync.state;

import interco.base.Json;
import interco.db.Tx;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run that did something, listed everything, or failed. */
public record SyncRun(
        Instant startedAt,
        Instant endedAt,
        boolean listedAll,
        Counts counts,
        @Nullable String problem) {
    private static final int KEPT = 50;

    /** How many records a run has created, changed and removed on each side, and newly held. */
    @Json.Stored
    public record Counts(
            long createdHere,
            long changedHere,
            long removedHere,
            long createdThere,
            long changedThere,
            long removedThere,
            long held) {
        public static final Counts NONE = new Counts(0, 0, 0, 0, 0, 0, 0);

        public long here() {
            return createdHere + changedHere + removedHere;
        }

        public long there() {
            return createdThere + changedThere + removedThere;
        }

        public Counts plus(Counts more) {
            return new Counts(
                    createdHere + more.createdHere,
                    changedHere + more.changedHere,
                    removedHere + more.removedHere,
                    createdThere + more.createdThere,
                    changedThere + more.changedThere,
                    removedThere + more.removedThere,
                    held + more.held);
        }
    }

    /** Newest first. */
    public static List<SyncRun> last(Tx tx, long sync) {
        return tx.query("select * from sync_run where company_id = :company and sync_id = :sync order by id desc")
                .bind("sync", sync)
                .mapTo(SyncRun.class)
                .list();
    }

    public void save(Tx tx, long sync) {
        tx.update("""
                with old as (
                    delete from sync_run where company_id = :company and sync_id = :sync and id <= (
                        select id from sync_run where company_id = :company and sync_id = :sync order by id desc offset :kept limit 1))
                insert into sync_run (company_id, sync_id, started_at, ended_at, listed_all, counts, problem)
                values (:company, :sync, :startedAt, :endedAt, :listedAll, cast(:json as jsonb), :problem)""")
                .bindMethods(this)
                .bind("sync", sync)
                .bind("kept", KEPT - 1)
                .bind("json", Json.write(counts))
                .execute();
    }
}
