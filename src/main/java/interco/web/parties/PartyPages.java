package interco.web.parties;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.broker.spi.Transfer;
import interco.party.Calls;
import interco.party.Invitations;
import interco.party.LinkMaintenance;
import interco.party.Parties;
import interco.party.Party;
import interco.publish.Topics;
import interco.subscribe.Subscription;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parties, and what each offers and shows. */
public final class PartyPages {
    public record Listing(List<Party> parties, List<Invitations.Open> invitations) {}

    /** A topic on offer, with this company's subscription to it, if there is one. */
    public record Offered(Protocol.Name topic, @Nullable String subscription) {}

    /** The problem says why the party could not be asked. */
    public record Detail(
            Party party,
            String transfer,
            List<Offered> topics,
            List<Protocol.Name> shown,
            @Nullable String problem,
            List<String> groups) {}

    /** The effects are by the topics' names. */
    public record Regrouping(Party party, Map<String, Topics.Effect> effects) {}

    private final Parties parties;
    private final LinkMaintenance maintenance;
    private final Calls calls;
    private final Broker broker;

    public PartyPages(Parties parties, LinkMaintenance maintenance, Calls calls, Broker broker) {
        this.maintenance = maintenance;
        this.calls = calls;
        this.parties = parties;
        this.broker = broker;
    }

    public void register(Site site) {
        Site.Pages linking = site.needing(Permission.LINK_PARTIES);
        site.get(
                "/parties",
                visit -> visit.show(
                        "parties/list.jte",
                        visit.read(tx -> new Listing(
                                Party.all(tx),
                                visit.actor().can(Permission.LINK_PARTIES) ? Invitations.list(tx) : List.of()))));
        site.get("/parties/{party}/view", this::open);
        linking.post(
                "/parties/{party}/arrange",
                visit -> visit.attempt(
                        () -> {
                            Form form = visit.form();
                            List<String> groups = Stream.concat(
                                            form.all("groups").stream(),
                                            Stream.ofNullable(form.given("newGroup"))
                                                    .map(name -> Codes.from(name, '-', taken -> false)))
                                    .toList();
                            Party party = visit.read(tx -> Party.get(tx, visit.path("party")));
                            Map<String, Topics.Effect> effects =
                                    visit.read(tx -> Topics.previewGroups(tx, party, groups));
                            if (!effects.isEmpty() && !form.has("step", "save")) {
                                visit.show("parties/regroup.jte", new Regrouping(party, effects));
                                return;
                            }
                            parties.put(
                                    visit.actor(),
                                    visit.path("party"),
                                    new Party.Spec(null, null, groups, form.has("visible")),
                                    form.expected());
                            visit.done(path(visit.path("party")), "The party is saved.");
                        },
                        () -> show(visit)));
        site.needing(Permission.OPERATE).post("/parties/{party}/test", visit -> report(visit, maintenance::test));
        linking.post(
                "/parties/{party}/secret",
                visit -> report(
                        visit,
                        (actor, code) ->
                                maintenance.rotate(actor, code, visit.form().has("endOverlap"))));
        linking.post("/parties/{party}/unlink", visit -> {
            parties.unlink(visit.actor(), visit.path("party"));
            visit.done(path(visit.path("party")), "The link is ended. Nothing more goes either way.");
        });
        linking.post(
                "/parties/{party}/delete",
                visit -> visit.attempt(
                        () -> {
                            parties.delete(visit.actor(), visit.path("party"), Expected.ANY);
                            visit.done("/parties", "The party is removed.");
                        },
                        () -> open(visit)));
    }

    private void report(Visit visit, BiFunction<Actor, String, LinkMaintenance.Result> action) {
        visit.attempt(
                () -> {
                    LinkMaintenance.Result result = action.apply(visit.actor(), visit.path("party"));
                    if (!result.reached()) {
                        throw Refusal.conflict(result.detail());
                    }
                    visit.done(path(visit.path("party")), result.detail());
                },
                () -> open(visit));
    }

    /** It has a last step so that a party may be called "new". */
    public static String path(String code) {
        return "/parties/" + code + "/view";
    }

    private void open(Visit visit) {
        Party party = visit.read(tx -> Party.get(tx, visit.path("party")));
        visit.form()
                .setAll("groups", party.groups())
                .tick("visible", party.visible())
                .set("tag", Expected.tagOf(party.spec()));
        show(visit);
    }

    private void show(Visit visit) {
        Party party = visit.read(tx -> Party.get(tx, visit.path("party")));
        List<String> groups = visit.read(Party::all).stream()
                .flatMap(one -> one.groups().stream())
                .distinct()
                .sorted()
                .toList();
        String transfer =
                broker.transfers().find(party.transfer()).map(Transfer::label).orElse(party.transfer());
        try {
            visit.show(
                    "parties/show.jte",
                    new Detail(
                            party,
                            transfer,
                            offered(visit, calls, party),
                            calls.to(party, Protocol.FIND_PARTIES, new Protocol.Nothing())
                                    .items(),
                            null,
                            groups));
        } catch (CallFailure failure) {
            visit.show(
                    "parties/show.jte",
                    new Detail(
                            visit.read(tx -> Party.get(tx, party.code())),
                            transfer,
                            List.of(),
                            List.of(),
                            failure.detail(),
                            groups));
        }
    }

    /** A page doesn't wait for a party that didn't answer last time: its connection test, or a worker, finds out when it is back. */
    public static List<Offered> offered(Visit visit, Calls calls, Party party) {
        if (party.linked() && party.failing()) {
            throw new CallFailure(
                    CallFailure.Kind.UNREACHABLE,
                    "%s did not answer the last call, so its topics are not listed. Test the connection on its page."
                            .formatted(party.name()));
        }
        List<Protocol.Name> topics =
                calls.to(party, Protocol.FIND_TOPICS, new Protocol.Nothing()).items();
        return visit.read(tx -> topics.stream()
                .map(topic -> new Offered(
                        topic,
                        Subscription.to(tx, party, topic.code())
                                .map(Subscription::code)
                                .orElse(null)))
                .toList());
    }
}
