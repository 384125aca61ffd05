package interco.work;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Orders the small tasks that transactions hand to the workers. Only a few run at once, and the newest first, so
 * a change goes all the way to one subscriber after another. If all shared the cores, each would arrive as late as the last.
 *
 * <p>A task may turn out to be long. So none waits for more than {@link #PATIENCE}: then all that wait may start, and those that are
 * running no longer take up a lane.
 */
final class Lanes<T> {
    /** It leaves a core for requests. */
    static final int USUAL_COUNT = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);

    static final Duration PATIENCE = Duration.ofMillis(20);

    private final int count;
    private final IntConsumer wake;
    private final Consumer<Runnable> afterPatience;
    private final Deque<T> waiting = new ArrayDeque<>();
    private final Deque<T> overdue = new ArrayDeque<>();
    private int running;
    private long round;
    private boolean timing;

    /** {@code wake} has so many threads call {@link #runNext}. */
    Lanes(int count, IntConsumer wake, Consumer<Runnable> afterPatience) {
        this.count = count;
        this.wake = wake;
        this.afterPatience = afterPatience;
    }

    /** They keep their order, ahead of all that wait. */
    synchronized void addFirst(List<T> tasks) {
        for (int i = tasks.size() - 1; i >= 0; i--) {
            waiting.addFirst(tasks.get(i));
        }
        wake.accept(Math.min(tasks.size(), count - running));
        if (waiting.size() > count - running) {
            startTiming();
        }
    }

    /** Puts a task behind those that wait. If none does, it is left to the caller, and the answer is no. */
    synchronized boolean postpone(T task) {
        if (waiting.isEmpty()) {
            return false;
        }
        waiting.addLast(task);
        startTiming();
        return true;
    }

    /** Tells whether there was one that may start. A thread that has run one must call again, for it has freed a lane. */
    boolean runNext(Consumer<T> run) {
        T task;
        long taken;
        synchronized (this) {
            task = overdue.poll();
            taken = task == null ? round : -1;
            if (task == null && running < count) {
                task = waiting.poll();
                running += task == null ? 0 : 1;
            }
        }
        if (task == null) {
            return false;
        }
        try {
            run.accept(task);
        } finally {
            synchronized (this) {
                running -= taken == round ? 1 : 0;
            }
        }
        return true;
    }

    /** Takes one away, in any order. */
    synchronized @Nullable T poll() {
        return overdue.isEmpty() ? waiting.poll() : overdue.poll();
    }

    private void startTiming() {
        if (!timing) {
            timing = true;
            afterPatience.accept(this::losePatience);
        }
    }

    private synchronized void losePatience() {
        timing = false;
        round++;
        running = 0;
        wake.accept(waiting.size());
        overdue.addAll(waiting);
        waiting.clear();
    }
}
