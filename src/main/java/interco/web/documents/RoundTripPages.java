package interco.web.documents;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.access.Actor;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Refusal;
import interco.db.Database;
import interco.document.Point;
import interco.party.Party;
import interco.setup.RoundTrips;
import interco.web.Form;
import interco.web.Option;
import interco.web.Page;
import interco.web.Site;
import interco.web.Visit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The wizard for an order's round trip: with whom, the applications, what will be made, and a test. */
public final class RoundTripPages {
    public static final List<String> STEPS = List.of("With whom", "Applications", "Check", "Test");

    /** The other company is null unless the visitor administers it too. */
    public record Applications(Party party, @Nullable Company other, List<String> ours, List<String> theirs) {}

    public record Review(RoundTrips.Spec spec, RoundTrips.Plan plan) {}

    /** The tokens are by company code, and are there just after they were made. */
    public record Ready(
            RoundTrips.Spec spec, RoundTrips.Plan plan, Party party, Map<String, String> tokens, String code) {}

    private static final List<String> INPUTS = List.of("party", "side", "noun", "application", "theirApplication");

    private final RoundTrips roundTrips;
    private final Database database;

    public RoundTripPages(RoundTrips roundTrips, Database database) {
        this.roundTrips = roundTrips;
        this.database = database;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        connecting.get("/round-trips/new", visit -> {
            visit.form().set("noun", "SalesOrder").set("side", RoundTrips.Side.ORDERS);
            start(visit);
        });
        connecting.post("/round-trips/new", this::step);
        connecting.get("/round-trips/ready", this::ready);
        connecting.post("/round-trips/test", visit -> {
            RoundTrips.Test test = roundTrips.sendTest(visit.actor(), spec(visit.form()));
            visit.go(
                    "/c/" + test.company().code() + DocumentPages.path(test.document()),
                    "The test order is posted. This is its trace.");
        });
    }

    public static List<String> inputs() {
        return INPUTS;
    }

    public static List<Option> sides() {
        return List.of(
                Option.of(RoundTrips.Side.ORDERS, "This company orders", "It sends the order and gets the answer."),
                Option.of(RoundTrips.Side.ANSWERS, "This company answers", "It gets the order and sends the answer."));
    }

    private static RoundTrips.Spec spec(Form form) {
        return new RoundTrips.Spec(
                form.given("party"),
                form.choice("side", RoundTrips.Side.class),
                form.given("noun"),
                form.given("application"),
                form.given("theirApplication"));
    }

    private void step(Visit visit) {
        Form form = visit.form();
        switch (form.get("step")) {
            case "check" -> visit.attempt(() -> review(visit), () -> applications(visit));
            case "set-up" -> visit.attempt(() -> setUp(visit), () -> applications(visit));
            default ->
                visit.attempt(
                        () -> {
                            if (form.has("step", "code")) {
                                RoundTrips.Spec prepared = visit.read(tx -> RoundTrips.fromCode(tx, form.get("code")));
                                form.set("party", prepared.party())
                                        .set("side", prepared.side())
                                        .set("noun", prepared.noun());
                            }
                            applications(visit);
                        },
                        () -> start(visit));
        }
    }

    private static void start(Visit visit) {
        visit.show(
                "roundTrips/start.jte",
                visit.read(Party::all).stream().filter(Party::linked).toList());
    }

    private void applications(Visit visit) {
        Party party = roundTrips.party(visit.actor(), spec(visit.form()));
        Optional<Actor> other = roundTrips.at(visit.actor(), party);
        visit.show(
                "roundTrips/applications.jte",
                new Applications(
                        party,
                        other.map(Actor::company).orElse(null),
                        applicationsOf(visit.actor()),
                        other.map(this::applicationsOf).orElse(List.of())));
    }

    private List<String> applicationsOf(Actor admin) {
        return database.in(admin.companyId(), Point::all).stream()
                .filter(point -> !point.isNetwork())
                .map(Point::name)
                .toList();
    }

    private void review(Visit visit) {
        RoundTrips.Spec spec = spec(visit.form());
        RoundTrips.Plan plan = roundTrips.preview(visit.actor(), spec);
        visit.form().set("tag", plan.tag());
        visit.show("roundTrips/review.jte", new Review(spec, plan));
    }

    private void setUp(Visit visit) {
        Form form = visit.form();
        RoundTrips.Done done = roundTrips.setUp(visit.actor(), spec(form), form.expected());
        visit.goWithSecret(
                "/c/" + visit.actor().company().code() + "/round-trips/ready?"
                        + INPUTS.stream()
                                .map(name -> name + "=" + Page.encode(form.get(name)))
                                .collect(joining("&")),
                done.plan().parts().stream()
                        .map(part -> done.tokens().getOrDefault(part.company().code(), ""))
                        .collect(joining("~")));
    }

    private void ready(Visit visit) {
        RoundTrips.Spec spec = spec(visit.form());
        RoundTrips.Plan plan = roundTrips.preview(visit.actor(), spec);
        if (plan.parts().stream().anyMatch(part -> part.application().before() == null)) {
            throw Refusal.notFound("round trip with", requireNonNull(spec.party()));
        }
        List<String> made = List.of((visit.takeSecret().orElse("") + "~").split("~", -1));
        Map<String, String> tokens = new HashMap<>();
        IntStream.range(0, plan.parts().size())
                .filter(i -> !made.get(i).isEmpty())
                .forEach(i -> tokens.put(plan.parts().get(i).company().code(), made.get(i)));
        visit.show(
                "roundTrips/ready.jte",
                new Ready(
                        spec,
                        plan,
                        roundTrips.party(visit.actor(), spec),
                        tokens,
                        RoundTrips.codeForParty(visit.actor().company(), spec)));
    }
}
