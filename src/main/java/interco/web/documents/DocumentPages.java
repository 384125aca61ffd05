package interco.web.documents;

import interco.access.Permission;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Tx;
import interco.document.Document;
import interco.document.DocumentDelivery;
import interco.document.DocumentHandling;
import interco.document.Documents;
import interco.document.Flow;
import interco.document.Flows;
import interco.document.Mailboxes;
import interco.document.Point;
import interco.document.Remedy;
import interco.document.Translations;
import interco.http.DocumentBody;
import interco.http.KeyList;
import interco.http.Parameters;
import interco.party.Party;
import interco.web.Option;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The search for documents, and each one's trace. */
public final class DocumentPages {

    public record Listing(
            Slice<Document> documents,
            Set<UUID> overdue,
            List<Point> points,
            List<String> names,
            Documents.Trouble trouble,
            Map<Document.State, DocumentHandling.Shown> resubmittable) {}

    /** A document with the start of its body, which is null unless that is text. */
    public record Shown(Document document, @Nullable String text) {
        static Shown of(Tx tx, Document document) {
            return new Shown(document, SampleDocument.start(document.body(tx)));
        }
    }

    /** The point is null if it has been removed. */
    public record Receiver(
            DocumentDelivery delivery,
            @Nullable Point point,
            @Nullable Party party) {}

    /** The conversation is the request and its replies, this document among them. */
    public record Detail(
            Document document,
            boolean overdue,
            List<Receiver> receivers,
            List<Shown> conversation,
            List<Remedy> remedies) {}

    private final DocumentHandling documents;
    private final Flows flows;
    private final Mailboxes mailboxes;

    public DocumentPages(DocumentHandling documents, Flows flows, Mailboxes mailboxes) {
        this.documents = documents;
        this.flows = flows;
        this.mailboxes = mailboxes;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        Site.Pages handling = site.needing(Permission.HANDLE_DOCUMENTS);
        String one = "/documents/{id}";
        site.get("/documents", DocumentPages::list);
        site.get(one + "/view", DocumentPages::show);
        site.get(
                one + "/download",
                visit -> visit.read(tx -> DocumentBody.write(visit.ctx(), tx, Document.get(tx, visit.path("id")))));
        site.get(
                one + "/download/{point}",
                visit -> visit.read(tx -> DocumentBody.write(visit.ctx(), tx, delivery(visit, tx))));
        site.get(
                one + "/codes/{point}",
                visit -> KeyList.write(
                        visit.ctx(),
                        "codes",
                        List.of("Path", "Before", "After"),
                        line -> visit.read(tx -> Translations.linesOf(tx, delivery(visit, tx)))
                                .forEach(code -> line.accept(List.of(code.path(), code.before(), code.after())))));
        act(
                handling,
                "/send-untranslated",
                "The document goes on as it came.",
                visit -> documents.sendUntranslated(visit.actor(), visit.path("id")));
        act(
                handling,
                "/resubmit",
                "The document is resubmitted.",
                visit -> documents.resubmit(visit.actor(), visit.path("id")));
        handling.post(
                one + "/withdraw",
                visit -> visit.attempt(
                        () -> visit.done(
                                "/documents/" + visit.path("id") + "/view",
                                documents.withdraw(visit.actor(), visit.path("id"))
                                        ? "The document is withdrawn from those that had not taken it. For the others it was too late."
                                        : "The document is withdrawn."),
                        () -> show(visit)));
        act(
                handling,
                "/dismiss",
                "The document is dismissed.",
                visit -> documents.dismiss(visit.actor(), visit.path("id")));
        act(
                handling,
                "/confirm/{point}",
                "Its receipt is confirmed.",
                visit -> mailboxes.confirm(visit.actor(), visit.path("point"), visit.path("id")));
        act(connecting, "/route/{point}", "The flow is there, and the document is resubmitted.", visit -> {
            Document document = visit.read(tx -> Document.get(tx, visit.path("id")));
            mend(visit, document.sender(), document.name());
            documents.resubmit(visit.actor(), visit.path("id"));
        });
        connecting.post(
                "/unrouted/{from}/{name}/route/{point}",
                visit -> visit.attempt(
                        () -> {
                            mend(visit, visit.path("from"), visit.path("name"));
                            resubmitted(
                                    visit,
                                    documents.resubmitAll(
                                            visit.actor(),
                                            Document.State.UNROUTED,
                                            visit.path("from"),
                                            visit.path("name"),
                                            shown(visit)));
                        },
                        () -> list(visit)));
        handling.post(
                "/resubmissions/{state}",
                visit -> resubmitted(
                        visit,
                        documents.resubmitAll(
                                visit.actor(),
                                Text.constant(Document.State.class, visit.path("state"))
                                        .orElseThrow(() -> Refusal.notFound("state", visit.path("state"))),
                                null,
                                null,
                                shown(visit))));
    }

