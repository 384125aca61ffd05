package interco.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** Stores documents and sends them on their way, within one transaction. */
final class Dispatch {
    private final Tx tx;
    private final List<Point> points;
    private final Router router;

    Dispatch(Tx tx) {
        this.tx = tx;
        // Shared locks, so that no point is removed while a document is being put into its inbox.
        points = tx.query("select * from connection_point where company_id = :company order by code for key share")
                .mapTo(Point.class)
                .list();
        router = new Router(tx, points);
    }

    Optional<Point> point(Predicate<Point> which) {
        return points.stream().filter(which).findFirst();
    }

    /** How a document stands after routing. */
    private record Outcome(Document.State state, String detail, List<Document.Step> steps) {}

    /** Returns the new document's id, or none for a repeat. */
    Optional<UUID> accept(Point sender, String repeatKey, Submission document, List<String> path, String arrival) {
        Routing routing = router.route(sender, document);
        Outcome outcome = outcome(routing, document, arrival);
        UUID id = Ids.next();
        int stored = tx.update("""
                with added as (
                    insert into document (company_id, id, created_at, sender_id, sender, repeat_key, message_id, name, from_logical_id,
                                          to_logical_id, in_reply_to, content_type, bod_id, path, state, detail, request_id, trace, size)
                    values (:company, :id, :now, :senderId, :sender, :repeatKey, :messageId, :name, :from,
                            :toLogicalId, :inReplyTo, :contentType, :bodId, :path, :state, :detail, :request, cast(:trace as jsonb), :size)
                    on conflict (company_id, repeat_key, sender_id) where repeat_key is not null do nothing
                    returning id)
                insert into document_body (company_id, document_id, body) select :company, id, :bytes from added""")
                .bindMethods(document)
                .bind("id", id)
                .bind("senderId", sender.id())
                .bind("sender", sender.code())
                .bind("repeatKey", repeatKey)
                .bind("from", sender.logicalId())
                .bind("contentType", document.body().contentType())
                .bind("bodId", document.body().bod().id())
                .bindArray("path", String.class, path)
                .bind("state", outcome.state)
                .bind("detail", outcome.detail)
                .bind(
                        "request",
                        routing.answered().isEmpty()
                                ? null
                                : routing.answered().get(0).id())
                .bind("trace", Json.write(outcome.steps))
                .bind("size", document.body().bytes().length)
                .bind("bytes", document.body().bytes())
                .execute();
        if (stored == 0) {
            return Optional.empty();
        }
        deliver(id, sender, document, routing);
        if (document.name().equals(DocumentName.CONFIRM)) {
            confirm(sender, document, routing);
        }
        answer(sender, document, routing);
        return Optional.of(id);
    }

    /** Routes a document anew. A receiver that has it, or is about to, does not get it again. */
    void resubmit(Document document, String by) {
        Point sender = point(point -> point.code().equals(document.sender()))
                .orElseThrow(() -> Refusal.conflict(
                        "The connection point that sent %s has been removed, so nothing can route it until a point has its code again."
                                .formatted(Text.quote(document.messageId()))));
        Submission submission = new Submission(
                document.messageId(),
                document.name(),
                document.toLogicalId(),
                document.inReplyTo(),
                Body.of(document.body(tx), document.contentType()));
        Routing routing = router.route(sender, submission);
        Outcome outcome = outcome(routing, submission, "Resubmitted by %s.".formatted(by));
        tx.update(
                        "delete from document_delivery where company_id = :company and document_id = :id and state = 'failed' and point_id <> all (:points)")
                .bind("id", document.id())
                .bindArray(
                        "points",
                        Long.class,
                        routing.receivers().stream().map(Point::id).toList())
                .execute();
        deliver(document.id(), sender, submission, routing);
        answer(sender, submission, routing);
        if (DocumentDelivery.of(tx, document.id()).isEmpty()) {
            tx.update(
                            "update document set state = :state, detail = :detail, trace = trace || cast(:steps as jsonb) where company_id = :company and id = :id")
                    .bind("state", outcome.state)
                    .bind("detail", outcome.detail)
                    .bind("steps", Json.write(outcome.steps))
                    .bind("id", document.id())
                    .execute();
        } else {
            DocumentDelivery.restate(tx, List.of(document.id()), outcome.steps);
        }
    }

