package interco.faults;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Node;
import interco.testing.Reply;
import interco.testing.Soon;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A client that sends numbered requests at a steady pace, and repeats each until it is acknowledged, as a real one would. */
final class Traffic {
    private static final Duration PACE = Duration.ofMillis(100);

    private final Set<Integer> statuses = ConcurrentHashMap.newKeySet();
    private final Thread thread;
    private volatile boolean stopping;
    private volatile int acknowledged;

    /** It is given the request's number and the attempt's. */
    Traffic(BiFunction<Integer, Integer, HttpRequest.Builder> requests) {
        thread = new Thread(() -> {
            boolean settled = true;
            for (int attempt = 0;
                    !(stopping && settled) && !Thread.currentThread().isInterrupted();
                    attempt++) {
                Optional<Integer> status =
                        Node.tryCall(requests.apply(acknowledged, attempt)).map(Reply::status);
                status.ifPresent(statuses::add);
                settled = status.filter(code -> code / 100 == 2).isPresent();
                acknowledged = settled ? acknowledged + 1 : acknowledged;
                LockSupport.parkNanos(PACE.toNanos());
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** Returns the numbers that were acknowledged. No answer may have been other than a success or a 503. */
    List<String> finish() {
        stopping = true;
        Soon.until(() -> !thread.isAlive());
        assertThat(statuses).isSubsetOf(200, 202, 503);
        return IntStream.range(0, acknowledged).mapToObj(Integer::toString).toList();
    }

    void abandon() {
        thread.interrupt();
    }
}
