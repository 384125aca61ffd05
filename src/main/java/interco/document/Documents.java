package interco.document;

import interco.base.Ids;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Tx;
import interco.work.Housekeeping;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds documents: those searched for, in trouble or old enough to go. */
public final class Documents {
    /** Each part may be left out. The id is Interco's, a MessageID or a BODID. */
    public record Search(
            @Nullable String id,
            @Nullable String name,
            Document.@Nullable State state,
            @Nullable Instant from,
            @Nullable Instant until,
            boolean overdue) {}

    /** The unrouted documents of one name from one point, with the reason of the latest and the flows that would take them. */
    public record Pile(
            Point sender,
            String name,
            long count,
            String reason,
            List<Remedy> remedies,
            DocumentHandling.Shown shown) {}

    public record Trouble(List<Pile> unrouted, long failed, long overdue, long held) {}

    private Documents() {}

    /** Newest first. */
    public static Slice<Document> search(Tx tx, Search search, Slice.Request page) {
        return page.cut(
                tx.planEach()
                        .query("""
                                select * from document d
                                where company_id = :company and number < :after
                  and (cast(:id as text) is null or message_id = :id or bod_id = :id or id = cast(:uuid as uuid))
                  and (cast(:name as text) is null or name = :name)
                  and (cast(:state as text) is null or state = :state)
                  and (cast(:from as timestamptz) is null or created_at >= :from)
                  and (cast(:until as timestamptz) is null or created_at < :until)
                  and (not :overdue or (state <> 'failed' and id in (
                      select document_id from document_wait where company_id = :company and due_at <= :now)))
                order by number desc limit :limit""")
                        .bind("id", search.id)
                        .bind("uuid", Ids.parse(search.id).orElse(null))
                        .bind("name", search.name)
                        .bind("state", search.state == null ? null : Text.word(search.state))
                        .bind("from", search.from)
                        .bind("until", search.until)
                        .bind("overdue", search.overdue)
                        .bind("after", page.afterOr(Long.MAX_VALUE))
                        .bind("limit", page.fetch())
                        .mapTo(Document.class)
                        .list(),
                Document::number);
    }

    /** Those of some documents whose reply is overdue. */
    public static Set<UUID> overdue(Tx tx, List<Document> documents) {
        return tx.query(
                        "select document_id from document_wait where company_id = :company and document_id = any (:ids) and due_at <= :now")
                .bindArray(
                        "ids",
                        UUID.class,
                        documents.stream()
                                .filter(document -> document.state() != Document.State.FAILED)
                                .map(Document::id)
                                .toList())
                .mapTo(UUID.class)
                .set();
    }

    /** The replies and confirmations that name a document, oldest first. */
    public static List<Document> repliesTo(Tx tx, Document request) {
        return tx.query(
                        "select * from document where company_id = :company and request_id = :id order by number + 0 limit 20")
                .bind("id", request.id())
                .mapTo(Document.class)
                .list();
    }

    public static Trouble trouble(Tx tx) {
        record Group(String sender, String name, long count, String reason) {}
        List<Point> points = Point.all(tx);
        if (points.isEmpty()) {
            return new Trouble(List.of(), 0, 0, 0);
        }
        List<Pile> piles = tx.query("""
                select sender, name, count(*), (array_agg(detail order by number desc))[1] as reason
                from document where company_id = :company and state = 'unrouted' group by sender, name order by min(number)""").mapTo(Group.class).list().stream()
                .flatMap(group -> points.stream()
                        .filter(point -> point.code().equals(group.sender))
                        .map(sender -> new Pile(
                                sender,
                                group.name,
                                group.count,
                                group.reason,
                                Remedy.all(points, Flow.all(tx), sender, group.name),
                                DocumentHandling.resubmittable(
                                        tx, Document.State.UNROUTED, group.sender, group.name, Long.MAX_VALUE))))
                .toList();
        return new Trouble(
                piles,
                tx.query("select count(*) from document where company_id = :company and state = 'failed'")
                        .mapTo(Long.class)
                        .one(),
                tx.query("""
                    select count(*) from document_wait w
                    where company_id = :company and due_at <= :now
                      and (select state from document where company_id = :company and id = w.document_id) <> 'failed'""").mapTo(Long.class).one(),
                tx.query("select count(*) from document where company_id = :company and state = 'held'")
                        .mapTo(Long.class)
                        .one());
    }

    /** Only those that have come to an end go: not one that is pending, held, unrouted or failed, nor one whose reply is not yet due. */
    public static boolean prune(Tx tx, Instant before) {
        return tx.query("""
                with gone as (
                    delete from document where state in ('delivered', 'filtered') and ctid = any (array(
                        select ctid from document d
                        where company_id = :company and number > 0 and created_at < :before and state in ('delivered', 'filtered')
                          and not exists (select from document_wait where company_id = :company and document_id = d.id and due_at > :now)
                        limit :limit))
                    returning id),
                bodies as (delete from document_body where company_id = :company and document_id = any (array(select id from gone))),
                translations as (delete from document_translation where company_id = :company and document_id = any (array(select id from gone))),
                        ways as (delete from document_delivery where company_id = :company and document_id = any (array(select id from gone))),
                waits as (delete from document_wait where company_id = :company and document_id = any (array(select id from gone)))
                select count(*) from gone""")
                        .bind("before", before)
                        .bind("limit", Housekeeping.AT_ONCE)
                        .mapTo(Long.class)
                        .one()
                > 0;
    }
}
