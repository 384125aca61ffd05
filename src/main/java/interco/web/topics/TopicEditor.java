package interco.web.topics;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.spi.Serialization;
import interco.data.record.RecordCounts;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.party.Party;
import interco.publish.Governing;
import interco.publish.Topic;
import interco.publish.TopicSpec;
import interco.publish.Topics;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creating and editing a topic. It ends on a review of who would gain and lose what. */
public final class TopicEditor {
    /** How many of a table's records its filters let through: for everyone, and for each party or group. */
    public record Count(Table table, long records, long matches, Map<String, Long> byParty) {}

    /** The counts, or why there are none. */
    public record Counts(List<Count> counts, @Nullable String problem) {}

    public record Editing(
            String url,
            @Nullable Topic topic,
            List<Table> tables,
            List<Table> chosen,
            List<Option> grants,
            List<Option> serializations,
            Counts counts) {}

    public record Review(
            String url,
            TopicSpec spec,
            String audience,
            List<TopicPages.Part> parts,
            List<Topics.Effect> effects,
            List<Governing.Ending> endings,
            boolean stopped) {}

    private final Topics topics;
    private final Governing governing;
    private final Broker broker;

    public TopicEditor(Topics topics, Governing governing, Broker broker) {
        this.topics = topics;
        this.governing = governing;
        this.broker = broker;
    }

    public void register(Site site) {
        Site.Pages publishing = site.needing(Permission.PUBLISH);
        publishing.get("/topics/new", visit -> {
            visit.form().set("audience", "any");
            edit(visit, null);
        });
        publishing.post("/topics/new", visit -> step(visit, null));
        publishing.get("/topics/{topic}/edit", visit -> {
            Topic topic = topic(visit);
            TopicForm.fill(visit.form(), visit.read(topic::spec));
            edit(visit, topic);
        });
        publishing.post("/topics/{topic}/edit", visit -> step(visit, topic(visit)));
        publishing.post("/topics/count", visit -> visit.show("topics/counts.jte", counts(visit)));
    }

    private static Topic topic(Visit visit) {
        return visit.read(tx -> Topic.get(tx, visit.path("topic")));
    }

    private void step(Visit visit, @Nullable Topic topic) {
        Form form = visit.form();
        if (form.has("step", "edit")) {
            edit(visit, topic);
            return;
        }
        TopicForm reading = new TopicForm(form);
        visit.attempt(
                () -> {
                    TopicSpec spec = reading.spec();
                    String code = topic != null
                            ? topic.code()
                            : visit.read(tx -> Codes.from(
                                    form.get("name"),
                                    '-',
                                    taken -> Topic.find(tx, taken).isPresent()));
                    if (form.has("step", "save")) {
                        topics.put(visit.actor(), code, spec, topic == null ? Expected.ABSENT : form.expected());
                        visit.done(
                                "/topics/" + code + "/view",
                                topic == null ? "The topic is published." : "The topic is saved.");
                    } else {
                        List<Topics.Effect> effects = topics.preview(visit.actor(), code, spec);
                        List<Governing.Ending> endings = governing.endings(visit.actor(), code, spec);
                        visit.show(
                                "topics/review.jte",
                                visit.read(tx -> new Review(
                                        visit.ctx().path(),
                                        spec,
                                        TopicPages.audience(spec, Party.all(tx)),
                                        TopicPages.parts(spec, Catalog.of(tx), Party.all(tx)),
                                        effects,
                                        endings,
                                        topic != null && topic.stoppedAt() != null)));
                    }
                },
                () -> {
                    form.relocate(reading::inputFor);
                    edit(visit, topic);
                });
    }

    private void edit(Visit visit, @Nullable Topic topic) {
        Form form = visit.form();
        Catalog catalog = visit.read(Catalog::of);
        List<Party> parties = visit.read(Party::all);
        List<Table> chosen = form.all("tables").stream()
                .flatMap(code -> catalog.find(code).stream())
                .toList();
        chosen.stream()
                .map(table -> TopicForm.prefix(table.code()) + "which")
                .filter(name -> !form.has(name))
                .forEach(name -> form.set(name, "all"));
        List<String> grants = Stream.of(
                        parties.stream().map(Party::code),
                        parties.stream()
                                .flatMap(party -> party.groups().stream())
                                .sorted()
                                .map(group -> "@" + group),
                        form.all("subscribers").stream().filter(grant -> grant.startsWith("@")))
                .flatMap(some -> some)
                .distinct()
                .toList();
        visit.show(
                "topics/edit.jte",
                new Editing(
                        visit.ctx().path(),
                        topic,
                        catalog.all(),
                        chosen,
                        Option.all(grants, grant -> grant, grant -> TopicPages.nameOf(grant, parties)),
                        Option.all(broker.serializations().all(), Serialization::name, Serialization::label),
                        counts(visit)));
    }

    private static Counts counts(Visit visit) {
        try {
            TopicSpec spec = new TopicForm(visit.form()).spec();
            return visit.read(tx -> new Counts(
                    requireNonNull(spec.tables()).stream()
                            .map(part -> count(tx, part))
                            .toList(),
                    null));
        } catch (Refusal refusal) {
            return new Counts(List.of(), refusal.detail());
        }
    }

    private static Count count(Tx tx, TopicSpec.Part part) {
        Table table = Catalog.of(tx).get(requireNonNull(part.table()));
        Filter filter = Filter.parse(table, part.filter());
        Map<String, Long> byParty = new LinkedHashMap<>();
        requireNonNullElse(part.partyFilters(), Map.<String, Map<String, String>>of())
                .forEach((grant, own) -> byParty.put(
                        TopicPages.nameOf(grant, Party.all(tx)),
                        RecordSearch.of(table, filter.and(Filter.parse(table, own)))
                                .count(tx)));
        return new Count(
                table,
                RecordCounts.of(tx).in(table),
                RecordSearch.of(table, filter).count(tx),
                byParty);
    }
}
