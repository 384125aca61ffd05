package interco.data.write;

import interco.base.Refusal;
import interco.data.log.ChangeLog;
import interco.db.Database;
import interco.db.Tx;
import interco.work.Workers;
import java.time.Duration;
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
    private static final Duration OTHER_SERVER_PAUSE = Duration.ofMillis(10);

    private final Database database;
    private final Map<Integer, ReentrantLock> turns = new ConcurrentHashMap<>();

    public Writer(Database database) {
        this.database = database;
    }

    public <T> T write(int company, Function<Writing, T> work) {
        return inTurn(company, work, true);
    }

    public void run(int company, Consumer<Writing> work) {
        write(company, writing -> {
            work.accept(writing);
            return true;
        });
    }

    /** Does the work and takes it back: a preview that can't differ from the real thing. */
    public <T> T rehearse(int company, Function<Writing, T> work) {
        return inTurn(company, work, false);
    }

    private static <T> T perform(Writing writing, Function<Writing, T> work) {
        T result = work.apply(writing);
        writing.endChangeSet();
        return result;
    }

    private <T> T inTurn(int company, Function<Writing, T> work, boolean commit) {
        Function<Tx, Optional<T>> attempt =
                tx -> ChangeLog.lock(tx).map(counter -> perform(new Writing(tx, counter), work));
        ReentrantLock turn = turns.computeIfAbsent(company, id -> new ReentrantLock(true));
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        try {
            if (Workers.await(() -> turn.tryLock(LONGEST_WAIT.toNanos(), TimeUnit.NANOSECONDS))) {
                try {
                    while (System.nanoTime() - deadline < 0) {
                        Optional<T> result =
                                commit ? database.in(company, attempt) : database.rehearse(company, attempt);
                        if (result.isPresent()) {
                            return result.get();
                        }
                        Workers.await(() -> {
                            Thread.sleep(OTHER_SERVER_PAUSE.toMillis());
                            return true;
                        });
                    }
                } finally {
                    turn.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Refusal(
                Refusal.Kind.UNAVAILABLE,
                "Another change of this company's records is taking long, so nothing was saved. Try again shortly.");
    }
}
