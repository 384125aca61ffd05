package interco.document;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import interco.delivery.PushTarget;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a person can do with a document that needs one: resubmit, withdraw or dismiss it. */
public final class DocumentHandling {
    private static final int RESUBMITTED_AT_ONCE = 100;

    private static final String RESUBMITTABLE = """
    select * from document d
    where company_id = :company and state = :state and number > :after and number <= :last
      and not exists (select from document_delivery where company_id = :company and document_id = d.id and (reported or withdrawn))
      and coalesce(sender = :sender, true) and coalesce(name = :name, true)
      and sender in (select code from connection_point where company_id = :company)""";

    /** The documents that a page has offered to resubmit: how many, the number of the last, and a digest of which. */
    public record Shown(long count, long last, String tag) {}

    private final Database database;

    public DocumentHandling(Database database) {
        this.database = database;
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
