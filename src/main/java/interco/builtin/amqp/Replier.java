package interco.builtin.amqp;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** Sends replies, with a thread for each queue that has some, so that a blocked queue delays only its own company. */
final class Replier implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(Replier.class.getName());
    private static final int MOST_QUEUES = 200;

    /** Past this, a queue's replies are dropped, and its company makes those calls again. */
    private static final long MOST_BYTES_PER_QUEUE = 32L * 1024 * 1024;

    private record Reply(List<Piece> pieces, long deadline) {
        long bytes() {
            return pieces.stream().mapToLong(piece -> piece.bytes().length).sum();
        }
    }

    private final Bus bus;
    private final Duration life;
    private final Map<String, Deque<Reply>> waiting = new HashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();

    /** Nobody waits for a reply for longer than its {@code life}. */
    Replier(Bus bus, Duration life) {
        this.bus = bus;
        this.life = life;
    }

    synchronized void send(String queue, List<Piece> pieces) throws IOException {
        Deque<Reply> replies = waiting.get(queue);
        if (replies == null
                ? waiting.size() == MOST_QUEUES
                : replies.stream().mapToLong(Reply::bytes).sum() > MOST_BYTES_PER_QUEUE) {
            throw new IOException("Too many replies wait to be sent.");
        }
        waiting.computeIfAbsent(queue, unused -> new ArrayDeque<>())
                .add(new Reply(pieces, System.nanoTime() + life.toNanos()));
        if (replies == null) {
            threads.execute(() -> drain(queue));
        }
    }

    private synchronized @Nullable Reply next(String queue) {
        Deque<Reply> replies = waiting.get(queue);
        if (replies == null || replies.isEmpty() || threads.isShutdown()) {
            waiting.remove(queue);
            return null;
        }
        return replies.poll();
    }

    private void drain(String queue) {
        for (Reply reply = next(queue); reply != null; reply = next(queue)) {
            try {
                if (System.nanoTime() - reply.deadline < 0) {
                    bus.send(queue, reply.pieces, life);
                }
            } catch (IOException | RuntimeException e) {
                LOG.log(System.Logger.Level.DEBUG, "A reply was not sent.", e);
            }
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
