package interco.work;

import static java.util.Objects.requireNonNullElseGet;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The workers' threads. So many of them are at work at any time: one that waits for long is replaced meanwhile. */
final class WorkerPool {
    static final int MOST_THREADS = 256;
    static final Duration BRIEF_WAIT = Duration.ofMillis(25);

    /** More would only take turns at the cores, and fewer steps would gather several changes. */
    private static final int THREADS =
            Math.max(2, Math.min(6, Runtime.getRuntime().availableProcessors()));

    /** A thread whose step takes this long, as an import's does, is replaced too. */
    private static final Duration LONG_STEP = Duration.ofSeconds(1);

    /** But no more than so many are, since each needs memory and a connection. */
    private static final int MOST_LONG_STEPS = 4;

    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);
    private static final ThreadLocal<Shift> OWN_SHIFT = new ThreadLocal<>();

    /** One thread's time as a worker. */
    private static final class Shift {
        private volatile boolean waiting;
        private volatile long since;
        private long waited;
        private volatile @Nullable Long stepSince;

        private boolean isInLongStep() {
            Long start = stepSince;
            return start != null && System.nanoTime() - start > LONG_STEP.toNanos();
        }

        private boolean isAtWork() {
            return !waiting || System.nanoTime() - since <= BRIEF_WAIT.toNanos();
        }
    }

    private final Set<Shift> shifts = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Semaphore wakeUps = new Semaphore(0);
    private final Runnable turn;
    private volatile boolean stopping;

    WorkerPool(Runnable turn) {
        this.turn = turn;
    }

    /** Has a thread take a turn: an idle one, or else the next that is done. */
    void wake() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    static <T, E extends Exception> T await(Workers.Wait<T, E> wait) throws E {
        Shift shift = requireNonNullElseGet(OWN_SHIFT.get(), Shift::new);
        if (shift.waiting) {
            return wait.run();
        }
        shift.since = System.nanoTime();
        shift.waiting = true;
        try {
            return wait.run();
        } finally {
            shift.waiting = false;
            shift.waited += System.nanoTime() - shift.since;
        }
    }

    /** A clock in nanoseconds that stands still while this thread waits. */
    static long workTime() {
        return System.nanoTime() - requireNonNullElseGet(OWN_SHIFT.get(), Shift::new).waited;
    }

    private long atWork() {
        return shifts.stream().filter(Shift::isAtWork).count()
                - Math.min(
                        MOST_LONG_STEPS,
                        shifts.stream()
                                .filter(shift -> shift.isAtWork() && shift.isInLongStep())
                                .count());
    }

    synchronized void fill() {
        while (!stopping && atWork() < THREADS && shifts.size() < MOST_THREADS) {
            Shift shift = new Shift();
            shifts.add(shift);
            threads.execute(() -> work(shift));
        }
    }

    private void work(Shift shift) {
        OWN_SHIFT.set(shift);
        while (goesOn(shift)) {
            wakeUps.acquireUninterruptibly();
            shift.stepSince = System.nanoTime();
            if (!stopping) {
                turn.run();
            }
            shift.stepSince = null;
        }
    }

    /** Ends the shift if there is a thread too many. */
    private synchronized boolean goesOn(Shift shift) {
        if (stopping || atWork() > THREADS) {
            shifts.remove(shift);
        }
        return shifts.contains(shift);
    }

    /** Each thread leaves after its turn. */
    synchronized void stop() {
        stopping = true;
    }

    boolean isStopping() {
        return stopping;
    }

    /** Waits a while for the threads to leave, and then interrupts them. */
    void dismiss() throws InterruptedException {
        wakeUps.release(MOST_THREADS);
        threads.shutdown();
        if (!threads.awaitTermination(LONGEST_STOP.toSeconds(), TimeUnit.SECONDS)) {
            threads.shutdownNow();
        }
    }
}
