package interco.publish;

import static java.util.Objects.requireNonNullElse;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.broker.Broker;
import interco.broker.Packing;
import interco.broker.Protocol;
import interco.broker.Shape;
import interco.broker.spi.Entry;
import interco.db.Tx;
import interco.limit.Activity;
import interco.party.Party;
import interco.work.Housekeeping;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A topic's stored messages. */
public final class TopicMessages {
    static final int MOST_CHANGES = 1000;
    private static final int MOST_BYTES = 1024 * 1024;
    private static final int MOST_PER_REPLY = 100;
    private static final int REPLY_BYTES = 4 * MOST_BYTES;

    /** A message without its body. Its parties are null where it is for all. */
    public record Summary(
            long number,
            Instant createdAt,
            int changes,
            boolean load,
            @Nullable List<String> parties) {}

    /** What a message is besides its changes. */
    record Marks(
            @Nullable List<Long> audience,
            boolean ofLoad,
            boolean opensLoad,
            boolean closesLoad,
            @Nullable Shape shape) {}

    private TopicMessages() {}

    /** Stores entries as the messages after a number, as few as the limits allow, and returns the last one's. */
    static long append(Tx tx, Broker broker, Topic topic, long after, List<Entry> entries, Marks marks) {
        byte[] body = entries.size() > MOST_CHANGES ? null : broker.serialize(tx, topic.serialization(), entries);
        if (body == null || (body.length > MOST_BYTES && entries.size() > 1)) {
            int cut = body == null ? MOST_CHANGES : entries.size() / 2;
            long middle = append(
                    tx,
                    broker,
                    topic,
                    after,
                    entries.subList(0, cut),
                    new Marks(marks.audience, marks.ofLoad, marks.opensLoad, false, marks.shape));
            return append(
                    tx,
                    broker,
                    topic,
                    middle,
                    entries.subList(cut, entries.size()),
                    new Marks(marks.audience, marks.ofLoad, false, marks.closesLoad, null));
        }
        byte[] stored = Packing.pack(body);
        tx.update("""
                insert into topic_message (company_id, topic_id, number, id, created_at, audience, of_load, opens_load,
                                           closes_load, shape, changes, serialization, bytes, gzip, body, log_position)
                        values (:company, :topic, :number, gen_random_uuid(), :now, nullif(:audience, '{}'), :ofLoad,
                        :opensLoad, :closesLoad, cast(:shape as jsonb), :changes, :serialization, :bytes, :gzip, :body, :position)""")
                .bind("position", topic.logPosition())
                .bind("topic", topic.id())
                .bind("number", after + 1)
                .bindArray("audience", Long.class, requireNonNullElse(marks.audience, List.of()))
                .bind("ofLoad", marks.ofLoad)
                .bind("opensLoad", marks.opensLoad)
                .bind("closesLoad", marks.closesLoad)
                .bind("shape", marks.shape == null ? null : Json.write(marks.shape))
                .bind("changes", entries.size())
                .bind("serialization", topic.serialization())
                .bind("bytes", body.length)
                .bind("gzip", stored.length < body.length)
                .bind("body", stored)
                .execute();
        return after + 1;
    }

    static Optional<Protocol.Cursor> cursor(Tx tx, Topic topic, long number) {
        return tx.query(
                        "select number, id from topic_message where company_id = :company and topic_id = :topic and number = :number")
                .bind("topic", topic.id())
                .bind("number", number)
                .mapTo(Protocol.Cursor.class)
                .findOne();
    }

    /** The first of a party's messages after a number, up to the topic's last, as many as suit one reply. */
    static Protocol.Messages next(Tx tx, Topic topic, Party party, long after) {
        List<Protocol.Message> messages = tx.query("""
                select * from (
                    select *, sum(bytes) over (order by number) - bytes as bytes_before
                    from topic_message
                    where company_id = :company and topic_id = :topic and number > :after and number <= :last
                      and (audience is null or :party = any (audience))
                    order by number limit :limit) as next
                where bytes_before < :bytes order by number""")
                .bind("topic", topic.id())
                .bind("after", after)
                .bind("last", topic.lastNumber())
                .bind("party", party.id())
                .bind("limit", MOST_PER_REPLY)
                .bind("bytes", REPLY_BYTES)
                .mapTo(Protocol.Message.class)
                .list();
        Activity.unpacks(4 * messages.stream().mapToLong(Packing::plainLength).sum());

        Protocol.Message last = messages.isEmpty() ? null : messages.get(messages.size() - 1);
        boolean full = messages.size() == MOST_PER_REPLY
                || messages.stream().mapToLong(Packing::plainLength).sum() >= REPLY_BYTES;
        return last != null && (full || last.number() == topic.lastNumber())
                ? new Protocol.Messages(
                        false,
                        messages,
                        new Protocol.Cursor(last.number(), last.id()),
                        last.number() < topic.lastNumber())
                : new Protocol.Messages(
                        false, messages, cursor(tx, topic, topic.lastNumber()).orElse(null), false);
    }

    /** Old messages go whether they were consumed or not: whoever missed them gets a load. The newest of them stays, since a subscriber's cursor may stand on it. */
    public static boolean prune(Tx tx, Instant before) {
        return Topic.all(tx).stream()
                        .mapToInt(topic -> tx.update("""
                delete from topic_message where company_id = :company and topic_id = :topic and number < (
                    select max(number) from (
                        select number, created_at from topic_message where company_id = :company and topic_id = :topic
                        order by number limit :limit) as oldest
                    where created_at < :before)""")
                                .bind("topic", topic.id())
                                .bind("before", before)
                                .bind("limit", Housekeeping.AT_ONCE)
                                .execute())
                        .sum()
                > 0;
    }

    public static Slice<Summary> list(Tx tx, Topic topic, Slice.Request page, boolean newestFirst) {
        return page.cut(
                tx.planEach()
                        .query("""
                                select number, created_at, changes, of_load as load,
                       case when audience is not null then array(
                           select code from party where company_id = :company and id = any (audience) order by code) end as parties
                from topic_message
                where company_id = :company and topic_id = :topic
                  and case when :newestFirst then number < :after else number > :after end
                order by case when :newestFirst then number end desc, case when not :newestFirst then number end limit :limit""")
                        .bind("topic", topic.id())
                        .bind("newestFirst", newestFirst)
                        .bind("after", page.afterOr(newestFirst ? Long.MAX_VALUE : 0))
                        .bind("limit", page.fetch())
                        .mapTo(Summary.class)
                        .list(),
                Summary::number);
    }

    public static Protocol.Message get(Tx tx, Topic topic, String number) {
        return tx.query(
                        "select * from topic_message where company_id = :company and topic_id = :topic and number = :number")
                .bind("topic", topic.id())
                .bind("number", Ids.number(number))
                .mapTo(Protocol.Message.class)
                .findOne()
                .orElseThrow(() -> Refusal.notFound("message", number));
    }
}
