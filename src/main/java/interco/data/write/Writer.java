package interco.data.write;

import interco.data.log.ChangeLog;
import interco.data.log.Revision;
import interco.data.proposal.Approval;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activities;
import interco.limit.Activity;
import interco.limit.Busy;
import interco.work.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;

/** The one way to change a company's records. Writers take turns, and hold no connection while they wait. */
public final class Writer {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
    private static final Duration GLANCE = Duration.ofSeconds(2);
    private static final Duration OTHER_SERVER_PAUSE = Duration.ofMillis(10);

    /** Keeps something else in step with the records, within the same transaction. */
    public interface Follower {
        void stored(Tx tx, Table table, List<Revision> revisions);

        /** A table's design or its ownership has changed, or it is about to go. */
        void redesigned(Tx tx, Table table);
    }

    private final Database database;
    private final Follower follower;
    private final Map<Integer, ReentrantLock> turns = new ConcurrentHashMap<>();

    public Writer(Database database, Follower follower) {
        this.database = database;
        this.follower = follower;
    }

    public void run(int company, Consumer<Writing> work) {
        write(company, writing -> {
            work.accept(writing);
            return true;
        });
    }

    /** Throws {@link Deferred} where the change has become a proposal. */
    public <T> T write(int company, Function<Writing, T> work) {
        ReentrantLock turn = turns.computeIfAbsent(company, id -> new ReentrantLock(true));
        long start = System.nanoTime();
        try {
            Workers.await(() -> {
                while (!turn.tryLock(GLANCE.toNanos(), TimeUnit.NANOSECONDS)) {
                    giveUpIfLong(company, start);
                }
                return true;
            });
            try {
                for (Optional<T> result = attempt(company, work); ; result = attempt(company, work)) {
                    if (result.isPresent()) {
                        return result.get();
                    }
                    giveUpIfLong(company, start);
                    Workers.await(() -> {
                        Thread.sleep(OTHER_SERVER_PAUSE.toMillis());
                        return true;
                    });
                }
            } finally {
                turn.unlock();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw notSaved(company);
        }
    }

    /** None where another server has the turn. */
    private <T> Optional<T> attempt(int company, Function<Writing, T> work) {
        try (Activity.Loan turn = Activity.current().map(Activity::writing).orElse(Activity.Loan.NONE)) {
            return database.in(
                    company,
                    tx -> ChangeLog.lock(tx).map(counter -> {
                        Writing writing = new Writing(tx, counter, follower);
                        T result = work.apply(writing);
                        writing.finish();
                        return result;
                    }));
        } catch (Gate.Closed closed) {
            throw database.in(company, closed::propose);
        } catch (Approval.Needed needed) {
            throw needed.propose(database);
        }
    }

    private void giveUpIfLong(int company, long start) {
        Duration waited = Duration.ofNanos(System.nanoTime() - start);
        if (waited.compareTo(LONGEST_WAIT) > 0
                || (waited.compareTo(GLANCE) >= 0
                        && Activity.current().filter(Activity::isInTheWay).isPresent())) {
            throw notSaved(company);
        }
    }

    private Busy notSaved(int company) {
        return Busy.because(database.activities().underWay(company).stream()
                        .filter(Activities.UnderWay::writes)
                        .findFirst()
                        .map(other -> "%s, and other changes must wait for it".formatted(other.words()))
                        .orElse("Another change of this company's records is taking long")
                + ". Nothing was saved. Try again shortly.");
    }
}
