package interco.work;

import java.time.Duration;
import java.util.List;
import java.util.function.IntPredicate;

/** The job that prunes one company's old rows, a bounded part at a time. Each package says what of its own may go. */
public final class Housekeeping {
    public static final Job JOB = new Job("prune", 0);

    /** The most rows that a pruner removes in one transaction. */
    public static final int AT_ONCE = 2000;

    private static final Duration INTERVAL = Duration.ofHours(6);

    /** How long things are kept: messages, delivery logs and documents; and the history of records. */
    public record Retention(Duration messages, Duration history) {
        public static final Retention USUAL = new Retention(Duration.ofDays(30), Duration.ofDays(3650));
    }

    private Housekeeping() {}

    /** A pruner is given a company, and tells whether it has removed anything. */
    public static void register(Workers workers, List<IntPredicate> pruners) {
        workers.handle(
                JOB.kind(),
                (company, unused) ->
                        pruners.stream().filter(pruner -> pruner.test(company)).count() > 0
                                ? Next.AGAIN
                                : Next.in(INTERVAL));
    }
}
