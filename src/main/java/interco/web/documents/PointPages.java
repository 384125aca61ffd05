package interco.web.documents;

import static java.util.Objects.requireNonNull;

import interco.access.Permission;
import interco.announce.Announcement;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Slice;
import interco.data.record.RecordCounts;
import interco.db.Tx;
import interco.delivery.Push;
import interco.delivery.PushState;
import interco.delivery.PushTarget;
import interco.delivery.PushTargets;
import interco.document.DocumentDelivery;
import interco.document.Flow;
import interco.document.Mailboxes;
import interco.document.Point;
import interco.document.PointSpec;
import interco.document.Points;
import interco.feed.TableFeed;
import interco.intake.held.Held;
import interco.party.Party;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import interco.web.webhooks.NewSecrets;
import interco.web.webhooks.PushPages;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The connection points: their list, their form, and for each its inbox and its pushes. */
public final class PointPages {
    public record Line(Point point, @Nullable Party party, long waiting) {
        static Line of(Tx tx, Point point) {
            return new Line(
                    point,
                    point.partyId() == null
                            ? null
                            : Party.byId(tx, point.partyId()).orElseThrow(),
                    DocumentDelivery.countPending(tx, point));
        }
    }

    /** The token is given just after it was made. */
    public record Detail(
            Line line,
            String apiUrl,
            @Nullable String token,
            List<Mailboxes.Item> inbox,
            PushPages.@Nullable Log log,
            List<FeedLine> feeds,
            List<AnnouncementLine> announcements) {}

    public record FeedLine(TableFeed feed, long held) {}

    /** The receivers are by name. */
    public record AnnouncementLine(Announcement announcement, long records, List<String> receivers) {
        static AnnouncementLine of(Tx tx, Announcement one) {
            String document = requireNonNull(one.spec().document());
            List<String> receivers = Flow.all(tx).stream()
                    .filter(flow -> flow.carries(one.point(), document))
                    .flatMap(flow -> flow.to().stream())
                    .distinct()
                    .map(code -> Point.get(tx, code).name())
                    .toList();
            return new AnnouncementLine(
                    one,
                    RecordCounts.of(tx).in(one.table()),
                    Stream.concat(
                                    Stream.of(one.point().isNetwork() ? "Its party" : "Its inbox")
                                            .filter(own -> one.point().getsOwn(document, Flow.all(tx))),
                                    receivers.stream())
                            .toList());
        }
    }

    public record Editor(@Nullable Point point, List<Party> parties, List<String> known) {}

    private final Points points;
    private final PushTargets targets;

    public PointPages(Points points, PushTargets targets) {
        this.points = points;
        this.targets = targets;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        String one = "/connection-points/{code}";
        site.get(
                "/connection-points",
                visit -> visit.show(
                        "points/list.jte",
                        visit.read(tx -> Point.all(tx).stream()
                                .map(point -> Line.of(tx, point))
                                .toList())));
        connecting.get("/connection-points/new", visit -> edit(visit, null));
        connecting.post("/connection-points/new", visit -> save(visit, null));
        site.get(one + "/view", visit -> show(visit));
        connecting.get(one + "/edit", visit -> {
            Point point = point(visit);
            visit.form()
                    .set("name", point.name())
                    .setAll("sends", point.sends())
                    .setAll("receives", point.receives())
                    .set("pushUrl", point.spec().pushUrl())
                    .set("replyWithin", point.spec().replyWithin())
                    .set("tag", Expected.tagOf(point.spec()));
            edit(visit, point);
        });
        connecting.post(one + "/edit", visit -> save(visit, point(visit)));
        connecting.post(
                one + "/token",
                visit -> new NewSecrets(null, points.replaceToken(visit.actor(), visit.path("code")))
                        .showAt(visit, path(visit.path("code"))));
        connecting.post(
                one + "/delete",
                visit -> visit.attempt(
                        () -> {
                            points.delete(visit.actor(), visit.path("code"), Expected.ANY, true);
                            visit.done("/connection-points", "The connection point is removed.");
                        },
                        () -> show(visit)));
        new PushPages(
                        targets,
                        "connection-points",
                        (tx, code) -> Point.get(tx, code).target(),
                        PointPages::show)
                .register(site);
    }

