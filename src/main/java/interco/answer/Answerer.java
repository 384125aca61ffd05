package interco.answer;

import interco.access.Companies;
import interco.base.Text;
import interco.broker.Answering;
import interco.broker.CallFailure;
import interco.broker.Envelope;
import interco.broker.Protocol;
import interco.broker.spi.Transfer;
import interco.db.Database;
import interco.db.Tx;
import interco.document.Arrivals;
import interco.limit.Activity;
import interco.limit.Busy;
import interco.party.Calls;
import interco.party.Credentials;
import interco.party.LinkAnswers;
import interco.party.Party;
import interco.publish.PublisherAnswers;
import interco.request.RequestAnswers;
import interco.request.RequestSender;
import interco.subscribe.Overrides;
import interco.subscribe.SubscriberAnswers;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers parties' calls, each as the company that it is addressed to. */
public final class Answerer implements Answering {
    private static final Logger LOG = LoggerFactory.getLogger(Answerer.class);

    private record Arrival(int company, String transfer, String link) {}

    private interface Answer<Q, R> {
        R to(Tx tx, Party caller, Q request);
    }

    private final Database database;
    private final Companies companies;
    private final Map<String, BiFunction<Arrival, byte[], Object>> operations = new HashMap<>();

    public Answerer(
            Database database,
            Companies companies,
            LinkAnswers links,
            PublisherAnswers publisher,
            SubscriberAnswers subscriber) {
        this.database = database;
        this.companies = companies;
        Protocol.Nothing done = new Protocol.Nothing();
        on(
                Protocol.LINK,
                (arrival, request) -> links.answer(
                        database.in(arrival.company, Companies::current), arrival.transfer, arrival.link, request));
        on(
                Protocol.REQUEST_NEW_MESSAGES,
                (arrival, request) -> publisher.newMessages(arrival.company, tx -> caller(tx, arrival), request));
        forParty(Protocol.FIND_TOPICS, (tx, caller, request) -> publisher.topics(tx, caller));
        forParty(Protocol.GET_TOPIC_TABLES, (tx, caller, request) -> publisher.tables(tx, caller, request.topic()));
        forParty(Protocol.DELIVER_DOCUMENTS, Arrivals::take);
        forParty(Protocol.READ_RECORDS, publisher::read);
        forParty(Protocol.GET_RECORD_STATUS, subscriber::recordStatus);
        forParty(Protocol.SUBMIT_REQUESTS, RequestAnswers::answer);
        forParty(Protocol.NOTIFY_REQUESTER, RequestSender::notified);
        forParty(Protocol.COUNT_OVERRIDES, Overrides::count);
        forParty(
                Protocol.FIND_PARTIES,
                (tx, caller, request) -> new Protocol.Names(Party.all(tx).stream()
                        .filter(party -> party.id() == caller.id() || (party.visible() && party.linked()))
                        .map(party -> new Protocol.Name(party.code(), party.name()))
                        .toList()));
        forParty(Protocol.REQUEST_FULL_LOAD, (tx, caller, request) -> {
            publisher.requestLoad(tx, caller, request);
            return done;
        });
        forParty(Protocol.REGISTER_CONSUMED_MESSAGES, (tx, caller, request) -> {
            publisher.registerConsumed(tx, caller, request);
            return done;
        });
        forParty(Protocol.NOTIFY_SUBSCRIBER, (tx, caller, request) -> {
            subscriber.notified(tx, caller, request);
            return done;
        });
    }

    private <Q, R> void on(Protocol.Operation<Q, R> operation, BiFunction<Arrival, Q, R> answer) {
        operations.put(operation.name(), (arrival, body) -> answer.apply(arrival, request(body, operation.request())));
    }

    private static Party caller(Tx tx, Arrival arrival) {
        return Calls.from(tx, arrival.transfer, arrival.link);
    }

    /** What can't be read is the caller's fault here, and no reason for it to try again. */
    private static <Q> Q request(byte[] body, Class<Q> type) {
        try {
            return Envelope.open(body, type);
        } catch (CallFailure failure) {
            throw failure.kind() == CallFailure.Kind.UNSUPPORTED
                    ? failure
                    : new CallFailure(CallFailure.Kind.INVALID, failure.detail(), failure);
        }
    }

    private <Q, R> void forParty(Protocol.Operation<Q, R> operation, Answer<Q, R> answer) {
        on(
                operation,
                (arrival, request) -> database.in(arrival.company, tx -> answer.to(tx, caller(tx, arrival), request)));
    }

    /** Adds an operation that opens its own transactions. */
    public <Q, R> void add(Protocol.Operation<Q, R> operation, BiFunction<Party, Q, R> answer) {
        on(
                operation,
                (arrival, request) -> answer.apply(database.in(arrival.company, tx -> caller(tx, arrival)), request));
    }

    @Override
    public boolean knows(int company, String transfer, String link) {
        return database.in(company, tx -> Credentials.calling(tx, transfer, link))
                .isPresent();
    }

    /** A call that has come by HTTP or loopback is part of an activity already, whose own caller is told if that can't go on. */
    @Override
    public byte[] answer(String transfer, Transfer.Call call) {
        if (Activity.current().isPresent()) {
            return reply(transfer, call);
        }
        try (Activity activity = database.activities().request(false, () -> false)) {
            return reply(transfer, call);
        } catch (Busy busy) {
            return Envelope.ofFailure(new CallFailure(CallFailure.Kind.UNREACHABLE, "The other side is busy."));
        }
    }

    private byte[] reply(String transfer, Transfer.Call call) {
        try {
            BiFunction<Arrival, byte[], Object> operation = operations.get(call.operation());
            if (operation == null) {
                throw new CallFailure(
                        CallFailure.Kind.UNSUPPORTED,
                        "The operation %s is not supported.".formatted(Text.quote(call.operation())));
            }
            int company = companies.idOf(call.company()).orElseThrow(Calls::notLinked);
            Activity.callOn(company);
            Activity.unpacks(4L * call.body().length);
            return Envelope.of(operation.apply(new Arrival(company, transfer, call.link()), call.body()));
        } catch (CallFailure failure) {
            return Envelope.ofFailure(failure);
        } catch (Busy busy) {
            throw busy;
        } catch (RuntimeException e) {
            // The cause may name this company's data, so the caller is not told it.
            if (!Database.isUnavailable(e)) {
                LOG.error("A party's call of {} failed.", call.operation(), e);
            }
            return Envelope.ofFailure(
                    new CallFailure(CallFailure.Kind.UNREACHABLE, "The other side failed to answer."));
        }
    }
}
