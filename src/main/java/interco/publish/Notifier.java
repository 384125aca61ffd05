package interco.publish;

import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.db.Database;
import interco.db.Tx;
import interco.party.Calls;
import interco.party.Party;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The worker that rings a subscriber's bell. A notification that is lost costs only time, so it is tried once. Within the
 * environment it is tried until it arrives, so that subscriptions there need hardly ever ask.
 */
public final class Notifier {
    private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);
    private static final String KIND = "notify";

    private record Bell(Party party, Protocol.Notification notification) {
        static Bell of(Party party, Topic topic, long latest) {
            return new Bell(
                    party,
                    new Protocol.Notification(
                            topic.code(), latest, !topic.terms().offeredTo(party)));
        }
    }

    private final Database database;
    private final Calls calls;

    public Notifier(Database database, Calls calls) {
        this.database = database;
        this.calls = calls;
    }

    public void register(Workers workers) {
        workers.handle(KIND, this::step);
    }

    static Job job(Register.Subscriber row) {
        return new Job(KIND, row.id());
    }

    private Next step(int company, long id) {
        Bell bell = database.in(company, tx -> bell(tx, id)).orElse(null);
        if (bell == null) {
            return Next.DONE;
        }
        Optional<CallFailure.Kind> failure = ring(bell.party, bell.notification);
        if (failure.isPresent()) {
            return failure.get() == CallFailure.Kind.UNREACHABLE && !bell.party.isRemote() ? Next.RETRY : Next.DONE;
        }
        database.run(company, tx -> Register.notified(tx, id, bell.notification.number()));
        return Next.DONE;
    }

    private static Optional<Bell> bell(Tx tx, long id) {
        return Register.byId(tx, id)
                .flatMap(row -> Party.byId(tx, row.partyId())
                        .flatMap(
                                party -> Topic.ofSubscriber(tx, id).map(found -> Bell.of(party, found, row.latest()))));
    }

    /** Tells how it failed, if it did. */
    Optional<CallFailure.Kind> ring(Party party, Protocol.Notification notification) {
        if (party.quietFor(database.now()).isPresent()) {
            return Optional.of(CallFailure.Kind.UNREACHABLE);
        }
        try {
            calls.to(party, Protocol.NOTIFY_SUBSCRIBER, notification);
            return Optional.empty();
        } catch (CallFailure failure) {
            LOG.debug("A subscriber was not notified.", failure);
            return Optional.of(failure.kind());
        }
    }
}
