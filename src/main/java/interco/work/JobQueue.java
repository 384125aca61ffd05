package interco.work;

import static java.util.Objects.requireNonNullElse;

import interco.db.Database;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out due jobs under leases, so that several servers can share the work and outlive each other. */
final class JobQueue {
    static final Duration LEASE = Duration.ofSeconds(20);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(45);

    /** The kind is an expression, so that only the index on the time can be used. */
    private static final String DUE =
            "due_at <= :now and (leased_until is null or leased_until <= :now) and (kind || '') = any (:kinds) "
                    + "and (company_id || ' ' || kind || ' ' || subject) <> all (:except) ";

    public record Claim(
            int companyId, String kind, long subject, long requests, int failures, UUID lease, boolean othersDue) {
        /** What a claim can leave out. */
        String name() {
            return companyId + " " + kind + " " + subject;
        }
    }

    private final Database database;

    JobQueue(Database database) {
        this.database = database;
    }

    /** Takes the job that has been due longest. One that has just had a step goes to the back, so companies take turns. */
    Optional<Claim> claim(Collection<String> kinds, Collection<String> except) {
        return claim(kinds, except, "order by due_at", 0);
    }

    /** Takes the due job that a number picks. */
    Optional<Claim> claimAny(Collection<String> kinds, int pick) {
        return claim(
                kinds,
                List.of(),
                "order by company_id, kind, subject offset :pick % nullif((select count(*) from job where due_at <= :now), 0)",
                pick);
    }

    /** A claim or a release that a crash of the database takes back costs only a step too many, so neither waits for the disk. */
    private Optional<Claim> claim(Collection<String> kinds, Collection<String> except, String order, int pick) {
        return database.statement(tx -> tx.query("""
                update job j set lease = gen_random_uuid(), leased_until = :until
                where (company_id, kind, subject) = (select company_id, kind, subject from job where\s""" + DUE + order + """
                 limit 1 for update skip locked)
                returning company_id, kind, subject, requests, failures, lease, set_config('synchronous_commit', 'off', true),
                    exists (select from job where\s""" + DUE
                        + "and (company_id, kind, subject) <> (j.company_id, j.kind, j.subject)) as others_due")
                .bind("until", tx.now().plus(LEASE))
                .bind("pick", pick)
                .bindArray("kinds", String.class, kinds)
                .bindArray("except", String.class, except)
                .mapTo(Claim.class)
                .findOne());
    }

    /** A request that came while the job ran keeps it due, whatever the job wanted. */
    void release(Claim claim, Next next) {
        Duration delay = next.failed()
                ? Collections.max(List.of(backOff(claim.failures()), requireNonNullElse(next.delay(), Duration.ZERO)))
                : next.delay();
        database.statement(tx -> tx.update("""
                with done as (
                    delete from job
                    where company_id = :companyId and kind = :kind and subject = :subject and lease = :lease and :done and requests = :requests
                    returning set_config('synchronous_commit', 'off', true))
                update job
                set lease = null, leased_until = null,
                    due_at = case when requests = :requests then cast(:due as timestamptz) else :now end,
                    failures = case when :failed then failures + 1 else 0 end
                where company_id = :companyId and kind = :kind and subject = :subject and lease = :lease
                  and not exists (select from done) and set_config('synchronous_commit', 'off', true) is not null""")
                .bindMethods(claim)
                .bind("done", delay == null)
                .bind("due", tx.now().plus(requireNonNullElse(delay, Duration.ZERO)))
                .bind("failed", next.failed())
                .execute());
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