    private Outcome outcome(Routing routing, Submission document, String first) {
        List<Document.Step> steps = new ArrayList<>(List.of(new Document.Step(tx.now(), first, false)));
        boolean confirms = document.name().equals(DocumentName.CONFIRM);
        if (confirms && !routing.answered().isEmpty() && routing.onlyAnswered().isEmpty()) {
            steps.add(new Document.Step(
                    tx.now(), "What it names fits the documents of several senders, so none of them is marked.", true));
        }
        // A Confirm.BOD that has found its document has done its work, and needs no receiver.
        if (routing.rule() == 4 && confirms && routing.onlyAnswered().isPresent()) {
            String detail = "It reports on %s, and goes no further."
                    .formatted(Text.quote(routing.answered().get(0).messageId()));
            steps.add(new Document.Step(tx.now(), detail, false));
            return new Outcome(Document.State.DELIVERED, detail, steps);
        }
        steps.add(new Document.Step(
                tx.now(),
                (routing.rule() == 4 ? "Rule 4: it is kept as unrouted. " : "") + routing.reason(),
                routing.rule() == 4));
        List<String> refusals = List.copyOf(routing.refusals().values());
        routing.warnings().forEach(warning -> steps.add(new Document.Step(tx.now(), warning, true)));
        if (routing.receivers().isEmpty()) {
            return new Outcome(
                    routing.rule() == 4 ? Document.State.UNROUTED : Document.State.FILTERED, routing.reason(), steps);
        }
        return refusals.isEmpty()
                ? new Outcome(
                        Document.State.PENDING, waitingFor(routing.receivers().get(0)), steps)
                : new Outcome(Document.State.FAILED, refusals.get(0), steps);
    }

    private static String waitingFor(Point receiver) {
        return "Waiting for %s.".formatted(receiver.name());
    }

    private void deliver(UUID id, Point sender, Submission document, Routing routing) {
        for (Point receiver : routing.receivers()) {
            Optional<String> refusal = Optional.ofNullable(routing.refusals().get(receiver.id()));
            tx.update("""
                    with delivered as (
                        insert into document_delivery (company_id, document_id, point_id, point, id, state, detail)
                        values (:company, :document, :pointId, :point, gen_random_uuid(), :state, :detail)
                        on conflict (company_id, document_id, point_id) where document_id is not null do update
                        set state = excluded.state, detail = excluded.detail, number = excluded.number, pushed = false, reported = false,
                                withdrawn = false, id = case when document_delivery.withdrawn then excluded.id else document_delivery.id end
                        where document_delivery.state = 'failed'
                        returning state)
                    insert into document_wait (company_id, document_id, sender_id, name, due_at)
                    select :company, :document, :sender, :name, :due from delivered where :expectsReply and state = 'pending'
                    on conflict (company_id, document_id) do update set due_at = excluded.due_at""")
                    .bind("document", id)
                    .bind("pointId", receiver.id())
                    .bind("point", receiver.code())
                    .bind("state", refusal.isEmpty() ? Document.State.PENDING : Document.State.FAILED)
                    .bind("detail", refusal.orElse(waitingFor(receiver)))
                    .bind("sender", sender.id())
                    .bind("name", document.name())
                    .bind("due", tx.now().plus(sender.replyWithin()))
                    .bind(
                            "expectsReply",
                            DocumentName.replyTo(document.name()).isPresent()
                                    && document.body().bod().wantsReply())
                    .execute();
            receiver.job().ifPresent(job -> job.request(tx));
        }
    }

    private void confirm(Point sender, Submission document, Routing routing) {
        Bod bod = document.body().bod();
        if (routing.onlyAnswered().isPresent() && !bod.succeeded()) {
            String text = bod.error() != null
                    ? bod.error()
                    : bod.name() == null
                            ? Text.line(new String(
                                    document.body().bytes(),
                                    0,
                                    Math.min(2000, document.body().bytes().length),
                                    UTF_8))
                            : "It gives no reason.";
            DocumentDelivery.failAfterwards(
                    tx,
                    sender,
                    routing.answered().get(0).id(),
                    "A Confirm.BOD from %s reports an error: %s"
                            .formatted(
                                    sender.name(),
                                    sender.isNetwork() ? text.replaceAll("(?i)lid://\\S*", "(a logical id)") : text));
        }
    }

    /** A reply that names no request is taken to answer the oldest that each of its receivers is waiting for. */
    private void answer(Point sender, Submission document, Routing routing) {
        String request = DocumentName.requestOf(document.name()).orElse(null);
        if (request != null && !routing.answered().isEmpty()) {
            tx.update("delete from document_wait where company_id = :company and document_id = any (:ids)")
                    .bindArray(
                            "ids",
                            UUID.class,
                            routing.answered().stream().map(Routing.Named::id).toList())
                    .execute();
        } else if (request != null && document.inReplyTo() == null) {
            routing.receivers()
                    .forEach(receiver -> tx.update("""
                    delete from document_wait where company_id = :company and document_id = (
                        select document_id from document_wait w
                        where company_id = :company and sender_id = :receiver and name = :request and exists (
                            select from document_delivery where company_id = :company and document_id = w.document_id and point_id = :sender offset 0)
                        order by due_at limit 1 for update skip locked)""")
                            .bind("receiver", receiver.id())
                            .bind("request", request)
                            .bind("sender", sender.id())
                            .execute());
        }
    }
}
