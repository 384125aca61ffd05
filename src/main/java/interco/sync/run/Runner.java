package interco.sync.run;

import interco.access.Companies;
import interco.access.Company;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.broker.spi.EntityShape;
import interco.broker.spi.RecordSystem;
import interco.connector.ConnectorSetup;
import interco.connector.Connectors;
import interco.connector.OpenConnector;
import interco.connector.Unreachable;
import interco.data.log.ChangeLog;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.write.Writer;
import interco.db.Database;
import interco.db.Tx;
import interco.files.FileRecords;
import interco.intake.held.Held;
import interco.intake.held.SyncedOffer;
import interco.limit.Busy;
import interco.sync.remote.Remote;
import interco.sync.remote.Stopped;
import interco.sync.state.Described;
import interco.sync.state.Sync;
import interco.sync.state.SyncMapping;
import interco.sync.state.SyncStatus;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** The job of each sync: whether there is anything to do, the run, and how it has ended. */
public final class Runner {
    /** A run that waits holds a thread, so a company or a connector with many slow syncs gets only so many. */
    private static final int AT_ONCE_FOR_COMPANY = 24;

    private static final int AT_ONCE_FOR_CONNECTOR = 4;
    private static final Duration SOON = Duration.ofSeconds(1);

    /** Not much more often, since a wrong password can lock an account. */
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

    private static final Duration DESCRIPTION_LASTS = Duration.ofMinutes(1);
    private static final Duration WATCH_AGAIN = Duration.ofDays(1);

    private record Start(
            Company company, ConnectorSetup connector, Sync sync, boolean retriesAll, long head, String design) {}

    private final Database database;
    private final Writer writer;
    private final Connectors connectors;
    private final FileRecords files;
    private final Bells bells;
    private final Map<List<Long>, Semaphore> room = new ConcurrentHashMap<>();

    public Runner(Database database, Writer writer, Connectors connectors, FileRecords files, Bells bells) {
        this.database = database;
        this.writer = writer;
        this.connectors = connectors;
        this.files = files;
        this.bells = bells;
    }

    public void register(Workers workers) {
        workers.handle(Sync.JOB, this::step);
    }

    private static String design(Table table) {
        return Ids.hash(Json.write(table.layout()));
    }

    /** Whether something has happened here that may release a held record. */
    private static boolean mayRelease(Tx tx, Sync sync) {
        Table table = sync.table(tx);
        List<Long> referred = Catalog.of(tx).referencesFrom(table).stream()
                .map(reference -> reference.to().id())
                .filter(id -> id != table.id())
                .toList();
        return sync.direction().reads()
                && Held.count(tx, sync.id()) > 0
                && (!design(table).equals(sync.retriedDesign())
                        || !ChangeLog.numbers(tx, referred, sync.retriedPosition(), Long.MAX_VALUE, 1)
                                .isEmpty());
    }

    private Next step(int company, long id) {
        Sync sync = database.in(company, tx -> Sync.byId(tx, id)).orElse(null);
        if (sync == null || sync.isPaused()) {
            return Next.DONE;
        }
        Instant now = database.now();
        if (sync.notBefore() != null && sync.notBefore().isAfter(now)) {
            return Next.in(Duration.between(now, sync.notBefore()));
        }
        Instant due = Collections.min(List.of(sync.nextPoll(), sync.nextFull()));
        Optional<Next> idle = database.in(company, tx -> {
            watch(tx, sync);
            boolean work = !due.isAfter(now)
                    || sync.progress() != null
                    || sync.trouble() == Sync.Trouble.UNREACHABLE
                    || SyncStatus.hasLeftovers(tx, sync)
                    || mayRelease(tx, sync)
                    || !Held.named(tx, id, SyncedOffer.DECIDED, 1).isEmpty();
            return !work
                    ? Optional.of(Next.in(Duration.between(now, due)))
                    : Order.mustWait(tx, sync, ChangeLog.head(tx)) ? Optional.of(Next.in(SOON)) : Optional.empty();
        });
        return idle.orElseGet(() -> inRoom(
                List.of((long) company),
                AT_ONCE_FOR_COMPANY,
                () -> inRoom(
                        List.of((long) company, sync.connectorId()), AT_ONCE_FOR_CONNECTOR, () -> run(company, id))));
    }

    private static void watch(Tx tx, Sync sync) {
        Table table = sync.table(tx);
        List<String> signals = new ArrayList<>(List.of(table.signal(), ConnectorSetup.signal(sync.connectorId())));
        Catalog.of(tx)
                .referencesFrom(table)
                .forEach(reference -> signals.add(reference.to().signal()));
        sync.job().watch(tx, signals);
    }

    private Next inRoom(List<Long> whose, int most, Supplier<Next> work) {
        Semaphore places = room.computeIfAbsent(whose, unseen -> new Semaphore(most));
        if (!places.tryAcquire()) {
            return Next.in(SOON);
        }
        try {
            return work.get();
        } finally {
            places.release();
        }
    }

