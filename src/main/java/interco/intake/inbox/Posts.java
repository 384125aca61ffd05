package interco.intake.inbox;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.db.Tx;
import interco.limit.Activity;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The part of the inbox that holds what outside systems have posted. Unlike a message, a post can be processed again. */
public final class Posts {
    private static final int AT_ONCE = 1000;
    private static final int BYTES_AT_ONCE = 1024 * 1024;

    /** The headers that matter, with names in lower case. Never one that proves the sender. */
    @Json.Stored
    public record Headers(Map<String, String> values) {}

    /** One delivery. One that is {@code forced} applies its records even if it has before. */
    @SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
    public record Post(long position, Instant receivedAt, Headers headers, byte[] body, boolean forced) {
        public Post {
            Activity.unpacks(5L * body.length);
        }
    }

    /** A delivery without its body: how many records it had, what became of them, and how many are held now. */
    public record Summary(
            long position,
            Instant receivedAt,
            @Nullable Instant processedAt,
            int changes,
            @Nullable String remark,
            long held) {}

    /** What processing found. */
    public record Result(
            long position, int changes, @Nullable String remark) {}

    @SuppressWarnings("ArrayRecordComponent") // As above.
    public record New(long source, long position, Headers headers, byte[] body) {}

    private Posts() {}

    public static void save(Tx tx, List<New> posts) {
        tx.update("""
        insert into inbox_message (company_id, source_id, position, number, id, created_at, opens_load, closes_load,
                                   changes, serialization, body, received_at, headers)
        select :company, source, position, position, gen_random_uuid(), :now, false, false, 0, '', body, :now, headers
        from unnest(:sources, :positions, :bodies, :headers) as given (source, position, body, headers)""")
                .bindArray(
                        "sources", Long.class, posts.stream().map(New::source).toList())
                .bindArray(
                        "positions",
                        Long.class,
                        posts.stream().map(New::position).toList())
                .bind(
                        "bodies",
                        (position, statement, context) -> statement.setObject(
                                position, posts.stream().map(New::body).toArray(byte[][]::new)))
                .bindArray(
                        "headers",
                        String.class,
                        posts.stream().map(post -> Json.write(post.headers)).toList())
                .execute();
    }

    /** The oldest that wait, as many as suit one step. */
    public static List<Post> waiting(Tx tx, long source) {
        return next(tx, source, "is null", 0);
    }

    /** As {@link #waiting}, of the others. */
    public static List<Post> processed(Tx tx, long source, long after) {
        return next(tx, source, "is not null", after);
    }

    public static void remove(Tx tx, long source, long position) {
        tx.update(
                        "delete from inbox_message where company_id = :company and source_id = :source and position = :position")
                .bind("source", source)
                .bind("position", position)
                .execute();
    }

    /** Its remark goes, since that may name a key. */
    public static void rewrite(Tx tx, long source, long position, Headers headers, byte[] body) {
        tx.update(
                        "update inbox_message set headers = :headers, body = :body, remark = 'An erased record was taken out of it.' where company_id = :company and source_id = :source and position = :position")
                .bind("headers", Json.write(headers))
                .bind("body", body)
                .bind("source", source)
                .bind("position", position)
                .execute();
    }

    private static List<Post> next(Tx tx, long source, String processed, long after) {
        return tx.query("""
                select * from (
                    select *, sum(octet_length(body)) over (order by position) - octet_length(body) as bytes_before
                    from inbox_message where company_id = :company and source_id = :source and position > :after and processed_at %s
                            order by position limit :limit) as next
                        where bytes_before < :bytes order by position""".formatted(processed))
                .bind("after", after)
                .bind("source", source)
                .bind("limit", AT_ONCE)
                .bind("bytes", BYTES_AT_ONCE)
                .mapTo(Post.class)
                .list();
    }

    public static long countWaiting(Tx tx, long source) {
        return tx.query(
                        "select count(*) from inbox_message where company_id = :company and source_id = :source and processed_at is null")
                .bind("source", source)
                .mapTo(Long.class)
                .one();
    }

    public static void markProcessed(Tx tx, long source, List<Result> results) {
        tx.update("""
        update inbox_message m set processed_at = :now, changes = given.changes, remark = given.remark, forced = false
        from unnest(:positions, :changes, :remarks) as given (position, changes, remark), lateral (
            select ctid from inbox_message where company_id = :company and source_id = :source and position = given.position limit 1) found
        where m.ctid = found.ctid""")
                .bind("source", source)
                .bindArray(
                        "positions",
                        Long.class,
                        results.stream().map(Result::position).toList())
                .bindArray(
                        "changes",
                        Integer.class,
                        results.stream().map(Result::changes).toList())
                .bindArray(
                        "remarks",
                        String.class,
                        results.stream().map(Result::remark).toList())
                .execute();
    }

    public static void reopen(Tx tx, long source, Collection<Long> positions, boolean forced) {
        tx.update(
                        "update inbox_message set processed_at = null, forced = forced or :forced where company_id = :company and source_id = :source and position = any (:positions)")
                .bind("source", source)
                .bind("forced", forced)
                .bindArray("positions", Long.class, positions)
                .execute();
    }

    /** Has all that came since a time applied again, and tells which those are. */
    public static List<Long> reopenSince(Tx tx, long source, Instant since, long upTo) {
        return tx.query(
                        "update inbox_message set processed_at = null, forced = true where company_id = :company and source_id = :source and received_at >= :since and position <= :upTo returning position")
                .bind("upTo", upTo)
                .bind("source", source)
                .bind("since", since)
                .mapTo(Long.class)
                .list();
    }

    public static Post get(Tx tx, long source, String position) {
        return tx.query(
                        "select * from inbox_message where company_id = :company and source_id = :source and position = :position")
                .bind("source", source)
                .bind("position", Ids.number(position))
                .mapTo(Post.class)
                .findOne()
                .orElseThrow(() -> Refusal.notFound("delivery", position));
    }

    /** Newest first. */
    public static Slice<Summary> list(Tx tx, long source, Slice.Request page) {
        return page.cut(
                tx.query("""
                select m.position, m.received_at, m.processed_at, m.changes, m.remark, coalesce(h.held, 0) as held
                from (select position, received_at, processed_at, changes, remark from inbox_message
                      where company_id = :company and source_id = :source and position < :after
                      order by position desc limit :limit) m
                left join (select named, count(*) as held from held where company_id = :company and source_id = :source group by named) h
                       on h.named = m.position
                order by m.position desc""")
                        .bind("source", source)
                        .bind("after", page.afterOr(Long.MAX_VALUE))
                        .bind("limit", page.fetch())
                        .mapTo(Summary.class)
                        .list(),
                Summary::position);
    }
}
