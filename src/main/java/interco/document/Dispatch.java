package interco.document;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Tx;
import interco.noun.DocumentName;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stores documents and sends them on their way, within one transaction. */
public final class Dispatch {
    private final Tx tx;
    private final List<Point> points;
    private final Router router;

    public Dispatch(Tx tx) {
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

    String flowsTag() {
        return router.flowsTag();
    }

    /** How a document stands after routing. */
    private record Outcome(Document.State state, String detail, List<Document.Step> steps) {}

    /** Returns the new document's id, or none for a repeat. */
    Optional<UUID> accept(Point sender, String repeatKey, Submission document, List<String> path, String arrival) {
        return store(sender, repeatKey, document, path, arrival, router.route(sender, document));
    }

    /**
     * Sends a document that Interco has made for a point.
     *
     * @param except the point that its news came from, which does not get it back
     * @param flaw why it must not go before someone has seen it, if it must not
     */
    public void announce(Point sender, Submission document, @Nullable Long except, @Nullable String flaw) {
        Routing all = router.route(sender, document);
        Routing routing = all.only(point -> !Objects.equals(point.id(), except));
        if (!routing.receivers().isEmpty() || all.receivers().isEmpty()) {
            store(
                    sender,
                    document.messageId(),
                    document,
                    List.of(),
                    "Announced by %s.".formatted(sender.name()),
                    flaw == null
                            ? routing
                            : routing.to(
                                    routing.receivers(),
                                    routing.receivers().stream().collect(Collectors.toMap(Point::id, point -> flaw))));
        }
    }

    private Optional<UUID> store(
            Point sender, String repeatKey, Submission document, List<String> path, String arrival, Routing routing) {
        Outcome outcome = outcome(routing, document, arrival);
        UUID id = Ids.next();
        int stored = tx.update("""
                with added as (
                    insert into document (company_id, id, created_at, sender_id, sender, repeat_key, message_id, name, from_logical_id,
                                          to_logical_id, in_reply_to, content_type, bod_id, path, state, detail, request_id, trace, size, about)
                    values (:company, :id, :now, :senderId, :sender, :repeatKey, :messageId, :name, :from,
                            :toLogicalId, :inReplyTo, :contentType, :bodId, :path, :state, :detail, :request, cast(:trace as jsonb), :size, :about)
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
        List<Document.Step> translated = new Handover(tx, router, id, sender, document).to(routing);
        if (!translated.isEmpty()) {
            DocumentDelivery.restate(tx, List.of(id), translated);
        }
        if (document.name().equals(DocumentName.CONFIRM)) {
            Replies.confirm(tx, sender, document, routing);
        }
        Replies.answer(tx, sender, document, routing);
        return Optional.of(id);
    }

    /** Routes a document anew. A receiver that has it, or is about to, does not get it again. */
    void resubmit(Document document, String by) {
        Point sender = point(point -> point.code().equals(document.sender()))
                .orElseThrow(() -> Refusal.conflict(
                        "The connection point that sent %s has been removed, so nothing can route it until a point has its code again."
                                .formatted(Text.quote(document.messageId()))));
        Submission submission = document.submission(tx);
        Routing routing = router.route(sender, submission);
        Outcome outcome = outcome(routing, submission, "Resubmitted by %s.".formatted(by));
        tx.update(
                        "delete from document_delivery where company_id = :company and document_id = :id and state in ('failed', 'held') and point_id <> all (:points)")
                .bind("id", document.id())
                .bindArray(
                        "points",
                        Long.class,
                        routing.receivers().stream().map(Point::id).toList())
                .execute();
        outcome.steps.addAll(new Handover(tx, router, document.id(), sender, submission).to(routing));
        Replies.answer(tx, sender, submission, routing);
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

    /** Translates a document again, by the flows as they are now, for the receivers that it is held for. */
    void retry(Document document) {
        List<DocumentDelivery> held = DocumentDelivery.of(tx, document.id()).stream()
                .filter(one -> one.state() == Document.State.HELD)
                .toList();
        List<Long> routed = new ArrayList<>();
        point(point -> point.code().equals(document.sender())).ifPresent(sender -> {
            Submission submission = document.submission(tx);
            Routing routing = router.route(sender, submission)
                    .only(point -> held.stream().anyMatch(one -> one.pointId() == point.id()));
            if (routing.rule() == 1) {
                routing.receivers().forEach(point -> routed.add(point.id()));
                List<Document.Step> steps = new Handover(tx, router, document.id(), sender, submission).to(routing);
                steps.removeIf(step -> held.stream().anyMatch(one -> step.text().equals(one.detail())));
                routing.receivers().stream()
                        .filter(point -> !routing.translations().containsKey(point.id()))
                        .forEach(point -> steps.add(new Document.Step(
                                tx.now(), "No flow to %s translates it any longer.".formatted(point.name()), false)));
                DocumentDelivery.restate(tx, List.of(document.id()), steps);
            }
        });
        for (Point point : points) {
            if (!routed.contains(point.id()) && held.stream().anyMatch(one -> one.pointId() == point.id())) {
                DocumentDelivery.fail(
                        tx,
                        point,
                        List.of(document.id()),
                        "It was held, and no flow takes it to %s any longer.".formatted(point.name()));
            }
        }
    }

    /** Lets a held document go with its original body. */
    void sendUntranslated(Document document, String by) {
        List<Long> held = DocumentDelivery.of(tx, document.id()).stream()
                .filter(one -> one.state() == Document.State.HELD)
                .map(DocumentDelivery::pointId)
                .toList();
        Point sender = point(point -> point.code().equals(document.sender()))
                .filter(point -> !held.isEmpty())
                .orElseThrow(() -> Refusal.conflict("This document is not held."));
        Submission submission = document.submission(tx);
        points.stream()
                .filter(point -> held.contains(point.id()))
                .forEach(new Handover(tx, router, document.id(), sender, submission)::asItCame);
        DocumentDelivery.restate(
                tx,
                List.of(document.id()),
                List.of(new Document.Step(tx.now(), "Sent on untranslated by %s.".formatted(by), true)));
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
                        Document.State.PENDING,
                        Handover.waitingFor(routing.receivers().get(0)),
                        steps)
                : new Outcome(Document.State.FAILED, refusals.get(0), steps);
    }
}
