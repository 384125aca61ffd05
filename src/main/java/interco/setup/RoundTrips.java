package interco.setup;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Companies;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import interco.document.Bod;
import interco.document.Body;
import interco.document.Flow;
import interco.document.Flows;
import interco.document.Mailboxes;
import interco.document.Point;
import interco.document.PointSpec;
import interco.document.Points;
import interco.document.Submission;
import interco.markup.XmlDraft;
import interco.noun.DocumentName;
import interco.party.Party;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets up the connection points and flows for an order and its answer, in one company or in both. */
public final class RoundTrips {
    /** What a company's application does. */
    public enum Side {
        ORDERS,
        ANSWERS;

        Side other() {
            return this == ORDERS ? ANSWERS : ORDERS;
        }
    }

    /**
     * One round trip, as one of its companies sees it.
     *
     * @param application the name or code of its connection point, which is made if there is none
     * @param theirApplication likewise, at the party. Without it, only this company is set up.
     */
    public record Spec(
            @Nullable String party,
            @Nullable Side side,
            @Nullable String noun,
            @Nullable String application,
            @Nullable String theirApplication) {
        public String order() {
            return "Process." + noun;
        }

        public String answer() {
            return "Acknowledge." + noun;
        }
    }

    /** What one company gets. A point that it has already keeps all that it has. */
    public record Part(Company company, Side side, Planned application, Planned network) {
        public Planned from() {
            return side == Side.ORDERS ? application : network;
        }

        public Planned to() {
            return side == Side.ORDERS ? network : application;
        }
    }

    /** A connection point as it will be. */
    public record Planned(
            String code, PointSpec spec, @Nullable PointSpec before) {}

    /** The other company's part is null where its admin must set that up. */
    public record Plan(Part ours, @Nullable Part theirs) {
        public List<Part> parts() {
            return theirs == null ? List.of(ours) : List.of(ours, theirs);
        }

        public String tag() {
            return Expected.tagOf(parts().stream()
                    .map(part -> List.of(part.application, part.network))
                    .toList());
        }
    }

    /** By company code, the tokens of the applications that are new. */
    public record Done(Plan plan, Map<String, String> tokens) {}

    private final Database database;
    private final Companies companies;
    private final Points points;
    private final Flows flows;
    private final Mailboxes mailboxes;

    public RoundTrips(Database database, Companies companies, Points points, Flows flows, Mailboxes mailboxes) {
        this.database = database;
        this.companies = companies;
        this.points = points;
        this.flows = flows;
        this.mailboxes = mailboxes;
    }

    /** The caller in a party's company, if that is in this environment and the caller may set it up too. */
    public Optional<Actor> at(Actor actor, Party party) {
        actor.require(Permission.CONNECT_SYSTEMS);
        return companies.of(actor.caller()).stream()
                .filter(other -> !party.isRemote()
                        && other.company().token().equals(party.peer())
                        && other.can(Permission.CONNECT_SYSTEMS))
                .findFirst();
    }

