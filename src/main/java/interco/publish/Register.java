package interco.publish;

import interco.broker.Protocol;
import interco.db.Tx;
import interco.party.Party;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** For each subscriber of a topic: where its load stands, what it was notified of, and what it has consumed. */
public final class Register {
    /** The register as people read it. {@code behind} counts the messages meant for the party that it has not consumed. */
    public record Line(
            String party,
            String name,
            long notified,
            long consumed,
            long processed,
            long behind,
            long held,
            long kept,
            boolean loading,
            boolean offered,
            @Nullable Instant reportedAt) {}

    /** One subscriber. The columns are explained in the schema. */
    record Subscriber(
            long id,
            long topicId,
            long partyId,
            UUID subscription,
            UUID loadRequest,
            String due,
            String shape,
            @Nullable Long floor,
            @Nullable Long loadTable,
            @Nullable UUID loadAfter,
            long latest,
            long notified) {
        boolean isLoading() {
            return floor == null || loadTable != null;
        }
    }

    /** In place of a message's number, for an erasure that the next load's last message will tell of. */
    static final long END_OF_LOAD = Long.MAX_VALUE;

    private Register() {}

    public static List<Line> lines(Tx tx, Topic topic) {
        return tx.query("""
                select p.code as party, p.name, r.notified, r.consumed, r.processed, r.held, r.kept, r.reported_at,
                       r.due <> '' and (r.floor is null or r.load_table is not null) as loading,
                       p.linked and (r.due <> '' or r.latest = 0) as offered,
                       (select count(*) from topic_message m
                        where m.company_id = :company and m.topic_id = :topic and m.number >= greatest(r.floor, r.consumed + 1)
                          and r.floor is not null and (m.audience is null or r.party_id = any (m.audience))) as behind
                from topic_register r join party p on p.company_id = :company and p.id = r.party_id
                where r.company_id = :company and r.topic_id = :topic order by lower(p.name), p.id""").bind("topic", topic.id()).mapTo(Line.class).list();
    }

    static List<Subscriber> rows(Tx tx, long topic) {

        return tx.query("select * from topic_register where company_id = :company and topic_id = :topic order by id")
                .bind("topic", topic)
                .mapTo(Subscriber.class)
                .list();
    }

    static Optional<Subscriber> find(Tx tx, long topic, Party party) {
        return tx.query(
                        "select * from topic_register where company_id = :company and topic_id = :topic and party_id = :party")
                .bind("topic", topic)
                .bind("party", party.id())
                .mapTo(Subscriber.class)
                .findOne();
    }

    static Optional<Subscriber> byId(Tx tx, long id) {
        return tx.query("select * from topic_register where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(Subscriber.class)
                .findOne();
    }

    /** Needs the topic's lock, as does everything here that touches a load. */
    static void requestLoad(Tx tx, Topic topic, Party party, Protocol.LoadRequest request) {
        tx.update("""
                insert into topic_register (company_id, topic_id, party_id, subscription, load_request)
                values (:company, :topic, :party, :subscription, :request)
                on conflict (company_id, topic_id, party_id) do update
                    set subscription = excluded.subscription, load_request = excluded.load_request,
                        floor = null, load_table = null, load_after = null
                    where topic_register.load_request <> excluded.load_request""")
                .bind("topic", topic.id())
                .bind("party", party.id())
                .bind("subscription", request.subscription())
                .bind("request", request.id())
                .execute();
    }

    /** From now on nothing made earlier is returned to the party. An empty {@code due} means that nothing is offered. */
    static void supersede(Tx tx, Subscriber row, String due) {
        tx.update(
                        "update topic_register set due = :due, floor = null, load_table = null, load_after = null where company_id = :company and id = :id")
                .bind("due", due)
                .bind("id", row.id)
                .execute();
    }

    static void advanceLoad(Tx tx, List<Subscriber> rows, long floor, @Nullable Long table, @Nullable UUID after) {
        tx.update(
                        "update topic_register set floor = coalesce(floor, :floor), load_table = :table, load_after = :after where company_id = :company and id = any (:ids)")
                .bind("floor", floor)
                .bind("table", table)
                .bind("after", after)
                .bindArray("ids", Long.class, ids(rows))
                .execute();
    }

    /** Notes that there are messages for these subscribers. */
    static void sent(Tx tx, List<Subscriber> rows, long latest, @Nullable String shape) {
        tx.update(
                        "update topic_register set latest = :latest, shape = coalesce(:shape, shape) where company_id = :company and id = any (:ids)")
                .bind("latest", latest)
                .bind("shape", shape)
                .bindArray("ids", Long.class, ids(rows))
                .execute();
    }

    static void awaitErasure(Tx tx, Topic topic, long number) {
        tx.update("update topic_register set erasure = :number where company_id = :company and topic_id = :topic")
                .bind("number", number)
                .bind("topic", topic.id())
                .execute();
    }

    static void closeLoad(Tx tx, List<Subscriber> rows, long number) {
        tx.update(
                        "update topic_register set erasure = :number where company_id = :company and id = any (:ids) and erasure > :number")
                .bind("number", number)
                .bindArray("ids", Long.class, ids(rows))
                .execute();
    }

    static void notified(Tx tx, long id, long number) {
        tx.update("update topic_register set notified = :number where company_id = :company and id = :id")
                .bind("number", number)
                .bind("id", id)
                .execute();
    }

    static void consumed(Tx tx, Topic topic, Party party, Protocol.Consumption report) {
        if (report.ended()) {
            tx.update("""
    update topic set former_parties = array_append(array_remove(former_parties, :party), :party)
    where company_id = :company and id = :topic
      and exists (select from topic_register where company_id = :company and topic_id = :topic and party_id = :party)""").bind("topic", topic.id()).bind("party", party.id()).execute();
        }
        tx.update(report.ended() ? """
                delete from topic_register
                where company_id = :company and topic_id = :topicId and party_id = :party and subscription = :subscription""" : """
                update topic_register set consumed = :received, processed = :processed, held = :held, kept = coalesce(:kept, 0), reported_at = :now
                where company_id = :company and topic_id = :topicId and party_id = :party and subscription = :subscription
                  -- A report that was delayed, or that is from before a restore, is out of date.
                  and :received between consumed and latest and (:received > consumed or :processed >= processed)""")
                .bind("topicId", topic.id())
                .bind("party", party.id())
                .bindMethods(report)
                .execute();
    }

    private static List<Long> ids(List<Subscriber> rows) {
        return rows.stream().map(Subscriber::id).toList();
    }
}
