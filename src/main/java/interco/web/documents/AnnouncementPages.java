package interco.web.documents;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Permission;
import interco.announce.Announcement;
import interco.announce.Announcements;
import interco.announce.SyncDocument;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Refusal;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.document.Flow;
import interco.document.Point;
import interco.document.PointSpec;
import interco.document.Points;
import interco.noun.AnnounceSpec;
import interco.noun.ReadyNoun;
import interco.web.FilterRows;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An announcement's form, with the document that it would make of a record. */
public final class AnnouncementPages {
    /** The announcement is null while it is new, and the example until the form is complete. */
    public record Model(
            Point point,
            @Nullable Announcement announcement,
            Table table,
            @Nullable String example) {}

    private final Points points;
    private final Announcements announcements;

    public AnnouncementPages(Points points, Announcements announcements) {
        this.points = points;
        this.announcements = announcements;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        connecting.get("/connection-points/{code}/announcements/new", this::create);
        connecting.post("/connection-points/{code}/announcements/new", this::create);
        connecting.get("/announcements/{id}/edit", visit -> {
            Announcement one = announcement(visit);
            FilterRows.fill(visit.form(), "f", one.spec().filter());
            fill(
                    visit.form()
                            .set("document", one.spec().document())
                            .set("entity", one.spec().entity()),
                    one.point(),
                    one.table(),
                    one.spec().paths());
            show(visit, one.point(), one, one.table(), false);
        });
        connecting.post("/announcements/{id}/edit", visit -> {
            Announcement one = announcement(visit);
            visit.form().set("document", one.spec().document());
            submit(visit, one.point(), one, one.table());
        });
        connecting.post("/announcements/{id}/delete", visit -> {
            Announcement one = announcement(visit);
            Point point = one.point();
            points.put(
                    visit.actor(),
                    point.code(),
                    point.spec().withTables(point.feeds(), PathRows.replaced(point.announces(), one.spec(), null)),
                    Expected.sameAs(point.spec()));
            visit.done(PointPages.path(point.code()), "The announcement is removed.");
        });
        site.needing(Permission.OPERATE).post("/announcements/{id}/send-all", visit -> {
            announcements.sendAll(visit.actor(), visit.path("id"));
            visit.done(PointPages.path(announcement(visit).point().code()), "All current records are being announced.");
        });
    }

    private static Announcement announcement(Visit visit) {
        return visit.read(tx -> Announcement.get(tx, visit.path("id")));
    }

    private void create(Visit visit) {
        PathRows.choose(
                visit,
                "Announce a table",
                name -> "Each change of a table becomes a document of " + name + ".",
                (point, table) -> {
                    if (!visit.form().has("tag")) {
                        fill(
                                visit.form(),
                                point,
                                table,
                                ReadyNoun.announcing(visit.form().given("document"), table));
                    }
                    submit(visit, point, null, table);
                });
    }

    private static void fill(Form form, Point point, Table table, List<AnnounceSpec.FieldPath> paths) {
        new PathRows(form.set("tag", Expected.tagOf(point.spec())), false)
                .fill(
                        table,
                        paths.stream()
                                .map(path -> new PathRows.Row(path.source(), path.xpath(), path.map()))
                                .toList());
    }

    private static AnnounceSpec spec(Form form, Table table, Map<String, String> inputs) {
        return new AnnounceSpec(
                form.given("document"),
                table.code(),
                FilterRows.read(form, "f", ".filter", inputs),
                form.given("entity"),
                new PathRows(form, false)
                        .read().stream()
                                .map(row -> new AnnounceSpec.FieldPath(row.field(), row.xpath(), row.map()))
                                .toList());
    }

    private void submit(Visit visit, Point point, @Nullable Announcement old, Table table) {
        Form form = visit.form();
        String document = form.get("document");
        if (!form.has("step", "save") || !visit.ctx().method().equals(HandlerType.POST)) {
            show(visit, point, old, table, form.has("step", "show"));
            return;
        }
        visit.attempt(
                () -> {
                    PointSpec declared = point.receives().contains(document)
                                    || visit.read(Flow::all).stream().anyMatch(flow -> flow.carries(point, document))
                            ? point.spec()
                            : point.spec()
                                    .withDocuments(point.sends(), PathRows.replaced(point.receives(), null, document));
                    points.put(
                            visit.actor(),
                            point.code(),
                            declared.withTables(
                                    point.feeds(),
                                    PathRows.replaced(
                                            point.announces(),
                                            old == null ? null : old.spec(),
                                            spec(form, table, new HashMap<>()))),
                            form.expected());
                    visit.done(
                            PointPages.path(point.code()),
                            "The announcement is saved. It sends what changes from now on.");
                },
                () -> show(visit, point, old, table, false));
    }

    private static void show(
            Visit visit, Point point, @Nullable Announcement announcement, Table table, boolean withErrors) {
        Form form = visit.form();
        Map<String, String> inputs = new HashMap<>();
        String example = null;
        try {
            example = visit.read(tx -> {
                Faults faults = new Faults();
                AnnounceSpec spec = spec(form, table, inputs).checked(Catalog.of(tx), "announces[0]", faults);
                faults.refuseIfAny();
                Values values = Records.page(tx, table, Records.FIRST_ID, 1).stream()
                        .map(DataRecord::values)
                        .findFirst()
                        .orElse(Values.EMPTY);
                return new String(
                        new SyncDocument(spec, table, visit.actor().company().code())
                                .of(SyncDocument.Action.CHANGE, values, tx.now().toEpochMilli(), tx.now()),
                        UTF_8);
            });
        } catch (Refusal refusal) {
            if (withErrors) {
                form.reject(refusal);
            }
        }
        new PathRows(form, false).relocate(inputs);
        visit.show("feeds/announcement.jte", new Model(point, announcement, table, example));
    }
}
