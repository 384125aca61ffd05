package interco.sync.run;

import interco.connector.ConnectorSetup;
import interco.db.Database;
import interco.db.Tx;
import interco.sync.remote.Remote;
import interco.sync.state.Sync;
import interco.sync.state.SyncRun;
import interco.work.Job;
import interco.work.Next;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stores how a run has ended, and tells when the next is due. */
final class Ending {
    private static final int MOST_DOUBLINGS = 5;

    final Instant started;

    /** What the run has done by now. */
    Supplier<SyncRun.Counts> counts = () -> SyncRun.Counts.NONE;

    private final Database database;
    private final int company;
    private final Turn turn;
    private final Sync sync;

    Ending(Database database, int company, Turn turn, Sync sync) {
        this.database = database;
        this.company = company;
        this.turn = turn;
        this.sync = sync;
        started = database.now();
    }

    /** A folder that has more, or a file that is not ready, is looked at again sooner than usual. */
    Next well(Remote.Listed listed, boolean full, boolean polled, long retriedPosition, String retriedDesign) {
        Duration every = Duration.parse(sync.spec().every());
        Instant polledAt = listed.again() != null
                ? database.now().plus(listed.again()).minus(every)
                : polled ? database.now() : sync.polledAt();
        end(full, null, tx -> {
            listed.taken().accept(tx);
            turn.set(tx, """
                    polls_done = :polls, fulls_done = :fulls, retries_done = :retries, polled_at = :polledAt, full_at = :fullAt,
                    retried_position = :position, retried_design = :design, trouble = null, problem = null, failures = 0, not_before = null""")
                    .bind("polls", sync.pollsAsked())
                    .bind("fulls", sync.fullsAsked())
                    .bind("retries", sync.retriesAsked())
                    .bind("polledAt", polledAt)
                    .bind("fullAt", full ? started : sync.fullAt())
                    .bind("position", retriedPosition)
                    .bind("design", retriedDesign)
                    .execute();
        });
        return Next.AGAIN;
    }

    /** Without a pause it is tried again at the next change of its table, since that may be the revert of what has stopped it. */
    Next badly(Sync.Trouble trouble, String problem, @Nullable Duration pause) {
        end(
                false,
                problem,
                tx -> turn.set(tx, """
                trouble = :trouble, problem = :problem, failures = failures + 1, polls_done = :polls,
                not_before = case when polls_asked = :polls and fulls_asked = :fulls and retries_asked = :retries then cast(:until as timestamptz) end""")
                        .bind("trouble", trouble)
                        .bind("problem", problem)
                        .bind("polls", sync.pollsAsked())
                        .bind("fulls", sync.fullsAsked())
                        .bind("retries", sync.retriesAsked())
                        .bind("until", pause == null ? null : tx.now().plus(pause))
                        .execute());
        // What the brake has stopped is found again by a whole listing, which is made ever more rarely.
        Duration every = Duration.parse(sync.spec().every());
        return Next.in(
                pause != null
                        ? pause
                        : sync.spec().files() != null
                                ? every
                                : every.multipliedBy(1L << Math.min(sync.failures(), MOST_DOUBLINGS)));
    }

    /** It has only had to wait. */
    Next early(Duration pause) {
        turn.store(tx -> {
            turn.set(tx, "progress = null").execute();
            log(tx, false, null);
        });
        return Next.in(pause);
    }

    /** Those that wait for this sync are woken, but not by a failure like the last, or two that fail would wake each other for ever. */
    private void end(boolean full, @Nullable String problem, Consumer<Tx> state) {
        turn.store(tx -> {
            state.accept(tx);
            turn.set(tx, "progress = null").execute();
            log(tx, full, problem);
            if (problem == null || sync.trouble() == null) {
                Job.raise(tx, ConnectorSetup.signal(sync.connectorId()));
            }
        });
        if (counts.get().there() > 0) {
            database.run(company, tx -> Order.referring(tx, sync).forEach(other -> other.ask(tx, Sync.Ask.RETRIES)));
        }
    }

    private void log(Tx tx, boolean full, @Nullable String problem) {
        if (full || !counts.get().equals(SyncRun.Counts.NONE) || (problem != null && !problem.equals(sync.problem()))) {
            new SyncRun(started, tx.now(), full, counts.get(), problem).save(tx, sync.id());
        }
    }
}
