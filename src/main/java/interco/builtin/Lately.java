package interco.builtin;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what was made of the last few large bodies, since subscribers in one environment get the same message at about the same
 * time. The oldest makes way: a cache that goes by frequency would keep those that all have had, and turn away the one that is next.
 */
public final class Lately<V> {
    private static final Duration LIFE = Duration.ofSeconds(5);
    private static final Executor AFTER_LIFE =
            CompletableFuture.delayedExecutor(LIFE.toMillis(), TimeUnit.MILLISECONDS, Runnable::run);
    private static final int SMALLEST = 1024;
    private static final int MOST_BODIES = 32;
    private static final int MOST_BYTES = 4 * 1024 * 1024;

    /** It must give the same for the same bytes, and nobody may change what it gives. */
    public interface Maker<V> {
        V from(byte[] body) throws IOException;
    }

    private static final class Slot<V> {
        private final byte[] body;
        private final long since = System.nanoTime();
        private volatile long bytes;
        private @Nullable V made;

        Slot(byte[] body) {
            this.body = body;
            bytes = body.length;
        }
    }

    private final Maker<V> maker;
    private final ToIntFunction<V> size;
    private final Deque<Slot<V>> slots = new ArrayDeque<>();

    /** {@code size} is a guess at the bytes of what was made. */
    public Lately(Maker<V> maker, ToIntFunction<V> size) {
        this.maker = maker;
        this.size = size;
    }

    /** Whoever comes while it is being made waits for it. */
    public V of(byte[] body) throws IOException {
        if (body.length < SMALLEST) {
            return maker.from(body);
        }
        Slot<V> slot = slotOf(body);
        try {
            synchronized (slot) {
                if (slot.made == null) {
                    slot.made = maker.from(body);
                    slot.bytes = (long) body.length + size.applyAsInt(slot.made);
                }
                return slot.made;
            }
        } finally {
            trim();
        }
    }

    private synchronized Slot<V> slotOf(byte[] body) {
        for (Slot<V> slot : slots) {
            if (Arrays.equals(slot.body, body)) {
                return slot;
            }
        }
        slots.addFirst(new Slot<>(body));
        AFTER_LIFE.execute(this::expire);
        return slots.getFirst();
    }

    /** What is erased must not stay in memory either. */
    private synchronized void expire() {
        slots.removeIf(slot -> System.nanoTime() - slot.since >= LIFE.toNanos());
    }

    private synchronized void trim() {
        while (slots.size() > MOST_BODIES
                || slots.stream().mapToLong(slot -> slot.bytes).sum() > MOST_BYTES) {
            slots.removeLast();
        }
    }
}
