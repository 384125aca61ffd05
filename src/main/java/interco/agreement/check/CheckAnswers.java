package interco.agreement.check;

import static java.util.Objects.requireNonNullElse;

import interco.agreement.compare.Copies;
import interco.agreement.compare.TableComparison;
import interco.answer.Answerer;
import interco.base.Refusal;
import interco.broker.AgreementCalls;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.apply.Intake;
import interco.intake.held.Held;
import interco.party.Party;
import interco.subscribe.Subscription;
import interco.sync.state.Comparison;
import interco.sync.state.Sync;
import interco.sync.state.SyncStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A subscriber's answers to a publisher that checks it. */
public final class CheckAnswers {
    /** Being checked has the company check its own subscribers, unless it has begun that so lately. So a ring comes to rest. */
    private static final Duration FRESH = Duration.ofMinutes(10);

    private final Database database;
    private final Broker broker;
    private final Intake intake;

    public CheckAnswers(Database database, Broker broker, Intake intake) {
        this.database = database;
        this.broker = broker;
        this.intake = intake;
    }

    public void register(Answerer answerer) {
        answerer.add(
                Protocol.GET_TABLE_STATUS,
                (publisher, asked) -> database.in(publisher.companyId(), tx -> status(tx, publisher, asked)));
        answerer.add(Protocol.COMPARE_RECORDS, this::compare);
        answerer.add(
                Protocol.REMIND_SUBSCRIBER,
                (publisher, asked) -> database.in(publisher.companyId(), tx -> {
                    Reminder.receive(tx, subscription(tx, publisher, asked.topic()), asked.table());
                    return new Protocol.Nothing();
                }));
    }

    private static Subscription subscription(Tx tx, Party publisher, String topic) {
        return Subscription.to(tx, publisher, topic)
                .orElseThrow(
                        () -> new CallFailure(CallFailure.Kind.NOT_OFFERED, "It no longer subscribes to the topic."));
    }

    private AgreementCalls.Answer compare(Party publisher, AgreementCalls.Question question) {
        try {
            return database.snapshot(
                    publisher.companyId(),
                    tx -> new Copies(tx, broker, intake, subscription(tx, publisher, question.topic()), question)
                            .compare());
        } catch (Refusal refusal) {
            // The refusal may name this company's own set-up.
            throw new CallFailure(CallFailure.Kind.INVALID, "It can't read or process the topic's records.", refusal);
        }
    }

    private static AgreementCalls.TableStatus status(Tx tx, Party publisher, AgreementCalls.TableName asked) {
        Subscription subscription = subscription(tx, publisher, asked.topic());
        boolean taken = Copies.takes(subscription, asked.table());
        return subscription
                .mapping()
                .of(asked.table())
                .flatMap(map -> Catalog.of(tx).find(map.tableId()))
                .map(table -> new AgreementCalls.TableStatus(
                        taken,
                        pace(subscription),
                        Records.countLocal(tx, table),
                        erp(tx, table),
                        onward(tx, publisher, table)))
                .orElseGet(() -> new AgreementCalls.TableStatus(taken, pace(subscription), 0, null, null));
    }

    private static AgreementCalls.Pace pace(Subscription subscription) {
        Duration every = subscription.pull().every();
        if (subscription.isPaused()) {
            return AgreementCalls.Pace.PAUSED;
        }
        if (subscription.callFailure() != null || subscription.processProblem() != null) {
            return AgreementCalls.Pace.STOPPED;
        }
        if (every == null) {
            return subscription.pull().notified() ? AgreementCalls.Pace.PROMPT : AgreementCalls.Pace.MANUAL;
        }
        return every.compareTo(TableComparison.FLIGHT) < 0 ? AgreementCalls.Pace.PROMPT : AgreementCalls.Pace.SCHEDULED;
    }

    private static AgreementCalls.@Nullable Erp erp(Tx tx, Table table) {
        List<Sync> syncs = Sync.on(tx, table).stream()
                .filter(sync -> sync.direction().writes())
                .toList();
        if (syncs.isEmpty()) {
            return null;
        }
        List<Comparison> compared = syncs.stream()
                .flatMap(sync -> Stream.ofNullable(sync.compared()))
                .toList();
        return new AgreementCalls.Erp(
                compared.size() < syncs.size()
                        ? null
                        : Collections.min(
                                compared.stream().map(Comparison::checkedAt).toList()),
                compared.stream().mapToLong(Comparison::missing).sum(),
                compared.stream().mapToLong(Comparison::extra).sum(),
                compared.stream().mapToLong(Comparison::different).sum(),
                syncs.stream().mapToLong(sync -> Held.count(tx, sync.id())).sum(),
                syncs.stream()
                        .anyMatch(sync ->
                                (sync.isPaused() || sync.trouble() != null) && SyncStatus.hasLeftovers(tx, sync)));
    }

    private static AgreementCalls.@Nullable Onward onward(Tx tx, Party publisher, Table table) {
        Matrix own = new Matrix(Matrix.of(tx).taken().stream()
                .filter(cell ->
                        cell.table().equals(table.code()) && !cell.party().equals(publisher.code()))
                .toList());
        if (own.cells().isEmpty()) {
            return null;
        }
        Schedule schedule = Schedule.of(tx);
        if (!schedule.isAsked()
                && !requireNonNullElse(schedule.startedAt(), Instant.EPOCH)
                        .plus(FRESH)
                        .isAfter(tx.now())) {
            Schedule.ask(tx);
        }
        return new AgreementCalls.Onward(
                own.cells().stream()
                        .flatMap(cell -> Stream.ofNullable(cell.result().checkedAt()))
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                own.count(Result.State.AGREES),
                own.count(Result.State.DIFFERS),
                own.count(Result.State.UNKNOWN));
    }
}
