package interco.work;

import static java.util.Objects.requireNonNullElseGet;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The workers' threads. So many of them are at work at any time: one that waits for long is replaced meanwhile. */
final class Crew {
    static final int MOST_THREADS = 256;
    static final Duration BRIEF_WAIT = Duration.ofMillis(100);

    /** Those beyond the bulk's are there for small jobs. */
    private static final int THREADS = Bulk.THREADS + 3;

    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);
    private static final ThreadLocal<Shift> OWN_SHIFT = new ThreadLocal<>();

    /** One thread's time as a worker. */
    static final class Shift {
        volatile String job = "";
        private volatile boolean waiting;
        private volatile long since;

        private boolean isAtWork() {
            return !waiting || System.nanoTime() - since <= BRIEF_WAIT.toNanos();
        }
    }

    private final Set<Shift> shifts = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Consumer<Shift> turn;
    private final Runnable onLeaving;
    private volatile boolean stopping;

    /** Each thread takes one {@code turn} after another. One that leaves may have been woken for something, which {@code onLeaving} passes on. */
    Crew(Consumer<Shift> turn, Runnable onLeaving) {
        this.turn = turn;
        this.onLeaving = onLeaving;
    }

    static <T, E extends Exception> T await(Workers.Wait<T, E> wait) throws E {
        Shift shift = requireNonNullElseGet(OWN_SHIFT.get(), Shift::new);
        shift.since = System.nanoTime();
        shift.waiting = true;
        try {
            return wait.run();
        } finally {
            shift.waiting = false;
        }
    }

    /** The job of each thread that is not in a long wait, or the empty text for an idle one. */
    Stream<String> jobs() {
        return shifts.stream().filter(Shift::isAtWork).map(shift -> shift.job);
    }

    synchronized void fill() {
        while (!stopping && jobs().count() < THREADS && shifts.size() < MOST_THREADS) {
            Shift shift = new Shift();
            shifts.add(shift);
            threads.execute(() -> work(shift));
        }
    }

    private void work(Shift shift) {
        OWN_SHIFT.set(shift);
        while (goesOn(shift)) {
            turn.accept(shift);
        }
        onLeaving.run();
    }

    /** Ends the shift if there is a thread too many. */
    private synchronized boolean goesOn(Shift shift) {
        if (stopping || jobs().count() > THREADS) {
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
        threads.shutdown();
        if (!threads.awaitTermination(LONGEST_STOP.toSeconds(), TimeUnit.SECONDS)) {
            threads.shutdownNow();
        }
    }
}
