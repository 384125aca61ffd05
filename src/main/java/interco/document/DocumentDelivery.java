package interco.document;

import interco.base.Json;
import interco.base.Refusal;
import interco.db.Tx;
import interco.delivery.Push;
import interco.limit.Activity;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** A document on its way to one receiver. The schema explains the columns. */
public record DocumentDelivery(
        UUID documentId,
        long pointId,
        String point,
        long number,
        UUID id,
        Document.State state,
        @Nullable String detail,
        boolean reported,
        boolean withdrawn,
        @Nullable Integer translatedSize,
        boolean forFeed) {
    private static final int BYTES_AT_ONCE = 4 * 1024 * 1024;

    private static final String NEXT_PENDING = """
            select %s
            from (select w.document_id, w.number, w.id, w.again, w.translated_size, d.message_id, d.name,  d.from_logical_id, d.to_logical_id,
                         d.in_reply_to, d.content_type, d.path, d.created_at, coalesce(w.translated_size, d.size) as size,
                         sum(coalesce(w.translated_size, d.size) + 1000) over (order by w.number) as bytes
                  from (select * from document_delivery
                        where company_id = :company and point_id = :point and state = 'pending' and number > :after
                          and for_feed = :forFeed and not (pushed and :onlyUnpushed)
                        order by number limit :limit) w,
                       lateral (select * from document where company_id = :company and id = w.document_id limit 1) d) n
            where n.bytes <= :bytes or n.bytes = n.size + 1000
            order by n.number""";

    /** A pending delivery with all that its receiver gets. */
    @SuppressWarnings("ArrayRecordComponent") // Bodies are large, and never compared.
    public record Waiting(
            UUID documentId,
            long number,
            UUID id,
            String messageId,
            String name,
            String fromLogicalId,
            String toLogicalId,
            @Nullable String inReplyTo,
            String contentType,
            List<String> path,
            byte[] body,

            Instant createdAt,
            boolean again) {}

    /** Whether it has yet to be taken, and so can be withdrawn. */
    public boolean isOnItsWay() {
        return state == Document.State.PENDING || state == Document.State.HELD;
    }

    public static DocumentDelivery get(Tx tx, Document document, String point) {
        return of(tx, document.id()).stream()
                .filter(one -> one.point.equals(point))
                .reduce((first, last) -> last)
                .orElseThrow(() -> Refusal.notFound("receiver", point));
    }

    public static List<DocumentDelivery> of(Tx tx, UUID document) {
        return tx.query(
                        "select * from document_delivery where company_id = :company and document_id = :document order by number")
                .bind("document", document)
                .mapTo(DocumentDelivery.class)
                .list();
    }

    public static long countPending(Tx tx, Point point) {
        return tx.query(
                        "select count(*) from document_delivery where company_id = :company and point_id = :point and state = 'pending'")
                .bind("point", point.id())
                .mapTo(Long.class)
                .one();
    }

    /** Oldest first: the next one, and as many more as keep them within a few megabytes. */
    static List<Waiting> pending(Tx tx, Point point, long after, int limit, boolean onlyUnpushed) {
        return pending(tx, point, after, limit, onlyUnpushed, false);
    }

    /** As {@link #pending}, of those that the point's feeds take. */
    public static List<Waiting> forFeeds(Tx tx, Point point, int limit) {
        return pending(tx, point, 0, limit, false, true);
    }

    private static List<Waiting> pending(
            Tx tx, Point point, long after, int limit, boolean onlyUnpushed, boolean forFeed) {
        Function<String, Query> query = columns -> tx.query(NEXT_PENDING.formatted(columns))
                .bind("point", point.id())
                .bind("after", after)
                .bind("limit", limit)
                .bind("onlyUnpushed", onlyUnpushed)
                .bind("forFeed", forFeed)
                .bind("bytes", BYTES_AT_ONCE);
        Activity.unpacks(Document.COPIES
                * query.apply("n.bytes").mapTo(Long.class).list().stream()
                        .mapToLong(bytes -> bytes)
                        .max()
                        .orElse(0));
        return query.apply("""
                n.*, case when n.translated_size is null
                    then (select body from document_body where company_id = :company and document_id = n.document_id limit 1)
                    else (select body from document_translation where company_id = :company and document_id = n.document_id and point_id = :point) end as body""").mapTo(Waiting.class).list();
    }

    /** The documents that have yet to reach a point, held ones too. */
    static List<UUID> onTheirWay(Tx tx, Point point) {
        return tx.query("""
            select document_id from document_delivery where company_id = :company and point_id = :point and state = 'pending'
            union all select document_id from document_delivery where company_id = :company and point_id = :point and state = 'held'""").bind("point", point.id()).mapTo(UUID.class).list();
    }

    public static void complete(Tx tx, Point point, List<UUID> documents, String how) {
        settle(tx, point, documents, Document.State.DELIVERED, how, false);
    }

    public static void fail(Tx tx, Point point, List<UUID> documents, String why) {
        settle(tx, point, documents, Document.State.FAILED, why, false);
    }

    void withdraw(Tx tx, Point receiver, String by) {
        fail(
                tx,
                receiver,
                List.of(documentId),
                "Withdrawn from %s by %s.%s"
                        .formatted(
                                receiver.name(),
                                by,
                                state == Document.State.HELD
                                        ? ""
                                        : " If it was on its way, it may have arrived all the same."));
        tx.update(
                        "update document_delivery set withdrawn = true where company_id = :company and document_id = :document and point_id = :point")
                .bind("document", documentId)
                .bind("point", pointId)
                .execute();
        if (receiver.targetId() != null) {
            Push.cancel(tx, receiver.targetId(), id);
        }
    }

    /** The receiver has had it, so a resubmit must not look like a repeat. */
    static void failAfterwards(Tx tx, Point point, UUID document, String why) {
        settle(tx, point, List.of(document), Document.State.FAILED, why, true);
    }

    private static void settle(
            Tx tx, Point point, List<UUID> documents, Document.State state, String detail, boolean afterwards) {
        if (documents.isEmpty()) {
            return;
        }
        Document.lock(tx, documents);
        List<UUID> changed = tx.query("""
                update document_delivery set state = :state, detail = :detail, reported = :afterwards,
                                             id = case when :afterwards then gen_random_uuid() else id end
                where ctid = any (array(
                    select w.ctid from unnest(:documents) as wanted (id), lateral (
                        select ctid, state from document_delivery
                        where company_id = :company and document_id = wanted.id and point_id = :point limit 1) w
                    where :afterwards or w.state = 'pending' or (w.state = 'held' and :state = 'failed')))
                returning document_id""")
                .bind("state", state)
                .bind("detail", detail)
                .bind("afterwards", afterwards)
                .bind("point", point.id())
                .bindArray("documents", UUID.class, documents)
                .mapTo(UUID.class)
                .list();
        restate(tx, changed, List.of(new Document.Step(tx.now(), detail, state == Document.State.FAILED)));
    }

    /** Adds steps to documents' traces, and gives each the state of its delivery that most needs looking at. */
    static void restate(Tx tx, List<UUID> documents, List<Document.Step> steps) {
        tx.update("""
                update document d set trace = trace || cast(:steps as jsonb), (state, detail) = (
                    select state, detail from document_delivery where company_id = :company and document_id = d.id
                    order by state <> 'failed', state <> 'held', state <> 'pending', number limit 1)
                where ctid = any (array(
                    select x.ctid from unnest(:documents) as wanted (id), lateral (
                        select ctid from document where company_id = :company and id = wanted.id limit 1) x))""")
                .bind("steps", Json.write(steps))
                .bindArray("documents", UUID.class, documents)
                .execute();
    }
}