    private static DocumentDelivery delivery(Visit visit, Tx tx) {
        return DocumentDelivery.get(tx, Document.get(tx, visit.path("id")), visit.path("point"));
    }

    private void mend(Visit visit, String sender, String name) {
        Remedy remedy = visit.read(tx -> Remedy.of(tx, sender, name, visit.path("point")));
        flows.ensure(visit.actor(), remedy.from().code(), remedy.to().code(), remedy.document());
    }

    public static String path(UUID id) {
        return "/documents/" + id + "/view";
    }

    public static String tone(Document.State state) {
        return switch (state) {
            case UNROUTED, HELD -> "warn";
            case FILTERED -> "idle";
            case PENDING -> "busy";
            case DELIVERED -> "good";
            case FAILED -> "bad";
        };
    }

    public static List<Option> states() {
        return Option.all(List.of(Document.State.values()), Text::word, Show::words);
    }

    private static DocumentHandling.Shown shown(Visit visit) {
        return new DocumentHandling.Shown(
                Ids.number(visit.form().get("count")),
                Ids.number(visit.form().get("last")),
                visit.form().get("tag"));
    }

    private static void resubmitted(Visit visit, long count) {
        visit.done("/documents", "Resubmitted %s.".formatted(Text.count(count, "document")));
    }

    private static void act(Site.Pages pages, String path, String notice, Consumer<Visit> action) {
        pages.post(
                "/documents/{id}" + path,
                visit -> visit.attempt(
                        () -> {
                            action.accept(visit);
                            visit.done("/documents/" + visit.path("id") + "/view", notice);
                        },
                        () -> show(visit)));
    }

    private static void list(Visit visit) {
        visit.form();
        visit.show("documents/list.jte", visit.read(tx -> {
            Slice<Document> found = Documents.search(
                    tx, Parameters.documentSearch(visit.ctx(), visit.local().zone()), visit.slice());
            List<Point> points = Point.all(tx);
            return new Listing(
                    found,
                    Documents.overdue(tx, found.items()),
                    points,
                    PointPages.known(points),
                    Documents.trouble(tx),
                    Stream.of(Document.State.UNROUTED, Document.State.FAILED)
                            .collect(Collectors.toMap(
                                    state -> state,
                                    state -> DocumentHandling.resubmittable(tx, state, null, null, Long.MAX_VALUE))));
        }));
    }

    private static void show(Visit visit) {
        visit.show("documents/show.jte", visit.read(tx -> {
            Document document = Document.get(tx, visit.path("id"));
            List<Point> points = Point.all(tx);
            Document request = Optional.ofNullable(document.requestId())
                    .flatMap(id -> Document.find(tx, id))
                    .orElse(document);
            List<Receiver> receivers = DocumentDelivery.of(tx, document.id()).stream()
                    .map(delivery -> {
                        Optional<Point> point = points.stream()
                                .filter(one -> one.id() == delivery.pointId())
                                .findFirst();
                        return new Receiver(
                                delivery,
                                point.orElse(null),
                                point.map(Point::partyId)
                                        .flatMap(id -> Party.byId(tx, id))
                                        .orElse(null));
                    })
                    .toList();
            return new Detail(
                    document,
                    !Documents.overdue(tx, List.of(document)).isEmpty(),
                    receivers,
                    Stream.of(List.of(request), Documents.repliesTo(tx, request), List.of(document))
                            .flatMap(List::stream)
                            .distinct()
                            .map(one -> Shown.of(tx, one))
                            .toList(),
                    points.stream()
                            .filter(point -> point.code().equals(document.sender()))
                            .flatMap(sender -> Remedy.all(points, Flow.all(tx), sender, document.name()).stream())
                            .toList());
        }));
    }
}
