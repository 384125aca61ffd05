package interco.limit;

import java.time.Duration;

/**
 * A server's bounds.
 *
 * @param memory the bytes that all activities together may have unpacked
 * @param patience how long an activity waits for memory or a connection
 * @param statement how long one statement may take, of a request that only reads
 */
public record Limits(long memory, Duration patience, Duration statement) {
    /** The rest of the heap is for the server itself, and room for the collector. */
    public static Limits usual() {
        return new Limits(Runtime.getRuntime().maxMemory() / 5 * 3, Duration.ofSeconds(10), Duration.ofSeconds(30));
    }
}
