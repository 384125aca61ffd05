package interco.work;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Knows how much of the workers' time each company has had of late, so that the one with the least goes first. */
final class Fairness {
    /** What a company has used counts half as much after this long. */
    private static final Duration HALF_LIFE = Duration.ofSeconds(1);

    private record Use(double nanos, long at) {
        double asOf(long now) {
            return nanos * Math.pow(0.5, (double) (now - at) / HALF_LIFE.toNanos());
        }
    }

    private final Map<Integer, Use> uses = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(HALF_LIFE.multipliedBy(10))
            .<Integer, Use>build()
            .asMap();

    void charge(int company, Duration time) {
        uses.merge(
                company,
                new Use((double) time.toNanos(), System.nanoTime()),
                (before, more) -> new Use(before.asOf(more.at) + more.nanos, more.at));
    }

    /** The companies that have had any, the one with the least first. */
    List<Integer> order() {
        long now = System.nanoTime();
        return uses.entrySet().stream()
                .sorted(Comparator.comparingDouble(use -> use.getValue().asOf(now)))
                .map(Map.Entry::getKey)
                .toList();
    }
}
