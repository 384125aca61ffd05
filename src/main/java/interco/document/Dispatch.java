package interco.document;

import static java.util.Objects.requireNonNullElse;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Tx;
import interco.translate.Translated;
import interco.translate.Translation;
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
        List<Document.Step> translated = deliver(id, sender, document, routing);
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
        outcome.steps.addAll(deliver(document.id(), sender, submission, routing));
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
                List<Document.Step> steps = deliver(document.id(), sender, submission, routing);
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
                .forEach(point -> deliver(
                        document.id(), sender, submission, point, Document.State.PENDING, waitingFor(point), null));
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
                        Document.State.PENDING, waitingFor(routing.receivers().get(0)), steps)
                : new Outcome(Document.State.FAILED, refusals.get(0), steps);
    }

    private static String waitingFor(Point receiver) {
        return "Waiting for %s.".formatted(receiver.name());
    }

    /** Returns the steps that translation adds to the trace. */
    private List<Document.Step> deliver(UUID id, Point sender, Submission document, Routing routing) {
        List<Document.Step> steps = new ArrayList<>();
        for (Point receiver : routing.receivers()) {
            String refusal = routing.refusals().get(receiver.id());
            List<Translation> translations = routing.translations().get(receiver.id());
            if (refusal != null || translations == null) {
                deliver(
                        id,
                        sender,
                        document,
                        receiver,
                        refusal == null ? Document.State.PENDING : Document.State.FAILED,
                        requireNonNullElse(refusal, waitingFor(receiver)),
                        null);
                continue;
            }
            Translated translated = document.body().translated(tx, translations);
            String hold = translated.obstacle() == null
                    ? null
                    : "It can't be translated for %s. %s".formatted(receiver.name(), translated.obstacle());
            if (deliver(
                    id,
                    sender,
                    document,
                    receiver,
                    hold == null ? Document.State.PENDING : Document.State.HELD,
                    requireNonNullElse(hold, waitingFor(receiver)),
                    translated)) {
                steps.addAll(
                        hold == null
                                ? Translations.keep(tx, id, receiver, translated)
                                : List.of(new Document.Step(tx.now(), hold, true)));
            }
            if (hold != null) {
                // A code may have come while this transaction was under way.
                Translations.JOB.request(tx);
            }
        }
        return steps;
    }

    /** False where the receiver has the document, or is about to. */
    private boolean deliver(
            UUID id,
            Point sender,
            Submission document,
            Point receiver,
            Document.State state,
            String detail,
            @Nullable Translated translated) {
        boolean forFeed = receiver.reads(sender.id(), document.name(), document.about() != null);
        byte[] body = translated == null ? null : translated.body();
        (forFeed ? Optional.of(receiver.feedJob()) : receiver.job()).ifPresent(job -> job.request(tx));
        return tx.query("""
            with delivered as (
                insert into document_delivery (company_id, document_id, point_id, point, id, state, detail, for_feed, translated_size, awaited)
                values (:company, :document, :pointId, :point, gen_random_uuid(), :state, :detail, :forFeed, :size, cast(:awaited as jsonb))
                on conflict (company_id, document_id, point_id) where document_id is not null do update
                set state = excluded.state, detail = excluded.detail, number = excluded.number, pushed = false, reported = false,
                    for_feed = excluded.for_feed, translated_size = excluded.translated_size, awaited = excluded.awaited, again = false,
                    withdrawn = false, id = case when document_delivery.withdrawn then excluded.id else document_delivery.id end
                where document_delivery.state in ('failed', 'held')
                returning state),
            waits as (
                insert into document_wait (company_id, document_id, sender_id, name, due_at)
                select :company, :document, :sender, :name, :due from delivered where :expectsReply and state = 'pending'
                on conflict (company_id, document_id) do update set due_at = excluded.due_at)
            select exists (select from delivered)""")
                .bind("document", id)
                .bind("pointId", receiver.id())
                .bind("point", receiver.code())
                .bind("state", state)
                .bind("detail", detail)
                .bind("forFeed", forFeed)
                .bind("size", body == null ? null : Integer.valueOf(body.length))
                .bind("awaited", translated == null || body != null ? null : Json.write(translated.awaited()))
                .bind("sender", sender.id())
                .bind("name", document.name())
                .bind("due", tx.now().plus(sender.replyWithin()))
                .bind(
                        "expectsReply",
                        !forFeed
                                && DocumentName.replyTo(document.name()).isPresent()
                                && document.body().bod().wantsReply())
                .mapTo(Boolean.class)
                .one();
    }
}
