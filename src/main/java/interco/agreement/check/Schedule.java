package interco.agreement.check;

import static java.util.Objects.requireNonNullElse;

import interco.agreement.compare.TableComparison;
import interco.base.Intervals;
import interco.db.Tx;
import interco.work.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When a company checks its subscribers.
 *
 * @param every null where it does so only on demand
 * @param startedAt when it last began to check them all
 */
public record Schedule(
        @Nullable String every,
        long asked,
        long done,
        @Nullable Instant startedAt) {
    static final Job JOB = new Job("agreement", 0);

    private static final Duration SHORTEST = Duration.ofMinutes(1);
    private static final Duration LONGEST = Duration.ofDays(31);

    public record Spec(@Nullable String every) {}

    public static Schedule of(Tx tx) {
        return tx.query("select * from agreement_plan where company_id = :company")
                .mapTo(Schedule.class)
                .findOne()
                .orElse(new Schedule(null, 0, 0, null));
    }

    public Spec spec() {
        return new Spec(every);
    }

    public boolean isAsked() {
        return asked > done;
    }

    static void put(Tx tx, Spec spec) {
        String every = spec.every() == null
                ? null
                : Intervals.between("every", spec.every(), SHORTEST, LONGEST, "a minute to 31 days")
                        .toString();
        tx.update(
                        "insert into agreement_plan (company_id, every) values (:company, :every) on conflict (company_id) do update set every = :every")
                .bind("every", every)
                .execute();
        JOB.request(tx);
    }

    static void ask(Tx tx) {
        tx.update(
                        "insert into agreement_plan as old (company_id, asked) values (:company, 1) on conflict (company_id) do update set asked = old.asked + 1")
                .execute();
        JOB.request(tx);
    }

    static Schedule begin(Tx tx) {
        return tx.query("""
                        insert into agreement_plan (company_id, started_at) values (:company, :now)
                        on conflict (company_id) do update set started_at = :now returning *""").mapTo(Schedule.class).one();
    }

    /** The job then looks for what is due next. */
    void end(Tx tx) {
        tx.update("update agreement_plan set done = greatest(done, :asked) where company_id = :company")
                .bind("asked", asked)
                .execute();
        JOB.request(tx);
    }

    /** A difference is looked at again even without a schedule: first to see whether it lasts, and then whether it has gone. */
    Optional<Instant> nextFor(Cell cell) {
        Instant last = requireNonNullElse(cell.result().checkedAt(), Instant.EPOCH);
        return Stream.of(
                        Stream.ofNullable(every).map(Duration::parse),
                        Stream.ofNullable(every)
                                .filter(any -> cell.result().counts().inFlight() > 0)
                                .map(any -> TableComparison.FLIGHT),
                        Stream.ofNullable(cell.differsSince())
                                .map(since -> cell.lasting() ? Duration.ofDays(1) : Matrix.LASTING))
                .flatMap(waits -> waits)
                .min(Comparator.naturalOrder())
                .map(last::plus);
    }
}
