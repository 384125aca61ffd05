package interco.request;

import interco.base.Text;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.data.proposal.Proposal;
import interco.data.record.Records;
import interco.db.Database;
import interco.db.Tx;
import interco.party.Calls;
import interco.party.Party;
import interco.subscribe.Subscription;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The worker that takes a subscription's open requests to its publisher, and brings their outcomes back. */
public final class RequestSender {
    static final int AT_ONCE = 20;

    /** A publisher that can call tells of an outcome at once. */
    private static final Duration ASK_AGAIN = Duration.ofMinutes(1);

    private final Database database;
    private final Calls calls;

    public RequestSender(Database database, Calls calls) {
        this.database = database;
        this.calls = calls;
    }

    public void register(Workers workers) {
        workers.handle(Request.JOB, this::step);
        workers.handle(Proposal.TELL_REQUESTER, this::tell);
    }

    /** The answer to a publisher's {@link #tell}. */
    public static Protocol.Nothing notified(Tx tx, Party party, Protocol.Nothing nothing) {
        Subscription.all(tx).stream()
                .filter(one -> one.partyId() == party.id())
                .forEach(one -> new Job(Request.JOB, one.id()).request(tx));
        return nothing;
    }

    private Next tell(int company, long partyId) {
        try {
            database.in(company, tx -> Party.byId(tx, partyId))
                    .filter(party -> party.linked() && party.canBeCalled())
                    .ifPresent(party -> calls.to(party, Protocol.NOTIFY_REQUESTER, new Protocol.Nothing()));
            return Next.DONE;
        } catch (CallFailure failure) {
            // It asks by itself within a minute.
            return Next.DONE;
        }
    }

    private Next step(int company, long id) {
        Subscription subscription =
                database.in(company, tx -> Subscription.byId(tx, id)).orElse(null);
        boolean waiting = false;
        for (List<Request> part = open(company, id, Records.FIRST_ID);
                !part.isEmpty();
                part = open(company, id, part.get(part.size() - 1).id())) {
            List<Request> requests = part;
            try {
                Map<UUID, Protocol.RequestOutcome> outcomes = outcomes(company, subscription, requests);
                database.run(
                        company,
                        tx -> requests.forEach(request -> Optional.ofNullable(outcomes.get(request.id()))
                                .ifPresent(outcome -> request.become(
                                        tx,
                                        outcome.state(),
                                        outcome.comment() == null ? null : Text.shortened(outcome.comment(), 1000)))));
                waiting = true;
            } catch (CallFailure failure) {
                database.run(
                        company,
                        tx -> requests.stream()
                                .filter(request -> request.state() == Protocol.RequestState.SENDING)
                                .forEach(request -> request.become(tx, request.state(), failure.detail())));
                return Next.retryAfter(failure.pause());
            }
        }
        return waiting ? Next.in(ASK_AGAIN) : Next.DONE;
    }

    private List<Request> open(int company, long subscription, UUID after) {
        return database.in(
                company,
                tx -> tx.query("""
                select * from request where company_id = :company and subscription_id = :id and state in ('sending', 'pending') and id > :after
                order by id limit :limit""")
                        .bind("id", subscription)
                        .bind("after", after)
                        .bind("limit", AT_ONCE)
                        .mapTo(Request.class)
                        .list());
    }

    private Map<UUID, Protocol.RequestOutcome> outcomes(
            int company, @Nullable Subscription subscription, List<Request> requests) {
        if (subscription == null) {
            return all(
                    requests,
                    Protocol.RequestState.CANCELLED,
                    "The subscription has ended, so the outcome is not known.");
        }
        Party party = database.in(company, subscription::party);
        try {
            return calls
                    .to(
                            party,
                            Protocol.SUBMIT_REQUESTS,
                            new Protocol.ChangeRequests(
                                    subscription.topic(),
                                    requests.stream()
                                            .map(one -> new Protocol.ChangeRequest(
                                                    one.id(),
                                                    one.ask().table(),
                                                    one.ask().record(),
                                                    one.ask().values(),
                                                    one.author(),
                                                    one.reason(),
                                                    one.ask().hops(),
                                                    one.cancelling()))
                                            .toList()))
                    .outcomes()
                    .stream()
                    .collect(
                            Collectors.toMap(Protocol.RequestOutcome::id, outcome -> outcome, (first, again) -> first));
        } catch (CallFailure failure) {
            if (failure.kind() == CallFailure.Kind.UNSUPPORTED) {
                return all(
                        requests,
                        Protocol.RequestState.REJECTED,
                        "%s runs a release that is too old for requests. Ask its people directly, or have it upgraded."
                                .formatted(party.name()));
            }
            throw failure;
        }
    }

    private static Map<UUID, Protocol.RequestOutcome> all(
            List<Request> requests, Protocol.RequestState state, String comment) {
        return requests.stream()
                .collect(Collectors.toMap(
                        Request::id, request -> new Protocol.RequestOutcome(request.id(), state, comment)));
    }
}
