package interco.intake.inbox;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.broker.Protocol;
import interco.db.Tx;
import interco.work.Housekeeping;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source's messages, saved as they arrive and processed in that order. */
public final class Inbox {
    public record Summary(
            long position,
            long number,
            int changes,
            boolean opensLoad,
            boolean closesLoad,
            Instant receivedAt,
            @Nullable Instant processedAt) {}

    private Inbox() {}

    public static void save(Tx tx, long source, long position, Protocol.Message message) {
        tx.update("""
                insert into inbox_message (company_id, source_id, position, number, id, created_at, opens_load, closes_load,
                                           shape, changes, serialization, gzip, body, received_at)
                values (:company, :source, :position, :number, :id, :createdAt, :opensLoad, :closesLoad,
                        cast(:json as jsonb), :changes, :serialization, :gzip, :body, :now)""")
                .bindMethods(message)
                .bind("source", source)
                .bind("position", position)
                .bind("json", message.shape() == null ? null : Json.write(message.shape()))
                .execute();
    }

    public static Optional<Protocol.Message> find(Tx tx, long source, long position) {
        return tx.query(
                        "select * from inbox_message where company_id = :company and source_id = :source and position = :position")
                .bind("source", source)
                .bind("position", position)
                .mapTo(Protocol.Message.class)
                .findOne();
    }

    public static Protocol.Message get(Tx tx, long source, String position) {
        return find(tx, source, Ids.number(position)).orElseThrow(() -> Refusal.notFound("message", position));
    }

    /** The position of the last of so many kept messages after one. Kept messages have no gaps between them. */
    public static long positionAhead(Tx tx, long source, long after, int count) {
        return tx.query("""
                        select coalesce(max(position), :after) from (
                            select position from inbox_message where company_id = :company and source_id = :source and position > :after
                            order by position limit :count) as next""")
                .bind("source", source)
                .bind("after", after)
                .bind("count", count)
                .mapTo(Long.class)
                .one();
    }

    /** When the next message to be processed was received. */
    public static Optional<Instant> oldestWaiting(Tx tx, long source) {
        return tx.query(
                        "select received_at from inbox_message where company_id = :company and source_id = :source and processed_at is null order by position limit 1")
                .bind("source", source)
                .mapTo(Instant.class)
                .findOne();
    }

    /** The body is one that is not packed. */
    public static void rewrite(Tx tx, long source, long position, byte[] body) {
        tx.update(
                        "update inbox_message set body = :body, gzip = false where company_id = :company and source_id = :source and position = :position")
                .bind("body", body)
                .bind("source", source)
                .bind("position", position)
                .execute();
    }

    /** It also covers those before it that a load has superseded. */
    public static void markProcessed(Tx tx, long source, long upTo) {
        tx.update(
                        "update inbox_message set processed_at = :now where company_id = :company and source_id = :source and processed_at is null and position <= :upTo")
                .bind("source", source)
                .bind("upTo", upTo)
                .execute();
    }

    /** Removes some of the oldest that are processed, and returns how many. */
    public static int prune(Tx tx, long source, Instant before, Collection<Long> except) {
        return tx.update("""
                delete from inbox_message where company_id = :company and source_id = :source and processed_at < :before and position in (
                    select position from inbox_message
                    where company_id = :company and source_id = :source and processed_at is not null and position <> all (:except)
                    order by position limit :limit)""")
                .bind("source", source)
                .bind("before", before)
                .bindArray("except", Long.class, except)
                .bind("limit", Housekeeping.AT_ONCE)
                .execute();
    }

    public static Slice<Summary> list(Tx tx, long source, Slice.Request page, boolean newestFirst) {
        return page.cut(
                tx.planEach()
                        .query("""
                                select position, number, changes, opens_load, closes_load, received_at, processed_at from inbox_message
                where company_id = :company and source_id = :source
                  and case when :newestFirst then position < :after else position > :after end
                order by case when :newestFirst then position end desc, case when not :newestFirst then position end
                limit :limit""")
                        .bind("source", source)
                        .bind("newestFirst", newestFirst)
                        .bind("after", page.afterOr(newestFirst ? Long.MAX_VALUE : 0))
                        .bind("limit", page.fetch())
                        .mapTo(Summary.class)
                        .list(),
                Summary::position);
    }
}
