package interco.publish;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.Protocol;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.write.Erasure;
import interco.db.Tx;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;

/** Takes erased records out of a topic's stored messages. */
public final class TopicErasure {
    private static final int AT_ONCE = 10;

    /** For so long after an erasure, the admin is told whom it has not reached. */
    private static final Duration TOLD = Duration.ofDays(30);

    private TopicErasure() {}

    /** Clears the next few messages after a number, and returns the last one's. The lock waits for an edition that has read the record before it was erased. */
    public static OptionalLong clear(Tx tx, Broker broker, Topic topic, List<Erasure> erasures, long after) {
        if (Topic.lock(tx, topic.id()).isEmpty()) {
            return OptionalLong.empty();
        }
        Set<UUID> origins = erasures.stream()
                .filter(erasure -> erasure.recordId() != null)
                .flatMap(erasure -> erasure.goneOrigins(tx).stream())
                .collect(toSet());
        List<Protocol.Message> messages = origins.isEmpty()
                ? List.of()
                : tx.query(
                                "select * from topic_message where company_id = :company and topic_id = :topic and number > :after order by number limit :limit")
                        .bind("topic", topic.id())
                        .bind("after", after)
                        .bind("limit", AT_ONCE)
                        .mapTo(Protocol.Message.class)
                        .list();
        for (Protocol.Message message : messages) {
            try {
                broker.withdrawing(tx, message, origins)
                        .ifPresent(body -> tx.update(
                                        "update topic_message set body = :body, gzip = false, bytes = octet_length(:body) where company_id = :company and topic_id = :topic and number = :number")
                                .bind("body", body)
                                .bind("topic", topic.id())
                                .bind("number", message.number())
                                .execute());
            } catch (Refusal unreadable) {
                // It may hold anything. As with pruning, those before it go too, and whoever has missed them gets a
                // load.
                tx.update(
                                "delete from topic_message where company_id = :company and topic_id = :topic and number <= :number")
                        .bind("topic", topic.id())
                        .bind("number", message.number())
                        .execute();
            }
        }
        return messages.stream().mapToLong(Protocol.Message::number).max();
    }

    /** The names of the parties that have had the topic, and that a recent erasure has not reached: not yet, or since they no longer take it. */
    public static List<String> unreached(Tx tx, Topic topic) {
        if (Erasure.ofTables(tx, topic.terms().tableIds()).stream()
                .noneMatch(erasure -> erasure.at().plus(TOLD).isAfter(tx.now()))) {
            return List.of();
        }
        return tx.query("""
    select p.name from topic t
    join party p on p.company_id = :company
    left join topic_register r on r.company_id = :company and r.topic_id = t.id and r.party_id = p.id
    where t.company_id = :company and t.id = :topic and coalesce(:unsent and r.id is not null or r.processed < r.erasure, p.id = any (t.former_parties))
    order by lower(p.name)""")
                .bind("topic", topic.id())
                .bind("unsent", isUnsent(tx, topic, topic.logPosition()))
                .mapTo(String.class)
                .list();
    }

    /** Whether the change log has an erasure of one of the topic's records after a batch. */
    static boolean isUnsent(Tx tx, Topic topic, long after) {
        return Erasure.ofTables(tx, topic.terms().tableIds()).stream()
                .anyMatch(erasure -> Catalog.of(tx)
                        .find(requireNonNull(erasure.tableId()))
                        .flatMap(table -> Records.find(tx, table, String.valueOf(erasure.recordId())))
                        .filter(record -> record.lastBatch() > after)
                        .isPresent());
    }
}
