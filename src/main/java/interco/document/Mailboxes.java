package interco.document;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.access.Actor;
import interco.access.Companies;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Database;
import interco.db.GroupCommit;
import interco.db.Tx;
import interco.delivery.Push;
import interco.delivery.Pusher;
import interco.work.Workers;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An application's outbox and inbox. */
public final class Mailboxes {
    static final String PUSH_KIND = "push-documents";

    private static final int PUSHES_AT_ONCE = 100;

    /** A document as its receiver gets it. The body is null unless it is UTF-8; a push then has it in Base64. */
    public record Item(
            UUID id,
            String messageId,
            String documentName,
            String tenantId,
            String fromLogicalId,
            String toLogicalId,
            @Nullable String inReplyTo,
            String contentType,
            @Nullable String body,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String bodyBase64) {
        static Item of(DocumentDelivery.Waiting waiting, Company company, boolean withBytes) {
            String text = Text.fromUtf8(waiting.body()).orElse(null);
            return new Item(
                    waiting.documentId(),
                    waiting.messageId(),
                    waiting.name(),
                    company.code(),
                    waiting.fromLogicalId(),
                    waiting.toLogicalId(),
                    waiting.inReplyTo(),
                    waiting.contentType(),
                    text,
                    text == null && withBytes ? Base64.getEncoder().encodeToString(waiting.body()) : null);
        }
    }

    private record Letter(Actor actor, String code, Submission document) {}

    private final Database database;
    private final GroupCommit<Letter, UUID> outboxes;

    public Mailboxes(Database database) {
        this.database = database;
        outboxes = new GroupCommit<>(database, (tx, letters) -> {
            Dispatch dispatch = new Dispatch(tx);
            return letters.stream().map(letter -> post(tx, dispatch, letter)).toList();
        });
    }

    static Point application(Tx tx, String code) {
        return application(Point.get(tx, code));
    }

    private static Point application(Point point) {
        if (point.isNetwork()) {
            throw Refusal.conflict("%s is a network connection point. Only its party sends and receives through it."
                    .formatted(point.name()));
        }
        return point;
    }

    /** The same MessageID again gives the same id, and sends nothing. */
    public UUID post(Actor actor, String code, Submission document) {
        actor.require(Permission.HANDLE_DOCUMENTS);
        return outboxes.submit(
                actor.companyId(),
                new Letter(actor, code, document),
                document.body().bytes().length);
    }

    private static UUID post(Tx tx, Dispatch dispatch, Letter letter) {
        Submission document = letter.document;
        Point point = application(dispatch.point(one -> one.code().equals(letter.code))
                .orElseThrow(() -> Refusal.notFound("connection point", letter.code)));
        if (!point.sends().contains(document.name())) {
            return earlier(tx, point, document).orElseThrow(() -> point.undeclared(document.name()));
        }
        return dispatch.accept(
                        point,
                        document.messageId(),
                        document,
                        List.of(),
                        "Posted to the outbox of %s by %s."
                                .formatted(point.name(), letter.actor.caller().signature()))
                .or(() -> earlier(tx, point, document))
                .orElseThrow();
    }

    /** Whether posting it would send nothing. */
    public static boolean isRepeat(Tx tx, String code, Submission document) {
        return earlier(tx, application(tx, code), document).isPresent();
    }

    private static Optional<UUID> earlier(Tx tx, Point point, Submission document) {
        return tx.query(
                        "select * from document where company_id = :company and repeat_key = :key and sender_id = :point")
                .bind("key", document.messageId())
                .bind("point", point.id())
                .mapTo(Document.class)
                .findOne()
                .map(first -> {
                    if (!first.name().equals(document.name())
                            || !Arrays.equals(first.body(tx), document.body().bytes())) {
                        throw Refusal.conflict(
                                "%s has sent another document with the MessageID %s. Give this one an id of its own."
                                        .formatted(point.name(), Text.quote(document.messageId())));
                    }
                    return first.id();
                });
    }

