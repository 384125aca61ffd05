package interco.web.topics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.access.Actor;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Slice;
import interco.broker.Broker;
import interco.broker.Shape;
import interco.data.log.ChangeSet;
import interco.data.log.History;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Tx;
import interco.monitor.Dashboard;
import interco.party.Party;
import interco.publish.Register;
import interco.publish.Topic;
import interco.publish.TopicMessages;
import interco.publish.TopicSpec;
import interco.publish.Topics;
import interco.subscribe.Rollout;
import interco.web.MessageView;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The topics, and for each its register and its messages. */
public final class TopicPages {
    /** One table of a topic, in words. */
    public record Part(Table table, String fields, String filter, Map<String, String> partyFilters) {}

    /** The change set is the one at which the brake has stopped; the companies are those that the visitor could subscribe. */
    public record Detail(
            Topic topic,
            String audience,
            List<Part> parts,
            List<String> warnings,
            List<Register.Line> register,
            @Nullable ChangeSet stoppedAt,
            List<Company> companies) {}

    public record Messages(Topic topic, Slice<TopicMessages.Summary> messages) {}

    private final Topics topics;
    private final Rollout rollout;
    private final Broker broker;

    public TopicPages(Topics topics, Rollout rollout, Broker broker) {
        this.topics = topics;
        this.rollout = rollout;
        this.broker = broker;
    }

    public void register(Site site) {
        site.get("/topics", visit -> visit.show("topics/list.jte", visit.read(Dashboard.Published::all)));
        site.get("/topics/{topic}/view", TopicPages::show);
        site.get(
                "/topics/{topic}/messages",
                visit -> visit.show(
                        "topics/messages.jte",
                        visit.read(tx -> new Messages(
                                topic(visit, tx), TopicMessages.list(tx, topic(visit, tx), visit.slice(), true)))));
        site.get(
                "/topics/{topic}/messages/{number}",
                visit -> visit.show("topics/message.jte", visit.read(tx -> {
                    Topic topic = topic(visit, tx);
                    return MessageView.of(
                            tx,
                            broker,
                            topic.name(),
                            "/topics/" + topic.code(),
                            TopicMessages.get(tx, topic, visit.path("number")),
                            Catalog.of(tx).all().stream().map(Shape::of).toList(),
                            visit.slice());
                })));
        act(
                site,
                "pause",
                "The topic is paused. It makes no messages until it is resumed.",
                visit -> pause(visit, true));
        act(site, "resume", "The topic is resumed, and catches up.", visit -> pause(visit, false));
        act(
                site,
                "confirm",
                "The change is confirmed, and is being sent.",
                visit -> topics.confirm(
                        visit.actor(), visit.path("topic"), visit.form().get("changeSet")));
        act(site, "subscribe", "The companies are subscribed.", visit -> {
            Faults faults = new Faults();
            rollout
                    .subscribe(
                            visit.actor(),
                            visit.read(tx -> topic(visit, tx)).code(),
                            visit.form().all("companies"))
                    .stream()
                    .filter(result -> result.problem() != null)
                    .forEach(result -> faults.add(
                            "companies",
                            "%s was not subscribed, though any others were: %s"
                                    .formatted(result.company(), result.problem())));
            faults.refuseIfAny();
        });
        site.needing(Permission.PUBLISH).post("/topics/{topic}/delete", visit -> {
            topics.delete(visit.actor(), visit.path("topic"), Expected.ANY);
            visit.done("/topics", "The topic is removed.");
        });
    }

    private static void act(Site site, String action, String notice, Consumer<Visit> work) {
        site.needing(Permission.PUBLISH)
                .post(
                        "/topics/{topic}/" + action,
                        visit -> visit.attempt(
                                () -> {
                                    work.accept(visit);
                                    visit.done("/topics/" + visit.path("topic") + "/view", notice);
                                },
                                () -> show(visit)));
    }

    private static Topic topic(Visit visit, Tx tx) {
        return Topic.get(tx, visit.path("topic"));
    }

    private void pause(Visit visit, boolean paused) {
        TopicSpec spec = visit.read(tx -> topic(visit, tx).spec(tx));
        topics.put(visit.actor(), visit.path("topic"), spec.withPaused(paused), Expected.sameAs(spec));
    }

    private static void show(Visit visit) {
        List<Actor> memberships = visit.memberships();
        visit.show("topics/show.jte", visit.read(tx -> {
            Topic topic = topic(visit, tx);
            TopicSpec spec = topic.spec(tx);
            List<Party> parties = Party.all(tx);
            List<Register.Line> register = Register.lines(tx, topic);
            List<Company> companies = memberships.stream()
                    .filter(membership ->
                            membership.can(Permission.SUBSCRIBE) && membership.companyId() != tx.company())
                    .map(Actor::company)
                    .filter(company -> parties.stream()
                            .filter(party -> party.peer().equals(company.token()))
                            .findFirst()
                            .map(party -> topic.terms().offeredTo(party)
                                    && register.stream()
                                            .noneMatch(line -> line.party().equals(party.code())))
                            .orElse(topic.terms().subscribers() == null))
                    .toList();
            return new Detail(
                    topic,
                    audience(spec, parties),
                    parts(spec, Catalog.of(tx), parties),
                    topic.terms().warnings(Catalog.of(tx)),
                    register,
                    topic.stoppedAt() == null
                            ? null
                            : History.changeSet(tx, topic.stoppedAt().toString()),
                    companies);
        }));
    }

    static String nameOf(String grant, List<Party> parties) {
        return parties.stream()
                .filter(party -> party.code().equals(grant))
                .map(Party::name)
                .findFirst()
                .orElse("Group " + grant.substring(1));
    }

    static String audience(TopicSpec spec, List<Party> parties) {
        List<String> named = requireNonNull(spec.subscribers()).named();
        return named == null
                ? "Any party"
                : named.isEmpty()
                        ? "Nobody"
                        : named.stream().map(grant -> nameOf(grant, parties)).collect(joining(", "));
    }

    static List<Part> parts(TopicSpec spec, Catalog catalog, List<Party> parties) {
        return requireNonNull(spec.tables()).stream()
                .map(part -> {
                    Table table = catalog.get(requireNonNull(part.table()));
                    Map<String, String> partyFilters = new LinkedHashMap<>();
                    if (part.partyFilters() != null) {
                        part.partyFilters()
                                .forEach((grant, filter) -> partyFilters.merge(
                                        nameOf(grant, parties),
                                        Show.filter(table, filter),
                                        (one, other) -> one + "; " + other));
                        partyFilters.put("Any other party", "No records");
                    }
                    List<String> codes = part.fields();
                    return new Part(
                            table,
                            codes == null
                                    ? "All fields"
                                            + (part.except() == null
                                                    ? ""
                                                    : " except "
                                                            + part.except().stream()
                                                                    .map(code -> table.field(code)
                                                                            .map(Field::label)
                                                                            .orElse(code))
                                                                    .collect(joining(", ")))
                                    : table.fields().stream()
                                            .filter(field -> table.isKey(field) || codes.contains(field.code()))
                                            .map(Field::label)
                                            .collect(joining(", ")),
                            Show.filter(table, requireNonNullElse(part.filter(), Map.of())),
                            partyFilters);
                })
                .toList();
    }
}
