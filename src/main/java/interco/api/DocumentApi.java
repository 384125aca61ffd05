package interco.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import interco.access.Permission;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Tx;
import interco.document.Body;
import interco.document.Document;
import interco.document.DocumentDelivery;
import interco.document.DocumentHandling;
import interco.document.Documents;
import interco.document.Point;
import interco.document.Rehearsal;
import interco.document.Routing;
import interco.document.Submission;
import interco.document.Translations;
import interco.http.DocumentBody;
import interco.http.Parameters;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A company's documents and their traces. */
public final class DocumentApi {
    private record Summary(
            UUID id,
            String messageId,
            String documentName,
            Document.State state,
            String detail,
            boolean overdue,
            String from,
            String fromLogicalId,
            String toLogicalId,
            @Nullable String inReplyTo,
            @Nullable String bodId,
            @Nullable UUID request,
            String contentType,
            Instant createdAt) {
        static Summary of(Document d, Set<UUID> overdue) {
            return new Summary(
                    d.id(),
                    d.messageId(),
                    d.name(),
                    d.state(),
                    d.detail(),
                    overdue.contains(d.id()),
                    d.sender(),
                    d.fromLogicalId(),
                    d.toLogicalId(),
                    d.inReplyTo(),
                    d.bodId(),
                    d.requestId(),
                    d.contentType(),
                    d.createdAt());
        }
    }

    private record Receiver(
            String point, Document.State state, @Nullable String detail, boolean translated) {}

    private record Detail(
            @JsonUnwrapped Summary summary, List<Receiver> receivers, List<Document.Step> trace, List<UUID> replies) {}

    private record Resubmission(
            Document.@Nullable State state,
            @Nullable String from,
            @Nullable String documentName) {}

    private record Question(
            @Nullable String from,
            @Nullable String messageId,
            @Nullable String documentName,
            @Nullable String toLogicalId,
            @Nullable String inReplyTo,
            @Nullable String contentType,
            @Nullable String body) {}

    private record Answer(int rule, List<String> receivers, String reason, List<String> warnings) {}

    private final DocumentHandling documents;

    public DocumentApi(DocumentHandling documents) {
        this.documents = documents;
    }

    public void register(Api api) {
        Api.Routes handling = api.needing(Permission.HANDLE_DOCUMENTS);
        api.get(
                "/documents",
                call -> call.read(tx -> {
                    Slice<Document> found =
                            Documents.search(tx, Parameters.documentSearch(call.ctx(), ZoneOffset.UTC), call.page());
                    Set<UUID> overdue = Documents.overdue(tx, found.items());
                    return found.map(document -> Summary.of(document, overdue));
                }));
        api.get(
                "/documents/{id}",
                call -> call.read(tx -> {
                    Document document = Document.get(tx, call.path("id"));
                    return new Detail(
                            Summary.of(document, Documents.overdue(tx, List.of(document))),
                            DocumentDelivery.of(tx, document.id()).stream()
                                    .map(one -> new Receiver(
                                            one.point(), one.state(), one.detail(), one.translatedSize() != null))
                                    .toList(),
                            document.trace().steps(),
                            Documents.repliesTo(tx, document).stream()
                                    .map(Document::id)
                                    .toList());
                }));
        api.get(
                "/documents/{id}/body",
                call -> call.read(tx -> DocumentBody.write(call.ctx(), tx, Document.get(tx, call.path("id"))))
                        .orElse(null));
        String receiver = "/documents/{id}/receivers/{point}";
        api.get(
                receiver + "/body",
                call -> call.read(tx -> DocumentBody.write(call.ctx(), tx, delivery(call, tx)))
                        .orElse(null));
        api.get(
                receiver + "/codes",
                call -> call.read(tx -> new Slice<>(Translations.linesOf(tx, delivery(call, tx)), null)));
        handling.act(
                "/documents/{id}/send-untranslated",
                HttpStatus.ACCEPTED,
                call -> documents.sendUntranslated(call.actor(), call.path("id")));
        handling.act(
                "/documents/{id}/resubmit",
                HttpStatus.ACCEPTED,
                call -> documents.resubmit(call.actor(), call.path("id")));
        handling.act(
                "/documents/{id}/dismiss",
                HttpStatus.NO_CONTENT,
                call -> documents.dismiss(call.actor(), call.path("id")));
        handling.act(
                "/documents/{id}/withdraw",
                HttpStatus.NO_CONTENT,
                call -> documents.withdraw(call.actor(), call.path("id")));
        handling.post("/resubmissions", call -> {
            Resubmission which = call.body(Resubmission.class);
            return call.reply(
                    HttpStatus.ACCEPTED,
                    Map.of(
                            "documents",
                            documents.resubmitAll(
                                    call.actor(),
                                    requireNonNullElse(which.state, Document.State.UNROUTED),
                                    Optional.ofNullable(which.from)
                                            .map(Text::line)
                                            .orElse(null),
                                    Optional.ofNullable(which.documentName)
                                            .map(Text::line)
                                            .orElse(null),
                                    null)));
        });
        handling.post("/routing", call -> {
            Question asked = call.body(Question.class);
            Submission document = Submission.of(
                    requireNonNullElse(asked.messageId, "test"),
                    asked.documentName,
                    asked.toLogicalId,
                    asked.inReplyTo,
                    Body.of(requireNonNullElse(asked.body, "").getBytes(UTF_8), asked.contentType));
            Routing routing = call.read(tx -> Rehearsal.of(tx, requireNonNullElse(asked.from, ""), document));
            return new Answer(
                    routing.rule(),
                    routing.receivers().stream().map(Point::code).toList(),
                    routing.reason(),
                    routing.warnings());
        });
    }

    private static DocumentDelivery delivery(ApiCall call, Tx tx) {
        return DocumentDelivery.get(tx, Document.get(tx, call.path("id")), call.path("point"));
    }
}
