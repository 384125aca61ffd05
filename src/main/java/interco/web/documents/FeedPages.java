package interco.web.documents;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.document.Body;
import interco.document.FeedDeliveries;
import interco.document.Point;
import interco.document.PointSpec;
import interco.document.Points;
import interco.feed.Noun;
import interco.feed.NounReader;
import interco.feed.TableFeed;
import interco.noun.DocumentName;
import interco.noun.FeedSpec;
import interco.noun.ReadyNoun;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import interco.web.held.HeldPages;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A feed's form, with what it would read from a sample. */
public final class FeedPages {
    /** The feed is null while it is new, and the nouns until there is a sample and the form is complete. */
    public record Model(
            Point point,
            @Nullable TableFeed feed,
            Table table,
            SampleDocument sample,
            @Nullable List<Noun> nouns,
            @Nullable String flaw) {}

    private static final int MOST_SHOWN = 10;

    private final Points points;

    public FeedPages(Points points) {
        this.points = points;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        connecting.get("/connection-points/{code}/feeds/new", this::create);
        connecting.post("/connection-points/{code}/feeds/new", this::create);
        connecting.get("/feeds/{code}/edit", visit -> {
            TableFeed feed = feed(visit);
            FeedSpec spec = feed.spec();
            visit.form()
                    .set("records", spec.records())
                    .set("version", spec.version())
                    .set("entity", spec.entity());
            fill(visit.form().set("document", spec.document()), feed.point(), feed.table(), spec.paths());
            show(visit, feed.point(), feed, feed.table(), false);
        });
        connecting.post("/feeds/{code}/edit", visit -> {
            TableFeed feed = feed(visit);
            visit.form().set("document", feed.spec().document());
            submit(visit, feed.point(), feed, feed.table());
        });
        connecting.post("/feeds/{code}/delete", visit -> {
            TableFeed feed = feed(visit);
            Point point = feed.point();
            points.put(
                    visit.actor(),
                    point.code(),
                    point.spec().withTables(PathRows.replaced(point.feeds(), feed.spec(), null), point.announces()),
                    Expected.sameAs(point.spec()));
            visit.done(PointPages.path(point.code()), "The feed is removed. Its records stay.");
        });
        site.get("/feeds/{code}/deliveries/{number}", visit -> {
            long number = Ids.number(visit.path("number"));
            UUID document = visit.read(tx -> Optional.ofNullable(FeedDeliveries.readByFeeds(
                                    tx,
                                    TableFeed.get(tx, visit.path("code"))
                                            .point()
                                            .id(),
                                    List.of(number))
                            .get(number)))
                    .orElseThrow(() -> Refusal.notFound("document", visit.path("number")));
            visit.go("/c/" + visit.actor().company().code() + DocumentPages.path(document), null);
        });
    }

    public static HeldPages.Holder<TableFeed> holder(Tx tx, String id) {
        TableFeed feed = TableFeed.get(tx, id);
        return new HeldPages.Holder<>(feed.id(), feed, offer -> List.of());
    }

    private static TableFeed feed(Visit visit) {
        return visit.read(tx -> TableFeed.get(tx, visit.path("code")));
    }

    private void create(Visit visit) {
        PathRows.choose(
                visit,
                "Feed a table",
                name -> "The documents that reach " + name + " fill a table.",
                (point, table) -> {
                    if (!visit.form().has("tag")) {
                        fill(
                                visit.form(),
                                point,
                                table,
                                ReadyNoun.feeding(visit.form().given("document"), table));
                    }
                    submit(visit, point, null, table);
                });
    }

    private static void fill(Form form, Point point, Table table, List<FeedSpec.FieldPath> paths) {
        new PathRows(form.set("tag", Expected.tagOf(point.spec())), true)
                .fill(
                        table,
                        paths.stream()
                                .map(path -> new PathRows.Row(path.target(), path.xpath(), path.map()))
                                .toList());
    }

    private static FeedSpec spec(Form form, Table table) {
        return new FeedSpec(
                form.given("document"),
                table.code(),
                form.given("records"),
                form.given("version"),
                form.given("entity"),
                new PathRows(form, true)
                        .read().stream()
                                .map(row -> new FeedSpec.FieldPath(row.field(), row.xpath(), row.map()))
                                .toList());
    }

    private void submit(Visit visit, Point point, @Nullable TableFeed feed, Table table) {
        Form form = visit.form();
        String document = form.get("document");
        // What is picked outside a record stays a path from the root.
        Optional.ofNullable(form.given("pick"))
                .ifPresent(path -> new PathRows(form, true)
                        .pick(
                                form.given("records") != null
                                                && form.get("records").matches(".*/\\w+")
                                        ? path.replaceFirst(
                                                "^.*?"
                                                        + form.get("records")
                                                                .substring(form.get("records")
                                                                        .lastIndexOf('/'))
                                                        + "/",
                                                "")
                                        : path.replaceFirst(
                                                "^/\\*/DataArea/" + Pattern.quote(DocumentName.nounOf(document)) + "/",
                                                "")));
        if (!form.has("step", "save") || !visit.ctx().method().equals(HandlerType.POST)) {
            show(visit, point, feed, table, form.has("step", "show"));
            return;
        }
        visit.attempt(
                () -> {
                    PointSpec declared = point.sends().contains(document)
                                    || (point.receives().contains(document) && !point.isNetwork())
                            ? point.spec()
                            : point.spec()
                                    .withDocuments(PathRows.replaced(point.sends(), null, document), point.receives());
                    points.put(
                            visit.actor(),
                            point.code(),
                            declared.withTables(
                                    PathRows.replaced(
                                            point.feeds(), feed == null ? null : feed.spec(), spec(form, table)),
                                    point.announces()),
                            form.expected());
                    visit.done(PointPages.path(point.code()), "The feed is saved.");
                },
                () -> show(visit, point, feed, table, false));
    }

    private static void show(Visit visit, Point point, @Nullable TableFeed feed, Table table, boolean withErrors) {
        Form form = visit.form();
        SampleDocument sample = visit.read(tx -> SampleDocument.of(visit, tx, List.of(form.get("document"))));
        Body body = sample.body();
        List<Noun> nouns = null;
        String flaw = null;
        try {
            Faults faults = new Faults();
            FeedSpec spec = spec(form, table).checked(visit.read(Catalog::of), "feeds[0]", faults);
            if (withErrors) {
                faults.refuseIfAny();
            }
            nouns = body == null || !faults.isEmpty()
                    ? null
                    : NounReader.read(spec, table, body.bytes(), body.contentType()).stream()
                            .limit(MOST_SHOWN)
                            .toList();
        } catch (Refusal refusal) {
            if (refusal.faults().stream().allMatch(fault -> "body".equals(fault.field()))) {
                flaw = refusal.detail();
            } else {
                form.reject(refusal);
            }
        }
        new PathRows(form, true).relocate(Map.of());
        visit.show("feeds/edit.jte", new Model(point, feed, table, sample, nouns, flaw));
    }
}
