package interco.document;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import interco.delivery.PushTarget;
import interco.work.Housekeeping;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds documents, and gives those that need a person another chance. */
public final class Documents {
    private static final int RESUBMITTED_AT_ONCE = 100;

    private static final String RESUBMITTABLE = """
    select * from document d
    where company_id = :company and state = :state and number > :after and number <= :last
      and not exists (select from document_delivery where company_id = :company and document_id = d.id and (reported or withdrawn))
      and coalesce(sender = :sender, true) and coalesce(name = :name, true)
      and sender in (select code from connection_point where company_id = :company)""";

    /** Each part may be left out. The id is Interco's, a MessageID or a BODID. */
    public record Search(
            @Nullable String id,
            @Nullable String name,
            Document.@Nullable State state,
            @Nullable Instant from,
            @Nullable Instant until,
            boolean overdue) {}

    /** The unrouted documents of one name from one point, with the reason of the latest and the flows that would take them. */
    public record Pile(Point sender, String name, long count, String reason, List<Remedy> remedies, Shown shown) {}

    /** The documents that a page has offered to resubmit: how many, the number of the last, and a digest of which. */
    public record Shown(long count, long last, String tag) {}

    public record Trouble(List<Pile> unrouted, long failed, long overdue, long held) {}

    private final Database database;

