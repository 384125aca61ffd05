package interco.work;

import static java.util.Objects.requireNonNullElse;

import interco.db.ArrayArgument;
import interco.db.Database;
import interco.db.Tx;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;

/** Hands out due jobs under leases, so that several servers can share the work and outlive each other. */
final class JobQueue {
    static final Duration LEASE = Duration.ofSeconds(20);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(45);

    private static final String DUE =
            "job where due_at <= :now and (leased_until is null or leased_until <= :now) and kind = any (:kinds)";

    public record Claim(
            int companyId, String kind, long subject, long requests, int failures, UUID lease, boolean othersDue) {}

    private final Database database;

    JobQueue(Database database) {
        this.database = database;
    }

    /** Makes jobs due, with those that watch the signals. Tells whether one needs a worker: whoever runs a job sees a request when the step is over. */
    static boolean ask(Tx tx, Collection<Job> jobs, Collection<String> signals) {
        return tx.query("""
    insert into job (company_id, kind, subject, due_at)
    select :company, kind, subject, :now
    from (select unnest(:kinds) as kind, unnest(:subjects) as subject
          union select kind, subject from watch where company_id = :company and signal = any (:signals)) as wanted
    order by kind, subject
    on conflict (company_id, kind, subject) do update set due_at = least(job.due_at, excluded.due_at), requests = job.requests + 1
    returning lease is null""")
                .bind("kinds", ArrayArgument.ofTexts(jobs, Job::kind))
                .bind("subjects", ArrayArgument.ofNumbers(jobs, Job::subject))
                .bind("signals", ArrayArgument.ofTexts(signals, signal -> signal))
                .mapTo(Boolean.class)
                .list()
                .contains(true);
    }

    /** Takes a due job: of a company that is not among {@code served}, or else of the earliest there; and of its jobs the one that has waited longest. */
    Optional<Claim> claim(Collection<String> kinds, List<Integer> served, List<Integer> passedOver) {
        return claim(
                kinds,
                "and company_id <> all (:passedOver) order by array_position(:served, cast(company_id as bigint)) nulls first, due_at",
                query -> query.bind("served", ArrayArgument.ofNumbers(served, Integer::longValue))
                        .bind("passedOver", ArrayArgument.ofNumbers(passedOver, Integer::longValue)));
    }

    /** Takes the due job that a number picks. */
    Optional<Claim> claimAny(Collection<String> kinds, int pick) {
        return claim(
                kinds,
                "order by company_id, kind, subject offset :pick % nullif((select count(*) from " + DUE + "), 0)",
                query -> query.bind("pick", pick));
    }

    private Optional<Claim> claim(Collection<String> kinds, String order, UnaryOperator<Query> arguments) {
        return database.statement(tx -> arguments
                .apply(tx.query("""
    update job set lease = gen_random_uuid(), leased_until = :until
    where (company_id, kind, subject) = (
        select company_id, kind, subject from %1$s %2$s limit 1 for update skip locked)
    returning company_id, kind, subject, requests, failures, lease, exists (select from %1$s offset 1) as others_due""".formatted(DUE, order)))
                .bind("until", tx.now().plus(LEASE))
                .bind("kinds", ArrayArgument.ofTexts(kinds, kind -> kind))
                .mapTo(Claim.class)
                .findOne());
    }

    /** A request that came while the job ran keeps it due, whatever the job wanted. Tells whether it is due. */
    boolean release(Claim claim, Next next) {
        Duration delay = next.failed()
                ? Collections.max(List.of(backOff(claim.failures()), requireNonNullElse(next.delay(), Duration.ZERO)))
                : next.delay();
        return database.statement(tx -> tx.query("""
    with done as (
        delete from job
        where company_id = :companyId and kind = :kind and subject = :subject and lease = :lease and :done and requests = :requests
        returning 1)
    update job
    set lease = null, leased_until = null,
        due_at = case when requests = :requests then cast(:due as timestamptz) else :now end,
        failures = case when :failed then failures + 1 else 0 end
    where company_id = :companyId and kind = :kind and subject = :subject and lease = :lease and not exists (select from done)
    returning due_at <= :now""")
                .bindMethods(claim)
                .bind("done", delay == null)
                .bind("due", tx.now().plus(requireNonNullElse(delay, Duration.ZERO)))
                .bind("failed", next.failed())
                .mapTo(Boolean.class)
                .findOne()
                .orElse(false));
    }

    void renew(Collection<UUID> leases) {
        database.shared(tx -> tx.update("""
                update job set leased_until = :until
                where (company_id, kind, subject) in (
                    select company_id, kind, subject from job where lease = any (:leases) for update skip locked)""")
                .bind("until", tx.now().plus(LEASE))
                .bindArray("leases", UUID.class, leases)
                .execute());
    }

    void breakLeases() {
        database.shared(tx -> tx.update("update job set lease = null, leased_until = null where lease is not null")
                .execute());
    }

    private static Duration backOff(int failures) {
        long millis = Math.min(FIRST_RETRY.toMillis() << Math.min(failures, 10), LONGEST_RETRY.toMillis());
        return Duration.ofMillis(millis + ThreadLocalRandom.current().nextLong(millis / 4));
    }
}
