package interco.agreement.check;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Expected;
import interco.broker.AgreementCalls;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Database;
import interco.party.Calls;
import interco.party.Party;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Checks a company's subscribers: now, in the background, and on its schedule. */
public final class Checks {
    /** A schedule finds new subscribers this soon. */
    private static final Duration LONGEST_WAIT = Duration.ofHours(1);

    private final Database database;
    private final Broker broker;
    private final Calls calls;

    public Checks(Database database, Broker broker, Calls calls) {
        this.database = database;
        this.broker = broker;
        this.calls = calls;
    }

    public void register(Workers workers) {
        workers.handle(Schedule.JOB.kind(), (company, unused) -> step(company));
    }

    /** Returns once all have been asked. */
    public void checkNow(Actor actor) {
        actor.require(Permission.OPERATE);
        checkAll(actor.companyId());
    }

    public void checkSoon(Actor actor) {
        actor.require(Permission.OPERATE);
        database.run(actor.companyId(), Schedule::ask);
    }

    public Schedule schedule(Actor actor, Schedule.Spec spec, Expected expected) {
        actor.require(Permission.PUBLISH);
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            Schedule.Spec before = Schedule.of(tx).spec();
            expected.check(before);
            Schedule.put(tx, spec);
            Schedule after = Schedule.of(tx);
            Audit.change(tx, actor.caller(), "schedule", "Agreement", before, after.spec());
            return after;
        });
    }

    /** Asks the subscriber's stewards to look at the table. */
    public void remind(Actor actor, String party, String topic, String table) {
        actor.require(Permission.OPERATE);
        Cell cell = database.in(actor.companyId(), Matrix::of).get(party, topic, table);
        try {
            calls.to(
                    database.in(actor.companyId(), tx -> Party.get(tx, party)),
                    Protocol.REMIND_SUBSCRIBER,
                    new AgreementCalls.TableName(topic, table));
        } catch (CallFailure failure) {
            throw failure.refusal();
        }
        database.run(actor.companyId(), tx -> {
            Results.noteReminder(tx, cell);
            Audit.record(tx, actor.caller(), "Reminded a subscriber", cell.title());
        });
    }

    private void checkAll(int company) {
        Schedule schedule = database.in(company, Schedule::begin);
        new Check(database, broker, calls, company)
                .run(database.in(company, Matrix::possible).cells());
        database.run(company, schedule::end);
    }

    private Next step(int company) {
        Schedule schedule = database.in(company, Schedule::of);
        if (schedule.isAsked()) {
            checkAll(company);
            return Next.AGAIN;
        }
        Instant now = database.now();
        List<Cell> cells = database.in(company, Matrix::of).cells();
        List<Cell> due = cells.stream()
                .filter(cell -> schedule.nextFor(cell)
                        .filter(next -> !next.isAfter(now))
                        .isPresent())
                .toList();
        if (!due.isEmpty()) {
            new Check(database, broker, calls, company).run(due);
            return Next.AGAIN;
        }
        return Stream.concat(
                        cells.stream()
                                .flatMap(cell -> schedule.nextFor(cell).stream())
                                .map(next -> Duration.between(now, next)),
                        Stream.ofNullable(schedule.every()).map(every -> LONGEST_WAIT))
                .min(Comparator.naturalOrder())
                .map(Next::in)
                .orElse(Next.DONE);
    }
}
