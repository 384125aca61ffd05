package interco.subscribe;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.Offer;
import interco.intake.held.SuppliedOffer;
import interco.intake.mapping.Mapper;
import interco.party.Party;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The subscriber's answers to a publisher. They are reason codes, never its own data. */
public final class SubscriberAnswers {
    /** Tells, as a reason code, how far a record has got into the company's outside systems. */
    public interface Onward {
        @Nullable
        String of(Tx tx, Table table, DataRecord record);
    }

    private final Broker broker;
    private final Onward onward;

    public SubscriberAnswers(Broker broker, Onward onward) {
        this.onward = onward;
        this.broker = broker;
    }

    public void notified(Tx tx, Party publisher, Protocol.Notification notification) {
        tx.query("""
    update subscription
    set announced = :number,
        call_failure = case when :withdrawn then 'not-offered' else nullif(call_failure, 'not-offered') end,
        call_problem = case when :withdrawn then 'The party no longer offers this company the topic.'
                            when call_failure <> 'not-offered' then call_problem end
    where company_id = :company and party_id = :party and topic = :topic
    returning id""")
                .bindMethods(notification)
                .bind("party", publisher.id())
                .mapTo(Long.class)
                .forEach(id -> Fetcher.job(id).request(tx));
    }

    public Protocol.StatusReply recordStatus(Tx tx, Party publisher, Protocol.StatusRequest request) {
        Entry entry = only(tx, request);
        Optional<Offer> offer = Subscription.to(tx, publisher, request.topic())
                .flatMap(one -> new Mapper(tx, one.id(), 0, one.mapping(), one.shape()).offer(entry));
        Protocol.RecordStatus status = offer.map(found -> status(tx, found)).orElse(Protocol.RecordStatus.NOT_TAKEN);
        if (status != Protocol.RecordStatus.CURRENT) {
            return new Protocol.StatusReply(status, null);
        }
        Table table = Catalog.of(tx).find(offer.orElseThrow().tableId()).orElseThrow();
        UUID origin = offer.orElseThrow().origin();
        return new Protocol.StatusReply(
                status,
                onward.of(
                        tx,
                        table,
                        requireNonNull(
                                Records.byOrigins(tx, table, List.of(origin)).get(origin))));
    }

    private Entry only(Tx tx, Protocol.StatusRequest request) {
        try {
            return broker.deserialize(tx, request.serialization(), request.body()).stream()
                    .findFirst()
                    .orElseThrow(() -> new CallFailure(CallFailure.Kind.INVALID, "The body must hold an entry."));
        } catch (Refusal refusal) {
            throw new CallFailure(CallFailure.Kind.INVALID, refusal.detail(), refusal);
        }
    }

    private static Protocol.RecordStatus status(Tx tx, Offer given) {
        if (!(given instanceof SuppliedOffer offer)) {
            return Protocol.RecordStatus.FILTERED_BY_SUBSCRIBER;
        }
        Held held = Held.byOrigins(tx, offer.tableId(), List.of(offer.origin())).stream()
                .filter(row -> row.offer().source() == offer.source())
                .findFirst()
                .orElse(null);
        if (held != null) {
            return !offer.values().equals(held.offer().values())
                    ? Protocol.RecordStatus.NOT_FETCHED
                    : codeOf(held.reason());
        }
        Table table = Catalog.of(tx).find(offer.tableId()).orElseThrow();
        DataRecord record =
                Records.byOrigins(tx, table, List.of(offer.origin())).get(offer.origin());
        boolean current = record != null
                && record.isActive()
                && Objects.equals(record.source(), offer.source())
                && offer.agreesWith(table, record, requireNonNull(Source.all(tx).get(offer.source())));
        return current ? Protocol.RecordStatus.CURRENT : Protocol.RecordStatus.NOT_FETCHED;
    }

    public static Protocol.RecordStatus codeOf(Hold.Reason reason) {
        return switch (reason) {
            case INVALID, REJECTED, DRIFT, CONFLICT, PROPOSED, DECLINED -> Protocol.RecordStatus.HELD_INVALID;
            case MISSING_REFERENCE -> Protocol.RecordStatus.HELD_MISSING_REFERENCE;
            case MATCH -> Protocol.RecordStatus.HELD_MATCH;
            case AMBIGUOUS -> Protocol.RecordStatus.HELD_AMBIGUOUS;
            case OTHER_SOURCE -> Protocol.RecordStatus.HELD_OTHER_SOURCE;
            case STANDBY, ECHO -> Protocol.RecordStatus.SUPPLIED_BY_ANOTHER;
            case IGNORED -> Protocol.RecordStatus.IGNORED;
        };
    }
}