    public Plan preview(Actor actor, Spec spec) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Party party = party(actor, spec);
        Side side = requireNonNull(spec.side);
        Part ours = database.in(actor.companyId(), tx -> part(tx, spec, side, party, spec.application, "application"));
        return new Plan(
                ours,
                spec.theirApplication == null
                        ? null
                        : database.in(
                                other(actor, party).companyId(),
                                tx -> part(
                                        tx,
                                        spec,
                                        side.other(),
                                        Party.byPeer(tx, actor.company().token())
                                                .filter(Party::linked)
                                                .orElseThrow(() -> Refusal.conflict(
                                                        "%s is not linked with this company.".formatted(party.name()))),
                                        spec.theirApplication,
                                        "theirApplication")));
    }

    /** It also checks all else but the applications. */
    public Party party(Actor actor, Spec spec) {
        actor.require(Permission.CONNECT_SYSTEMS);
        if (spec.side == null) {
            throw Refusal.invalid("side", "Choose whether this company orders or answers.");
        }
        if (spec.noun == null || !DocumentName.isValid(spec.order())) {
            throw Refusal.invalid("noun", "The order is named by one word, such as SalesOrder or PurchaseOrder.");
        }
        return database.in(actor.companyId(), tx -> Party.find(tx, spec.party))
                .filter(Party::linked)
                .orElseThrow(() -> Refusal.invalid("party", "Choose a party that this company is linked with."));
    }

    private Actor other(Actor actor, Party party) {
        return at(actor, party)
                .orElseThrow(() -> Refusal.invalid(
                        "theirApplication", "Only an admin of %s can set up its part.".formatted(party.name())));
    }

    private static Part part(Tx tx, Spec spec, Side side, Party party, @Nullable String application, String field) {
        Faults faults = new Faults();
        String name = faults.name(field, application);
        faults.refuseIfAny();
        List<Point> all = Point.all(tx);
        String sent = side == Side.ORDERS ? spec.order() : spec.answer();
        String received = side == Side.ORDERS ? spec.answer() : spec.order();
        Set<String> taken = all.stream().map(Point::code).collect(Collectors.toCollection(HashSet::new));
        Part part = new Part(
                Companies.current(tx),
                side,
                planned(
                        all.stream()
                                .filter(point -> !point.isNetwork()
                                        && (point.code().equals(name)
                                                || point.name().equalsIgnoreCase(name)))
                                .findFirst(),
                        PointSpec.of(name, List.of(sent), List.of(received), null),
                        taken),
                planned(
                        all.stream()
                                .filter(point -> Objects.equals(point.partyId(), party.id()))
                                .findFirst(),
                        PointSpec.of(party.name(), List.of(received), List.of(sent), party.code()),
                        taken));
        // A flow takes every document of its name, so a second one would send each order to two suppliers.
        for (Flow flow : Flow.all(tx)) {
            if (flow.isActive()
                    && flow.from().equals(part.from().code)
                    && flow.documents().contains(spec.order())
                    && !(flow.to().equals(List.of(part.to().code))
                            && flow.conditions().isEmpty())) {
                throw Refusal.invalid(
                        field,
                        "In %s, the flow %s takes %s from %s already, and a second one would send each order twice. %s, or give the flows conditions by hand."
                                .formatted(
                                        part.company.name(),
                                        Text.quote(flow.name()),
                                        spec.order(),
                                        part.from().spec.name(),
                                        side == Side.ORDERS
                                                ? "Name another application"
                                                : "Name that flow's receiver"));
            }
        }
        return part;
    }

    private static Planned planned(Optional<Point> present, PointSpec wanted, Set<String> taken) {
        BinaryOperator<List<String>> both = (one, other) ->
                Stream.concat(one.stream(), other.stream()).distinct().toList();
        Planned planned = present.map(point -> new Planned(
                        point.code(),
                        point.spec()
                                .withDocuments(
                                        both.apply(point.sends(), requireNonNull(wanted.sends())),
                                        both.apply(point.receives(), requireNonNull(wanted.receives()))),
                        point.spec()))
                .orElseGet(() ->
                        new Planned(Codes.from(requireNonNull(wanted.name()), '-', taken::contains), wanted, null));
        taken.add(planned.code);
        return planned;
    }

    /** Both parts are checked before either is made. It is safe to repeat. {@code expected} is of the plan's tag. */
    public Done setUp(Actor actor, Spec spec, Expected expected) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Plan plan = preview(actor, spec);
        if (!expected.allows(plan.tag())) {
            throw Refusal.conflict(
                    "The connection points have changed since this was shown, so nothing was set up. Look at it again.");
        }
        Map<String, String> tokens = new LinkedHashMap<>();
        for (Part part : plan.parts()) {
            Actor admin = part.equals(plan.ours) ? actor : other(actor, party(actor, spec));
            for (Planned point : List.of(part.application, part.network)) {
                if (!point.spec.equals(point.before)) {
                    Optional.ofNullable(points.put(
                                            admin,
                                            point.code,
                                            point.spec,
                                            point.before == null ? Expected.ABSENT : Expected.sameAs(point.before))
                                    .value()
                                    .secrets()
                                    .get("token"))
                            .ifPresent(token -> tokens.put(part.company.code(), token));
                }
            }
            if (database.in(
                    admin.companyId(),
                    tx -> Flow.all(tx).stream()
                            .noneMatch(flow -> flow.carries(Point.get(tx, part.from().code), spec.order())))) {
                flows.ensure(admin, part.from().code, part.to().code, spec.order());
            }
        }
        return new Done(plan, tokens);
    }

    /** What the party's admin pastes into the same wizard. It holds no secret, and works only where this company is a party. */
    public static String codeForParty(Company company, Spec spec) {
        return String.join(
                ":", "round-trip", Text.word(requireNonNull(spec.side).other()), spec.noun, company.token());
    }

    public static Spec fromCode(Tx tx, String code) {
        String[] parts = code.strip().split(":", 4);
        if (parts.length < 4 || !parts[0].equals("round-trip")) {
            throw Refusal.invalid("code", "This is not the code of a round trip. It starts with \"round-trip:\".");
        }
        Party party = Party.all(tx).stream()
                .filter(one -> one.linked() && one.peer().equals(parts[3]))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.invalid("code", "The code is from a company that this one is not linked with."));
        return new Spec(party.code(), Text.constant(Side.class, parts[1]).orElse(null), parts[2], null, null);
    }

    /** A test order, and the company whose trace it starts in. */
    public record Test(Company company, UUID document) {}

    /** Posts an order without lines, which is marked as a test, from the application that orders. */
    public Test sendTest(Actor actor, Spec spec) {
        actor.require(Permission.CONNECT_SYSTEMS);
        Plan plan = preview(actor, spec);
        Part buyer = plan.parts().stream()
                .filter(part -> part.side == Side.ORDERS)
                .findFirst()
                .orElseThrow(() -> Refusal.conflict("The test order comes from the company that orders."));
        String id = "test-" + Ids.secret().substring(0, 8);
        String noun = requireNonNull(spec.noun);
        XmlDraft order = Bod.draft(spec.order(), id, database.now()).attribute("systemEnvironmentCode", "Test");
        order.at("DataArea", "Process").attribute("acknowledgeCode", "Never");
        order.at("DataArea", noun, noun + "Header", "DocumentID", "ID").text(id);
        order.at("DataArea", noun, noun + "Header", "Note")
                .text("A test of the way between the two companies. It orders nothing.");
        return new Test(
                buyer.company,
                mailboxes.post(
                        buyer.equals(plan.ours) ? actor : other(actor, party(actor, spec)),
                        buyer.application.code,
                        Submission.of(id, spec.order(), null, null, Body.of(order.bytes(), null))));
    }
}