    public static String path(String code) {
        return "/connection-points/" + code + "/view";
    }

    public static List<Option> waits() {
        return List.of(
                Option.of("PT15M", "15 minutes"),
                Option.of("PT1H", "1 hour"),
                Option.of("PT4H", "4 hours"),
                Option.of("PT24H", "1 day"),
                Option.of("PT72H", "3 days"),
                Option.of("PT168H", "1 week"));
    }

    private static Point point(Visit visit) {
        return visit.read(tx -> Point.get(tx, visit.path("code")));
    }

    private static void show(Visit visit) {
        Point point = point(visit);
        NewSecrets secrets = NewSecrets.take(visit);
        visit.show("points/show.jte", visit.read(tx -> {
            Line line = Line.of(tx, point);
            Long target = point.targetId();
            return new Detail(
                    line,
                    visit.link("/api/v1/companies/" + visit.actor().company().code() + "/connection-points/"
                            + point.code()),
                    secrets.token(),
                    point.isNetwork()
                            ? List.of()
                            : Mailboxes.inbox(tx, point.code(), Slice.Request.first(20))
                                    .items(),
                    target == null
                            ? null
                            : PushPages.Log.of(
                                    visit,
                                    tx,
                                    "/connection-points/" + point.code(),
                                    target,
                                    PushState.of(
                                            PushTarget.get(tx, target),
                                            Push.countWaiting(tx, target) > 0,
                                            Push.countSetAside(tx, target)),
                                    secrets.secret()),
                    TableFeed.of(tx, point).stream()
                            .map(feed -> new FeedLine(feed, Held.count(tx, feed.id())))
                            .toList(),
                    Announcement.of(tx, point).stream()
                            .map(announcement -> AnnouncementLine.of(tx, announcement))
                            .toList());
        }));
    }

    private static void edit(Visit visit, @Nullable Point point) {
        if (!visit.form().has("replyWithin")) {
            visit.form().set("replyWithin", PointSpec.USUAL_WAIT);
        }
        visit.show("points/edit.jte", visit.read(tx -> {
            List<Point> all = Point.all(tx);
            return new Editor(
                    point,
                    Party.all(tx).stream()
                            .filter(party ->
                                    all.stream().noneMatch(other -> Objects.equals(other.partyId(), party.id())))
                            .toList(),
                    known(all));
        }));
    }

    /** The names that some point declares. */
    static List<String> known(List<Point> points) {
        return points.stream()
                .flatMap(point -> Stream.concat(point.sends().stream(), point.receives().stream()))
                .distinct()
                .sorted()
                .toList();
    }

    private static List<String> names(Form form, String input) {
        return Stream.concat(
                        form.all(input).stream(),
                        Stream.of(form.get(input + ".more").split("[\\s,;]+")))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private void save(Visit visit, @Nullable Point point) {
        Form form = visit.form();
        visit.attempt(
                () -> {
                    PointSpec spec = new PointSpec(
                            form.get("name"),
                            names(form, "sends"),
                            names(form, "receives"),
                            point == null ? form.given("party") : point.spec().party(),
                            form.given("pushUrl"),
                            form.given("replyWithin"),
                            point == null ? null : point.spec().feeds(),
                            point == null ? null : point.spec().announces());
                    Points.Issued issued = point == null
                            ? points.put(
                                            visit.actor(),
                                            Codes.forNew(
                                                    form.get("name"), visit.read(Point::all), Point::code, Point::name),
                                            spec,
                                            Expected.ABSENT)
                                    .value()
                            : points.put(visit.actor(), point.code(), spec, form.expected())
                                    .value();
                    if (issued.secrets().isEmpty()) {
                        visit.done(path(issued.point().code()), "The connection point is saved.");
                    } else {
                        NewSecrets.of(issued.secrets())
                                .showAt(visit, path(issued.point().code()));
                    }
                },
                () -> {
                    form.relocate(name -> name.matches("sends|receives") ? name + ".more" : name);
                    edit(visit, point);
                });
    }
}
