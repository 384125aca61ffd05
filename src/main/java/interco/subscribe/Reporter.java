package interco.subscribe;

import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.party.Calls;
import interco.party.Party;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/** The worker that registers with the publisher what was consumed, or that a subscription has ended. */
public final class Reporter {
    private static final String KIND = "report";

    private record Report(Party party, Protocol.Consumption consumption) {}

    private final Database database;
    private final Calls calls;

    public Reporter(Database database, Calls calls) {
        this.database = database;
        this.calls = calls;
    }

    public void register(Workers workers) {
        workers.handle(KIND, this::step);
    }

    static Job job(long subscription) {
        return new Job(KIND, subscription);
    }

    static void sayFarewell(Tx tx, Subscription subscription) {
        tx.update(
                        "insert into subscription_farewell (company_id, id, party_id, topic, uid) values (:company, :id, :partyId, :topic, :uid)")
                .bindMethods(subscription)
                .execute();
        job(subscription.id()).request(tx);
    }

    private Next step(int company, long id) {
        Report report = database.in(
                        company,
                        tx -> Subscription.byId(tx, id)
                                .map(one -> new Report(
                                        one.party(tx),
                                        new Protocol.Consumption(
                                                one.topic(),
                                                one.uid(),
                                                one.received(),
                                                one.processed(),
                                                Held.count(tx, id),
                                                false,
                                                Optional.of(SubscriptionErasure.keptCopies(one))
                                                        .filter(kept -> kept > 0)
                                                        .orElse(null))))
                                .or(() -> farewell(tx, id)))
                .orElse(null);
        if (report == null) {
            return Next.DONE;
        }
        Optional<Duration> quiet = report.party.quietFor(database.now());
        if (quiet.isPresent()) {
            return Next.in(quiet.get());
        }
        try {
            calls.to(report.party, Protocol.REGISTER_CONSUMED_MESSAGES, report.consumption);
        } catch (CallFailure failure) {
            if (failure.kind() == CallFailure.Kind.UNREACHABLE) {
                return Next.RETRY;
            }
        }
        if (report.consumption.ended()) {
            database.run(
                    company,
                    tx -> tx.update("delete from subscription_farewell where company_id = :company and id = :id")
                            .bind("id", id)
                            .execute());
        }
        return Next.DONE;
    }

    private static Optional<Report> farewell(Tx tx, long id) {
        record Farewell(long partyId, String topic, UUID uid) {}
        return tx.query(
                        "select party_id, topic, uid from subscription_farewell where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(Farewell.class)
                .findOne()
                .flatMap(farewell -> Party.byId(tx, farewell.partyId)
                        .map(party -> new Report(
                                party, new Protocol.Consumption(farewell.topic, farewell.uid, 0, 0, 0, true, null))));
    }
}
