package interco.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Text;
import interco.db.Tx;
import interco.noun.DocumentName;
import java.util.UUID;

/** What a reply or a Confirm.BOD does to the document that it names. */
final class Replies {
    private Replies() {}

    static void confirm(Tx tx, Point sender, Submission document, Routing routing) {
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
    static void answer(Tx tx, Point sender, Submission document, Routing routing) {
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
