package interco.work;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Knows which jobs are working through a bulk, and keeps them to some of the threads. It goes by the memory that their last step allocated,
 * which unlike its time is the same on any machine and under any load. */
final class Bulk {
    static final int THREADS = Math.min(6, Runtime.getRuntime().availableProcessors() + 1);
    /** One change takes about 150 kB, and a full message 3 MB. */
    private static final long LARGE_STEP_BYTES = 1024 * 1024;

    private static final Duration MEMORY = Duration.ofSeconds(30);

    private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    /** Each with its company. */
    private final Map<String, Integer> jobs = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(MEMORY)
            .<String, Integer>build()
            .asMap();

    void weigh(int company, String job, Runnable step) {
        long start = threads.getCurrentThreadAllocatedBytes();
        step.run();
        if (threads.getCurrentThreadAllocatedBytes() - start > LARGE_STEP_BYTES) {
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
