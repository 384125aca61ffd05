package interco.work;

import static java.util.Objects.requireNonNullElse;

import interco.base.Ids;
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
import org.jspecify.annotations.Nullable;

/** Hands out due jobs under leases, so that several servers can share the work and outlive each other. */
final class JobQueue {
    static final Duration LEASE = Duration.ofSeconds(20);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofSeconds(45);

    /** The kind is an expression, so that only the index on the time can be used. */
    private static final String DUE = """
            due_at <= :now and (leased_until is null or leased_until <= :now) and (kind || '') = any (:kinds)
            and concat_ws(' ', company_id, kind, subject) <> all (:except)\s""";

    public record Claim(
            int companyId, String kind, long subject, long requests, int failures, UUID lease, boolean othersDue) {
        /** By which a claim can leave it out; see {@link #DUE}. */
        String name() {
            return companyId + " " + kind + " " + subject;
        }
    }

    /** A job that a transaction has asked for: claimed by it, running elsewhere, or else waiting. */
    record Asked(String kind, @Nullable Claim claim, boolean running) {}

    private final Database database;

    JobQueue(Database database) {
        this.database = database;
    }

    /** Makes jobs due, with those that watch the signals, and claims as many as are offered to be run. */
    static List<Asked> ask(Tx tx, Collection<Job> jobs, Collection<String> signals, Handover.Offer offer) {
        UUID lease = Ids.next();
        return tx.queue("""
                insert into job (company_id, kind, subject, due_at, lease, leased_until)
                select :company, kind, subject, :now, case when taken then :lease end, case when taken then :until end
                from (select kind, subject, kind = any (:offered) and row_number() over (order by kind, subject) <= :most as taken
                      from (select unnest(:kinds) as kind, unnest(:subjects) as subject
                            union select kind, subject from watch where company_id = :company and signal = any (:signals)) as wanted) as chosen
                order by kind, subject
                on conflict (company_id, kind, subject) do update
                set due_at = least(job.due_at, excluded.due_at), requests = job.requests + 1, lease = coalesce(job.lease, excluded.lease),
                    leased_until = coalesce(job.leased_until, excluded.leased_until)
                returning kind, subject, requests, failures, lease""")
                .bind("lease", lease)
                .bind("until", tx.database().now().plus(LEASE))
                .bind("offered", ArrayArgument.ofTexts(offer.kinds()))
                .bind("most", offer.jobs())
                .bind(
                        "kinds",
                        ArrayArgument.ofTexts(jobs.stream().map(Job::kind).toList()))
                .bind(
                        "subjects",
                        ArrayArgument.ofNumbers(jobs.stream().map(Job::subject).toList()))
                .bind("signals", ArrayArgument.ofTexts(signals))
                .list((row, context) -> new Asked(
                        row.getString(1),
                        lease.equals(row.getObject(5))
                                ? new Claim(
                                        tx.company(),
                                        row.getString(1),
                                        row.getLong(2),
                                        row.getLong(3),
                                        row.getInt(4),
                                        lease,
                                        false)
                                : null,
                        row.getObject(5) != null))
                .get();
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
        return database.statement(tx -> tx.queue("""
                update job j set lease = gen_random_uuid(), leased_until = :until
                where (company_id, kind, subject) = (select company_id, kind, subject from job where\s""" + DUE + order + """
                 limit 1 for update skip locked)
                returning company_id, kind, subject, requests, failures, lease, set_config('synchronous_commit', 'off', true),
                    exists (select from job where\s""" + DUE
                        + "and (company_id, kind, subject) <> (j.company_id, j.kind, j.subject)) as others_due")
                .bind("until", tx.now().plus(LEASE))
                .bind("pick", pick)
                .bind("kinds", ArrayArgument.ofTexts(kinds))
                .bind("except", ArrayArgument.ofTexts(except))
                .first(Claim.class)
                .get());
    }

    /** A request that came while the job ran keeps it due, whatever the job wanted. Tells whether it is due. */
    boolean release(Claim claim, Next next) {
        Duration delay = next.failed()
                ? Collections.max(List.of(backOff(claim.failures()), requireNonNullElse(next.delay(), Duration.ZERO)))
                : next.delay();
        return database.statement(tx -> tx.queue("""
                with done as (
                    delete from job
                    where company_id = :companyId and kind = :kind and subject = :subject and lease = :lease and :done and requests = :requests
                    returning set_config('synchronous_commit', 'off', true))
                update job
                set lease = null, leased_until = null,
                    due_at = case when requests = :requests then cast(:due as timestamptz) else :now end,
                    failures = case when :failed then failures + 1 else 0 end
                where company_id = :companyId and kind = :kind and subject = :subject and lease = :lease
                  and not exists (select from done) and set_config('synchronous_commit', 'off', true) is not null
                returning due_at <= :now""")
                .bind("companyId", claim.companyId)
                .bind("kind", claim.kind)
                .bind("subject", claim.subject)
                .bind("lease", claim.lease)
                .bind("requests", claim.requests)
                .bind("done", delay == null)
                .bind("due", tx.now().plus(requireNonNullElse(delay, Duration.ZERO)))
                .bind("failed", next.failed())
                .first(Boolean.class)
                .get()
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