    private Optional<Start> begin(Tx tx, long id) {
        tx.update("update sync set turn = turn + 1 where company_id = :company and id = :id")
                .bind("id", id)
                .execute();
        return Sync.byId(tx, id)
                .filter(sync -> !sync.isPaused())
                .map(sync -> new Start(
                        Companies.current(tx),
                        ConnectorSetup.byId(tx, sync.connectorId()),
                        sync,
                        sync.retriesAsked() > sync.retriesDone() || mayRelease(tx, sync),
                        ChangeLog.head(tx),
                        design(sync.table(tx))));
    }

    private Next run(int company, long id) {
        Start start = database.in(company, tx -> begin(tx, id)).orElse(null);
        if (start == null) {
            return Next.DONE;
        }
        Sync sync = start.sync;
        Turn turn = new Turn(database, writer, company, sync);
        Ending ending = new Ending(database, company, turn, sync);
        boolean full = !sync.nextFull().isAfter(ending.started);
        // What has stopped a run may have been found by its listing.
        boolean polls = full || sync.trouble() != null || !sync.nextPoll().isAfter(ending.started);
        try {
            try (OpenConnector connector = connectors.open(start.company, start.connector)) {
                Described described = full || sync.retriesAsked() > sync.retriesDone()
                        ? describe(sync, connector, turn)
                        : sync.described();
                SyncMapping mapping = new SyncMapping(
                        sync.spec(), described, database.in(company, sync::table), start.connector.name());
                Run run = new Run(
                        new Sides(
                                database,
                                company,
                                sync,
                                mapping,
                                Remote.of(database, start.company, files, sync, mapping, connector)),
                        turn,
                        connector::words,
                        full,
                        polls);
                ending.counts = () -> run.reconciler.counts;
                Remote.Listed listed = run.run(full || start.retriesAll);
                renewWatch(start, mapping, connector, turn);
                return ending.well(
                        listed,
                        full,
                        polls,
                        full || start.retriesAll ? start.head : sync.retriedPosition(),
                        full || start.retriesAll ? start.design : sync.retriedDesign());
            } catch (Unreachable e) {
                Duration pause = Duration.ofSeconds(1L << Math.min(sync.failures(), 10));
                return ending.badly(
                        Sync.Trouble.UNREACHABLE,
                        e.words(),
                        Collections.max(List.of(Collections.min(List.of(pause, LONGEST_PAUSE)), e.pause())));
            } catch (Stopped e) {
                return ending.badly(Sync.Trouble.STOPPED, e.why(), null);
            } catch (Refusal e) {
                return e.kind() == Refusal.Kind.UNAVAILABLE
                        ? ending.early(SOON)
                        : ending.badly(Sync.Trouble.SET_UP, e.detail(), LONGEST_PAUSE);
            } catch (Order.NotYet | Busy e) {
                return ending.early(SOON);
            }
        } catch (Turn.Over e) {
            return Next.AGAIN;
        }
    }

    /** A column may have been widened there, or an option added. */
    private Described describe(Sync sync, OpenConnector connector, Turn turn) {
        Described old = sync.described();
        if (connector.hasFiles()
                || (sync.retriesAsked() == sync.retriesDone()
                        && old.at().plus(DESCRIPTION_LASTS).isAfter(database.now()))) {
            return old;
        }
        EntityShape entity = connector
                .records(system -> system.describe(List.of(old.entity().name())))
                .stream()
                .findFirst()
                .orElseThrow(() -> Refusal.invalid(
                        "entity",
                        "%s is no longer there, or the connector's user may not see it."
                                .formatted(old.entity().label())));
        Described now = new Described(entity.withId(old.entity().id()), database.now(), old.version(), old.since());
        turn.store(tx -> turn.set(tx, "described = cast(:described as jsonb)")
                .bind("described", Json.write(now))
                .execute());
        return now;
    }

    /** Polling goes on beside it, so a system that can't or won't ring is only asked again the next day. */
    private void renewWatch(Start start, SyncMapping mapping, OpenConnector connector, Turn turn) {
        Sync sync = start.sync;
        Optional<String> url = bells.url(start.company, sync);
        if (url.isEmpty()
                || connector.hasFiles()
                || !mapping.direction.reads()
                || (sync.watchRenewAt() != null && sync.watchRenewAt().isAfter(database.now()))) {
            return;
        }
        Optional<RecordSystem.Watch> watch;
        try {
            watch = connector.records(system -> system.watch(
                    mapping.entity,
                    url.get(),
                    bells.secret(start.company.id(), sync),
                    sync.watchId() == null ? null : new RecordSystem.Watch(sync.watchId(), database.now())));
        } catch (Unreachable e) {
            watch = Optional.empty();
        }
        String id = watch.map(RecordSystem.Watch::id).orElse(null);
        Duration lasts = watch.map(
                        one -> Duration.between(database.now(), one.expiresAt()).dividedBy(2))
                .orElse(WATCH_AGAIN);
        turn.store(tx -> turn.set(tx, "watch_id = :watch, watch_renew_at = :at")
                .bind("watch", id)
                .bind("at", tx.now().plus(lasts))
                .execute());
    }
}
