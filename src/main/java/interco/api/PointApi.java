package interco.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.db.Tx;
import interco.delivery.PushTargets;
import interco.document.Body;
import interco.document.DocumentDelivery;
import interco.document.Mailboxes;
import interco.document.Point;
import interco.document.PointSpec;
import interco.document.Points;
import interco.document.Submission;
import interco.http.DocumentBody;
import interco.http.Parameters;
import interco.limit.Received;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Connection points and their mailboxes. */
public final class PointApi extends SetupRoutes<Points.Issued, PointSpec> {
    private record Envelope(
            @Nullable String messageId,
            @Nullable String documentName,
            @Nullable String toLogicalId,
            @Nullable String inReplyTo,
            @Nullable String contentType,
            @Nullable String body) {}

    private final Points points;
    private final Mailboxes mailboxes;
    private final PushTargets targets;

    public PointApi(Points points, Mailboxes mailboxes, PushTargets targets) {
        super("/connection-points", "code", PointSpec.class, Permission.CONNECT_SYSTEMS);
        this.points = points;
        this.mailboxes = mailboxes;
        this.targets = targets;
    }

    @Override
    public void register(Api api) {
        Api.Routes reading = api.needing(Permission.READ);
        Api.Routes handling = api.needing(Permission.HANDLE_DOCUMENTS);
        super.register(api);
        String one = "/connection-points/{code}";
        PushRoutes.register(api, one, targets, (tx, code) -> Point.get(tx, code).target());
        api.needing(Permission.CONNECT_SYSTEMS)
                .post(one + "/token", call -> Map.of("token", points.replaceToken(call.actor(), call.path("code"))));

        Api.OwnToken own = (ctx, token) -> points.authenticate(ctx.pathParam("company"), ctx.pathParam("code"), token);
        handling.add(
                HandlerType.POST,
                one + "/outbox",
                own,
                call -> call.reply(
                        HttpStatus.ACCEPTED,
                        Map.of("id", mailboxes.post(call.actor(), call.path("code"), submission(call)))));
        reading.add(
                HandlerType.GET,
                one + "/inbox",
                own,
                call -> call.read(tx -> Mailboxes.inbox(tx, call.path("code"), call.page())));
        reading.add(
                HandlerType.GET,
                one + "/inbox/{id}/body",
                own,
                call -> call.read(tx -> DocumentBody.write(
                                call.ctx(), tx, Mailboxes.received(tx, call.path("code"), call.path("id"))))
                        .orElse(null));
        handling.add(HandlerType.DELETE, one + "/inbox/{id}", own, call -> {
            mailboxes.confirm(call.actor(), call.path("code"), call.path("id"));
            return call.reply(HttpStatus.NO_CONTENT, null);
        });
    }

    /** A header arrives as Latin-1, and most senders mean UTF-8. */
    private static @Nullable String text(Context ctx, String header) {
        String value = ctx.header(header);
        return value == null
                ? null
                : Text.fromUtf8(value.getBytes(StandardCharsets.ISO_8859_1)).orElse(value);
    }

    /** The request is the document itself if it has a Message-Id header or is XML, and else JSON around it. */
    private static Submission submission(ApiCall call) throws IOException {
        Context ctx = call.ctx();
        String type = ctx.header("Content-Type");
        if (ctx.header("Message-Id") != null || requireNonNullElse(type, "").matches("(?i)[^;]*[/+]xml *(;.*)?")) {
            // curl names a form's type unless it is told another.
            Body body = Body.of(
                    Received.bytes(ctx.bodyInputStream(), Body.LARGEST + 1),
                    type == null || type.matches("application/(x-www-form-urlencoded|octet-stream)") ? null : type);
            return Submission.of(
                    text(ctx, "Message-Id"),
                    text(ctx, "Document-Name"),
                    text(ctx, "To-Logical-Id"),
                    text(ctx, "In-Reply-To"),
                    body);
        }
        Envelope given = call.body(Envelope.class);
        if (given.body == null || !UTF_8.newEncoder().canEncode(given.body)) {
            throw Refusal.invalid("body", "\"body\" is needed, as a string of whole characters.");
        }
        return Submission.of(
                given.messageId,
                given.documentName,
                given.toLogicalId,
                given.inReplyTo,
                Body.of(given.body.getBytes(UTF_8), given.contentType));
    }

    @Override
    List<Points.Issued> all(Tx tx) {
        return Point.all(tx).stream()
                .map(point -> new Points.Issued(point, Map.of()))
                .toList();
    }

    @Override
    Points.Issued get(Tx tx, String code) {
        return new Points.Issued(Point.get(tx, code), Map.of());
    }

    @Override
    String code(Points.Issued issued) {
        return issued.point().code();
    }

    @Override
    PointSpec spec(Tx tx, Points.Issued issued) {
        return issued.point().spec();
    }

    @Override
    Object readOnly(Tx tx, Points.Issued issued) {
        return Map.of(
                "logicalId", issued.point().logicalId(), "waiting", DocumentDelivery.countPending(tx, issued.point()));
    }

    @Override
    void conceal(ObjectNode json) {
        Optional.ofNullable(json.get("pushUrl")).ifPresent(url -> json.put("pushUrl", Text.withoutPath(url.asText())));
    }

    @Override
    Map<String, String> secrets(Tx tx, Saved<Points.Issued> saved) {
        return saved.value().secrets();
    }

    @Override
    Saved<Points.Issued> put(ApiCall call, String code, PointSpec spec, Expected expected) {
        return points.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        points.delete(call.actor(), code, call.expected(), Parameters.flag(call.ctx(), "discard"));
    }
}
