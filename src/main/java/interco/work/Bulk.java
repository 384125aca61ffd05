package interco.work;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** Knows which jobs are working through a bulk, by the processor time of their last step, and keeps them to some of the threads. */
final class Bulk {
    static final int THREADS = Math.min(6, Runtime.getRuntime().availableProcessors() + 1);
    private static final Duration LARGE_STEP = Duration.ofMillis(5);
    private static final Duration MEMORY = Duration.ofSeconds(30);

    private final LongSupplier threadNanos;
    /** Each with its company. */
    private final Map<String, Integer> jobs = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(MEMORY)
            .<String, Integer>build()
            .asMap();

    Bulk() {
        this(ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime);
    }

    Bulk(LongSupplier threadNanos) {
        this.threadNanos = threadNanos;
    }

    void weigh(int company, String job, Runnable step) {
        long start = threadNanos.getAsLong();
        step.run();
        if (threadNanos.getAsLong() - start > LARGE_STEP.toNanos()) {
            jobs.put(job, company);
        } else {
            jobs.remove(job);
        }
    }

    boolean isAt(int company) {
        return jobs.containsValue(company);
    }

    /** The jobs that must wait while these are running. */
    List<String> toLeaveOut(Stream<String> running) {
        return running.filter(jobs::containsKey).count() < THREADS ? List.of() : List.copyOf(jobs.keySet());
    }
}
