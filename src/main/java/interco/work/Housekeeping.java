package interco.work;

import interco.db.Database;
import interco.db.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;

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

    private final Database database;
    private final Retention retention;
    private final List<IntPredicate> pruners = new ArrayList<>();
    private final List<ToLongFunction<Tx>> readers = new ArrayList<>();

    public Housekeeping(Database database, Retention retention) {
        this.database = database;
        this.retention = retention;
    }

    /** A pruner removes some of what is older than a time, and tells whether there was any. */
    public void pruneMessages(BiPredicate<Tx, Instant> pruner) {
        pruners.add(company ->
                database.in(company, tx -> pruner.test(tx, tx.now().minus(retention.messages()))));
    }

    /** This one is given the company, since it must wait for its turn to write. */
    public void pruneHistory(BiPredicate<Integer, Instant> pruner) {
        pruners.add(company -> pruner.test(company, database.now().minus(retention.history())));
    }

    /** For whatever follows the change log: it tells the first batch that it has yet to read. */
    public void keepLogFrom(ToLongFunction<Tx> reader) {
        readers.add(reader);
    }

    public long firstNeededBatch(Tx tx) {
        return readers.stream()
                .mapToLong(reader -> reader.applyAsLong(tx))
                .min()
                .orElse(Long.MAX_VALUE);
    }

    public void register(Workers workers) {
        workers.handle(
                JOB.kind(),
                (company, unused) ->
                        pruners.stream().filter(pruner -> pruner.test(company)).count() > 0
                                ? Next.AGAIN
                                : Next.in(INTERVAL));
    }
}