    /** Oldest first. A document stays until it is confirmed. */
    public static Slice<Item> inbox(Tx tx, String code, Slice.Request page) {
        Point point = application(tx, code);
        Company company = Companies.current(tx);
        List<DocumentDelivery.Waiting> waiting =
                DocumentDelivery.pending(tx, point, page.afterOr(0), page.limit(), false);
        long last = waiting.isEmpty() ? 0 : waiting.get(waiting.size() - 1).number();
        boolean more = last > 0
                && tx.query(
                                "select exists (select from document_delivery where company_id = :company and point_id = :point and state = 'pending' and number > :last)")
                        .bind("point", point.id())
                        .bind("last", last)
                        .mapTo(Boolean.class)
                        .one();
        return new Slice<>(
                waiting.stream().map(one -> Item.of(one, company, false)).toList(), more ? Long.toString(last) : null);
    }

    /** A document that has been put into a point's inbox, confirmed or not. */
    public static DocumentDelivery received(Tx tx, String code, String id) {
        Point point = application(tx, code);
        return Ids.parse(id).stream()
                .flatMap(uuid -> DocumentDelivery.of(tx, uuid).stream())
                .filter(delivery -> delivery.pointId() == point.id()
                        && !delivery.forFeed()
                        && delivery.state() != Document.State.HELD
                        && (delivery.state() != Document.State.FAILED
                                || point.receives()
                                        .contains(Document.get(tx, id).name())))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("document", id));
    }

    /** Safe to repeat. */
    public void confirm(Actor actor, String code, String id) {
        actor.require(Permission.HANDLE_DOCUMENTS);
        database.run(actor.companyId(), tx -> {
            Point point = Point.get(tx, code);
            DocumentDelivery.complete(
                    tx,
                    point,
                    List.of(received(tx, code, id).documentId()),
                    "%s has confirmed its receipt.".formatted(point.name()));
        });
    }

    /** Pushes the inboxes of the points that have an address. */
    public static void register(Workers workers, Pusher pusher) {
        pusher.register(workers, PUSH_KIND, new Pusher.Supply() {
            @Override
            public boolean next(Tx tx, long target, Consumer<List<Push.Content>> pushes) {
                Point point = pushed(tx, target);
                Company company = Companies.current(tx);
                List<DocumentDelivery.Waiting> waiting = DocumentDelivery.pending(tx, point, 0, PUSHES_AT_ONCE, true);
                pushes.accept(waiting.stream()
                        .map(one -> new Push.Content(
                                one.id(),
                                one.name() + " " + one.messageId(),
                                Json.write(Json.MAPPER
                                        .createObjectNode()
                                        .put("type", "document")
                                        .put("timestamp", tx.now().toString())
                                        .putPOJO("data", Item.of(one, company, true)))))
                        .toList());
                tx.update(
                                "update document_delivery set pushed = true where company_id = :company and point_id = :point and state = 'pending' and number = any (:numbers)")
                        .bind("point", point.id())
                        .bindArray(
                                "numbers",
                                Long.class,
                                waiting.stream()
                                        .map(DocumentDelivery.Waiting::number)
                                        .toList())
                        .execute();
                return false;
            }

            @Override
            public void delivered(Tx tx, long target, UUID push) {
                Point point = pushed(tx, target);
                DocumentDelivery.complete(
                        tx,
                        point,
                        tx.query(
                                        "select document_id from document_delivery where company_id = :company and point_id = :point and state = 'pending' and id = :id order by number limit 1")
                                .bind("point", point.id())
                                .bind("id", push)
                                .mapTo(UUID.class)
                                .list(),
                        "Pushed to %s.".formatted(point.name()));
            }
        });
    }

    private static Point pushed(Tx tx, long target) {
        return tx.query("select * from connection_point where company_id = :company and target_id = :target")
                .bind("target", target)
                .mapTo(Point.class)
                .one();
    }
}