    public Documents(Database database) {
        this.database = database;
    }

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
                                resubmittable(tx, Document.State.UNROUTED, group.sender, group.name, Long.MAX_VALUE))))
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

    /** Where a document would go now. It is not stored. */
    public static Routing rehearse(Tx tx, String from, Submission document) {
        Point sender = Point.find(tx, from)
                .orElseThrow(
                        () -> Refusal.invalid("from", "There is no connection point %s.".formatted(Text.quote(from))));
        if (!sender.sends().contains(document.name())) {
            throw sender.undeclared(document.name());
        }
        Routing routing = new Router(tx, Point.all(tx))
                .route(
                        sender,
                        sender.isNetwork()
                                ? new Submission(
                                        document.messageId(),
                                        document.name(),
                                        Point.DEFAULT_ADDRESS,
                                        document.inReplyTo(),
                                        document.body(),
                                        null)
                                : document);
        Map<Long, String> obstacles = new LinkedHashMap<>(routing.refusals());
        for (Point receiver : routing.receivers()) {
            Optional.ofNullable(routing.translations().get(receiver.id()))
                    .map(all -> document.body().translated(tx, all).obstacle())
                    .ifPresent(obstacle -> obstacles.putIfAbsent(
                            receiver.id(), "It would be held for %s. %s".formatted(receiver.name(), obstacle)));
        }
        return routing.to(routing.receivers(), obstacles);
    }

    public void sendUntranslated(Actor actor, String id) {
        actor.require(Permission.HANDLE_DOCUMENTS);
        database.run(actor.companyId(), tx -> {
            Dispatch dispatch = new Dispatch(tx);
            dispatch.sendUntranslated(
                    Document.lock(tx, List.of(Document.get(tx, id).id())).get(0),
                    actor.caller().signature());
        });
    }

    public void resubmit(Actor actor, String id) {
        actor.require(Permission.HANDLE_DOCUMENTS);
        database.run(actor.companyId(), tx -> {
            Dispatch dispatch = new Dispatch(tx);
            Document document =
                    Document.lock(tx, List.of(Document.get(tx, id).id())).get(0);
            if (!document.canBeResubmitted()) {
                throw Refusal.conflict(
                        "This document is %s. Only one that is unrouted, filtered, held or failed can be resubmitted."
                                .formatted(Text.word(document.state())));
            }
            dispatch.resubmit(document, actor.caller().signature());
        });
    }

    /** What {@link #resubmitAll} would take, up to a number. */
    public static Shown resubmittable(
            Tx tx, Document.State state, @Nullable String sender, @Nullable String name, long last) {
        return tx.planEach()
                .query(
                        "select count(*), coalesce(max(number), 0) as last, md5(coalesce(string_agg(id::text, '' order by id), '')) as tag from ("
                                + RESUBMITTABLE + ") as found")
                .bind("state", state)
                .bind("after", 0)
                .bind("last", last)
                .bind("sender", sender)
                .bind("name", name)
                .mapTo(Shown.class)
                .one();
    }

    /** Resubmits, oldest first, all that are unrouted or else all that have failed; of one sender and name, if given. Returns how many. One that was withdrawn, or that a Confirm.BOD has failed, is left out: someone must decide on each. */
    public long resubmitAll(
            Actor actor, Document.State state, @Nullable String sender, @Nullable String name, @Nullable Shown shown) {
        actor.require(Permission.HANDLE_DOCUMENTS);
        if (state != Document.State.UNROUTED && state != Document.State.FAILED) {
            throw Refusal.invalid("state", "Only the unrouted or the failed documents can be resubmitted together.");
        }
        long last = shown == null ? Long.MAX_VALUE : shown.last;
        if (shown != null
                && !shown.equals(database.in(actor.companyId(), tx -> resubmittable(tx, state, sender, name, last)))) {
            throw Refusal.conflict(
                    "Other documents are %s than when this page was shown, so none was resubmitted. Look at them again."
                            .formatted(Text.word(state)));
        }
        long count = 0;
        List<Document> done = List.of();
        do {
            long after = done.isEmpty() ? 0 : done.get(done.size() - 1).number();
            done = database.in(actor.companyId(), tx -> {
                Dispatch dispatch = new Dispatch(tx);
                List<Document> next = tx.planEach()
                        .query(RESUBMITTABLE + " order by number limit :limit for no key update")
                        .bind("last", last)
                        .bind("state", state)
                        .bind("after", after)
                        .bind("sender", sender)
                        .bind("name", name)
                        .bind("limit", RESUBMITTED_AT_ONCE)
                        .mapTo(Document.class)
                        .list();
                next.forEach(
                        document -> dispatch.resubmit(document, actor.caller().signature()));
                return next;
            });
            count += done.size();
        } while (!done.isEmpty());
        return count;
    }

    /** Fails a document for the receivers that have yet to take it, and cancels its pushes. Safe to repeat. Tells whether some receiver has it all the same. */
    public boolean withdraw(Actor actor, String id) {
        actor.require(Permission.HANDLE_DOCUMENTS);
        return database.in(actor.companyId(), tx -> {
            UUID document = Document.get(tx, id).id();
            List<Point> points = Point.all(tx);
            // In the order in which the pusher locks them.
            points.stream()
                    .map(Point::targetId)
                    .filter(Objects::nonNull)
                    .sorted()
                    .forEach(target -> PushTarget.lock(tx, target));
            Document.lock(tx, List.of(document));
            List<DocumentDelivery> deliveries = DocumentDelivery.of(tx, document);
            if (deliveries.stream().noneMatch(one -> one.isOnItsWay() || one.withdrawn())) {
                throw Refusal.conflict("It is too late to withdraw this document: it is %s."
                        .formatted(Text.word(Document.get(tx, id).state())));
            }
            for (Point point : points) {
                deliveries.stream()
                        .filter(one -> one.pointId() == point.id() && one.isOnItsWay())
                        .forEach(one -> one.withdraw(tx, point, actor.caller().signature()));
            }
            return deliveries.stream().anyMatch(one -> one.state() == Document.State.DELIVERED);
        });
    }

    /** Takes a document off the dashboard: it waits for no reply any longer, and if it is unrouted or failed it ends as filtered. */
    public void dismiss(Actor actor, String id) {
        actor.require(Permission.HANDLE_DOCUMENTS);
        database.run(actor.companyId(), tx -> {
            Document document =
                    Document.lock(tx, List.of(Document.get(tx, id).id())).get(0);
            String detail = "Dismissed by %s.".formatted(actor.caller().signature());
            List<Document.Step> step = List.of(new Document.Step(tx.now(), detail, false));
            tx.update("""
                    with wait as (delete from document_wait where company_id = :company and document_id = :id)
                    delete from document_delivery where company_id = :company and document_id = :id and state = 'failed'""").bind("id", document.id()).execute();
            if (DocumentDelivery.of(tx, document.id()).isEmpty()) {
                tx.update(
                                "update document set state = case when state = 'delivered' then state else 'filtered' end, detail = :detail, trace = trace || cast(:step as jsonb) where company_id = :company and id = :id")
                        .bind("detail", detail)
                        .bind("step", Json.write(step))
                        .bind("id", document.id())
                        .execute();
            } else {
                DocumentDelivery.restate(tx, List.of(document.id()), step);
            }
        });
    }
}
