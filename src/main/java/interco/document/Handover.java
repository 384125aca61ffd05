package interco.document;

import static java.util.Objects.requireNonNullElse;

import interco.base.Json;
import interco.db.Tx;
import interco.noun.DocumentName;
import interco.translate.Translated;
import interco.translate.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Puts one stored document before its receivers, translated where their flows say so. */
final class Handover {
    private final Tx tx;
    private final Router router;
    private final UUID id;
    private final Point sender;
    private final Submission document;

    Handover(Tx tx, Router router, UUID id, Point sender, Submission document) {
        this.tx = tx;
        this.router = router;
        this.id = id;
        this.sender = sender;
        this.document = document;
    }

    /** Returns the steps that translation adds to the trace. */
    List<Document.Step> to(Routing routing) {
        List<Document.Step> steps = new ArrayList<>();
        for (Point receiver : routing.receivers()) {
            String refusal = routing.refusals().get(receiver.id());
            List<Translation> translations = routing.translations().get(receiver.id());
            if (refusal != null || translations == null) {
                to(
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
            if (to(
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
                // A code may have come, or a flow have changed, while this transaction was under way.
                Translations.JOB.request(tx);
            }
        }
        return steps;
    }

    void asItCame(Point receiver) {
        to(receiver, Document.State.PENDING, waitingFor(receiver), null);
    }

    /** False where the receiver has the document, or is about to. */
    private boolean to(Point receiver, Document.State state, String detail, @Nullable Translated translated) {
        boolean forFeed = receiver.reads(sender.id(), document.name(), document.about() != null);
        byte[] body = translated == null ? null : translated.body();
        (forFeed ? Optional.of(receiver.feedJob()) : receiver.job()).ifPresent(job -> job.request(tx));
        return tx.query("""
            with delivered as (
                insert into document_delivery (company_id, document_id, point_id, point, id, state, detail, for_feed, translated_size, awaited, flows_tag)
                values (:company, :document, :pointId, :point, gen_random_uuid(), :state, :detail, :forFeed, :size, cast(:awaited as jsonb), :flows)
                on conflict (company_id, document_id, point_id) where document_id is not null do update
                set state = excluded.state, detail = excluded.detail, number = excluded.number, pushed = false, reported = false,
                    for_feed = excluded.for_feed, translated_size = excluded.translated_size, awaited = excluded.awaited,
                    flows_tag = excluded.flows_tag, again = false,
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
                .bind("flows", state == Document.State.HELD ? router.flowsTag() : null)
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

    static String waitingFor(Point receiver) {
        return "Waiting for %s.".formatted(receiver.name());
    }
}
