package interco.web.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Permission;
import interco.base.Ids;
import interco.base.Refusal;
import interco.document.Body;
import interco.document.Document;
import interco.document.Mailboxes;
import interco.document.Point;
import interco.document.Rehearsal;
import interco.document.Routing;
import interco.document.Submission;
import interco.noun.DocumentName;
import interco.web.Form;
import interco.web.Page;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The form that sends or answers a test document, or only asks where one would go. */
public final class ComposePages {
    /** The routing is given once someone has asked for it. */
    public record Model(
            List<Point> points,
            List<String> documents,
            @Nullable Routing routing) {}

    private final Mailboxes mailboxes;

    public ComposePages(Mailboxes mailboxes) {
        this.mailboxes = mailboxes;
    }

    public void register(Site site) {
        Site.Pages handling = site.needing(Permission.HANDLE_DOCUMENTS);
        handling.get("/documents/new", visit -> {
            visit.form().set("messageId", "test-" + Ids.secret().substring(0, 8));
            show(visit, null);
        });
        handling.post("/documents/new", visit -> visit.attempt(() -> submit(visit), () -> show(visit, null)));
    }

    /** The address of the form, filled in for a point's reply to a document. */
    public static String answering(Document request, String point) {
        return "/documents/new?from=%s&documentName=%s&toLogicalId=%s&inReplyTo=%s"
                .formatted(
                        point,
                        DocumentName.replyTo(request.name()).orElse(""),
                        Page.encode(request.fromLogicalId()),
                        Page.encode(request.messageId()));
    }

    private void submit(Visit visit) {
        Form form = visit.form();
        Submission document = Submission.of(
                form.given("messageId"),
                form.given("documentName"),
                form.given("toLogicalId"),
                form.given("inReplyTo"),
                Body.of(form.get("body").getBytes(UTF_8), null));
        if (form.given("from") == null) {
            throw Refusal.invalid("from", "Choose the connection point that sends it.");
        }
        if (form.has("step", "send")) {
            boolean repeat = visit.read(tx -> Mailboxes.isRepeat(tx, form.get("from"), document));
            visit.done(
                    DocumentPages.path(mailboxes.post(visit.actor(), form.get("from"), document)),
                    repeat
                            ? "Nothing was sent: this document was posted before, with the same MessageID."
                            : "The document is posted. This is how it stands.");
        } else {
            show(visit, visit.read(tx -> Rehearsal.of(tx, form.get("from"), document)));
        }
    }

    private static void show(Visit visit, @Nullable Routing routing) {
        List<Point> points = visit.read(Point::all);
        visit.show("documents/compose.jte", new Model(points, PointPages.known(points), routing));
    }
}
