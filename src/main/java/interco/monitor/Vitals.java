package interco.monitor;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Caller;
import interco.access.Companies;
import interco.broker.Broker;
import interco.broker.spi.Plugin;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activities;
import interco.limit.Limit;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** How the environment is doing, in numbers, for its operator. */
public record Vitals(
        String version,
        String postgres,
        long databaseBytes,
        boolean diskFull,
        Jobs jobs,
        Memory memory,
        List<LimitMet> limitsMet,
        List<String> plugins,
        List<String> pluginProblems,
        List<Load> companies) {
    /** Background work: what is due and not begun, how long the oldest of that has waited, and what failed at its last try. */
    public record Jobs(long due, long oldestSeconds, long failing) {}

    /** This server's budget for work, in bytes. */
    public record Memory(long budget, long taken) {}

    /** How often a company has been refused or put off by this server, since its start. */
    public record LimitMet(String company, String name, Limit limit, long times, Instant last) {}

    /** One company. Its backlog is the messages and webhooks that it has received and not processed. */
    public record Load(
            String code,
            String name,
            long records,
            long backlog,
            long oldestWaitingSeconds,
            long held,
            long deliveriesWaiting,
            long targetsFailing,
            long documentsPending,
            long documentsUnrouted,
            long documentsHeld,
            long syncsUnreachable,
            long syncsStopped,
            long oldestSyncSeconds) {}

    public static String release() {
        return requireNonNullElse(Vitals.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    public static Vitals of(Database database, Companies companies, Broker broker) {
        Activities activities = database.activities();
        List<Actor> all = companies.of(new Caller.OperatorToken());
        List<LimitMet> limitsMet = all.stream()
                .map(Actor::company)
                .flatMap(company -> activities.met(company.id()).stream()
                        .map(met -> new LimitMet(company.code(), company.name(), met.limit(), met.times(), met.last())))
                .sorted(Comparator.comparing(LimitMet::last).reversed())
                .toList();
        List<Load> loads = all.stream()
                .flatMap(membership -> database.in(membership.companyId(), Vitals::load).stream())
                .toList();
        return database.shared(tx -> new Vitals(
                release(),
                tx.query("select current_setting('server_version')")
                        .mapTo(String.class)
                        .one(),
                tx.query("select pg_database_size(current_database())")
                        .mapTo(Long.class)
                        .one(),
                database.isDiskFull(),
                tx.query("""
                                select count(*) filter (where waits) as due, count(*) filter (where failures > 0) as failing,
                                       coalesce(extract(epoch from cast(:now as timestamptz) - min(due_at) filter (where waits)), 0)::bigint as oldest_seconds
                                from (select *, due_at <= :now and lease is null as waits from job) as jobs""").mapTo(Jobs.class).one(),
                new Memory(activities.memoryBudget(), activities.memoryTaken()),
                limitsMet,
                broker.all().stream().map(Plugin::label).toList(),
                broker.problems(),
                loads));
    }

    private static Optional<Load> load(Tx tx) {
        return tx.query("""
                        select code, name, waiting.*, syncs.*,
                               (select coalesce(sum(record_count), 0) from data_table where company_id = :company) as records,
                               (select count(*) from held where company_id = :company and source_id > 0 and listed) as held,
                               (select count(*) from push where company_id = :company and state = 'waiting') as deliveries_waiting,
                               (select count(*) from push_target where company_id = :company and problem is not null and not paused) as targets_failing,
                               (select count(*) from document_delivery where company_id = :company and state = 'pending') as documents_pending,
                               (select count(*) from document where company_id = :company and state = 'unrouted') as documents_unrouted,
                               (select count(*) from document where company_id = :company and state = 'held') as documents_held
                        from company, (
                            select count(*) as backlog,
                                   coalesce(extract(epoch from cast(:now as timestamptz) - min(received_at)), 0)::bigint as oldest_waiting_seconds
                            from inbox_message where company_id = :company and processed_at is null) as waiting, (
                    select count(*) filter (where trouble = 'unreachable') as syncs_unreachable,
                           count(*) filter (where trouble <> 'unreachable') as syncs_stopped,
                           greatest(0, extract(epoch from cast(:now as timestamptz) - min(polled_at)))::bigint as oldest_sync_seconds
                    from sync where company_id = :company and spec ->> 'paused' = 'false') as syncs
                        where id = :company""").mapTo(Load.class).findOne();
    }
}
