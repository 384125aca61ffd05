package interco.sync;

import interco.access.Companies;
import interco.base.Refusal;
import interco.db.Database;
import interco.sync.state.Sync;
import interco.sync.state.SyncStatus;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.time.Instant;

/** The job that compares both sides of a sync on its schedule. */
public final class ScheduledComparisons {
    private static final String KIND = "sync-comparison";
    private static final Duration SOON = Duration.ofSeconds(10);
    private static final Duration AFTER_FAILURE = Duration.ofMinutes(15);

    private final Database database;
    private final SyncPreviews previews;

    public ScheduledComparisons(Database database, SyncPreviews previews) {
        this.database = database;
        this.previews = previews;
    }

    static Job job(long sync) {
        return new Job(KIND, sync);
    }

    public void register(Workers workers) {
        workers.handle(KIND, this::step);
    }

    private Next step(int company, long id) {
        Sync sync = database.in(company, tx -> Sync.byId(tx, id)).orElse(null);
        if (sync == null || sync.isPaused() || sync.spec().compareEvery() == null) {
            return Next.DONE;
        }
        Instant due = sync.compared() == null
                ? Instant.EPOCH
                : sync.compared().checkedAt().plus(Duration.parse(sync.spec().compareEvery()));
        if (due.isAfter(database.now())) {
            return Next.in(Duration.between(database.now(), due));
        }
        // What the sync is just about to write would count as a difference until the next time.
        if (sync.trouble() == Sync.Trouble.UNREACHABLE
                || (sync.trouble() == null && database.in(company, tx -> SyncStatus.isBehind(tx, sync)))) {
            return Next.in(SOON);
        }
        try {
            previews.compare(database.in(company, Companies::current), sync);
            return Next.AGAIN;
        } catch (Refusal refusal) {
            // The sync's own runs report what is wrong, and the last comparison shows its age.
            return Next.in(AFTER_FAILURE);
        }
    }
}
