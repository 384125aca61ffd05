package interco.web.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.intake.inbox.Posts;
import interco.source.Sources;
import interco.source.WebhookSource;
import interco.source.format.Event;
import interco.source.format.Events;
import interco.source.format.SourceSpec;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets a source up: from a pasted sample or a received delivery, showing the record that would result. */
public final class SourceEditor {
    /** The table is null until one is chosen, and the values are what its fields can be filled from. */
    public record Model(
            @Nullable WebhookSource source,
            List<Table> tables,
            @Nullable Table table,
            List<Option> deliveries,
            List<Option> places,
            List<Option> values,
            List<Option> versions,
            List<Sample.Result> results,
            boolean mapped) {}

    private final Sources sources;

    public SourceEditor(Sources sources) {
        this.sources = sources;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        connecting.get("/sources/new", visit -> {
            visit.form().set("proof", "standard").set("format", SourceSpec.Format.JSON);
            show(visit, null);
        });
        connecting.post("/sources/new", visit -> submit(visit, null));
        connecting.get("/sources/{code}/edit", visit -> {
            WebhookSource source = SourcePages.source(visit);
            SourceForm.fill(visit.form(), source.spec(), visit.read(source::table));
            show(visit, source);
        });
        connecting.post("/sources/{code}/edit", visit -> submit(visit, SourcePages.source(visit)));
    }

    private static @Nullable Table table(Visit visit) {
        return visit.read(tx -> Catalog.of(tx).find(visit.form().get("table"))).orElse(null);
    }

    private void submit(Visit visit, @Nullable WebhookSource source) {
        Form form = visit.form();
        if (!form.has("step", "save")) {
            show(visit, source);
            return;
        }
        Map<String, String> inputs = new HashMap<>();
        visit.attempt(
                () -> {
                    Table table = table(visit);
                    SourceSpec spec = SourceForm.read(form, source == null ? null : source.spec(), table, inputs);
                    String sample = form.given("delivery") == null ? form.given("sample") : null;
                    if (table != null) {
                        SourceForm.checkKey(form, table);
                    }
                    if (source != null) {
                        sources.put(visit.actor(), source.code(), spec, form.expected(), sample);
                        visit.done(
                                SourcePages.path(source.code()),
                                "The source is saved. If its mapping has changed, what was held is read again.");
                    } else {
                        WebhookSource created = sources.put(
                                        visit.actor(),
                                        Codes.forNew(
                                                form.get("name"),
                                                visit.read(WebhookSource::all),
                                                WebhookSource::code,
                                                WebhookSource::name),
                                        spec,
                                        Expected.ABSENT,
                                        sample)
                                .value();
                        NewSecrets.secret(visit.read(tx -> sources.secret(tx, created)))
                                .showAt(visit, SourcePages.path(created.code()));
                    }
                },
                () -> {
                    form.relocate(name -> inputs.getOrDefault(name.replaceFirst("]\\..*", "]"), name));
                    show(visit, source);
                });
    }

    private static void show(Visit visit, @Nullable WebhookSource source) {
        Form form = visit.form();
        Table table = table(visit);
        Sample sample = table == null ? null : sample(visit, source, table);
        List<Option> deliveries = source == null
                ? List.of()
                : visit.read(tx -> Posts.list(tx, source.id(), Slice.Request.first(20))).items().stream()
                        .map(post -> Option.of(
                                Long.toString(post.position()),
                                "Delivery %d, %s"
                                        .formatted(
                                                post.position(), visit.local().time(post.receivedAt()))))
                        .toList();
        List<Table> tables = visit.read(Catalog::of).all();
        if (table == null || sample == null) {
            visit.show(
                    "sources/edit.jte",
                    new Model(
                            source,
                            tables,
                            table,
                            deliveries,
                            List.of(),
                            List.of(),
                            List.of(),
                            List.of(),
                            table != null && SourceForm.isMapped(form, table)));
            return;
        }
        boolean unchosen = table.fields().stream().allMatch(field -> form.given(SourceForm.input(field)) == null);
        if (!form.has("records") && unchosen) {
            form.set("records", sample.likeliestPlace());
        }
        String place = form.get("records");
        if (unchosen) {
            // So far each field has taken the member with its code. One sample that lacks it doesn't end that.
            boolean byCode = source != null && source.spec().fields() == null && source.tableId() == table.id();
            Set<String> members = sample.values(place).keySet();
            table.fields().forEach(field -> {
                String own = byCode ? "/" + field.code() : "";
                form.set(
                        SourceForm.input(field),
                        members.contains(own)
                                ? own
                                : sample.propose(place, field).orElse(own));
            });
        }
        List<Option> values = options(sample.values(place));
        Map<String, String> versions = new LinkedHashMap<>(sample.values(place));
        new Sample(table, sample.events().stream().limit(1).map(Event::whole).toList())
                .values("")
                .forEach(versions::putIfAbsent);
        List<Option> versionOptions = new ArrayList<>(options(versions));
        if (form.has("format", "debezium")) {
            versionOptions.add(0, Option.of("/source", "The position in the database's log"));
        }
        visit.show(
                "sources/edit.jte",
                new Model(
                        source,
                        tables,
                        table,
                        deliveries,
                        Option.all(
                                sample.places(),
                                pointer -> pointer,
                                pointer -> pointer.isEmpty() ? "The whole of it" : pointer),
                        values,
                        versionOptions,
                        draft(visit, source, table).map(sample::results).orElse(List.of()),
                        true));
    }

    private static List<Option> options(Map<String, String> values) {
        return Option.all(
                values.keySet(),
                pointer -> pointer,
                pointer -> pointer.substring(1) + " = " + Text.quote(values.getOrDefault(pointer, "")));
    }

    /** The part of the form that says how a delivery is read, if that part is sound. What isn't is shown. */
    private static Optional<SourceSpec> draft(Visit visit, @Nullable WebhookSource source, Table table) {
        Form form = visit.form();
        Map<String, String> inputs = new HashMap<>();
        try {
            SourceSpec given = SourceForm.read(form, source == null ? null : source.spec(), table, inputs);
            return Optional.of(new SourceSpec(
                            null,
                            given.table(),
                            given.format(),
                            null,
                            null,
                            given.records(),
                            given.version(),
                            given.id(),
                            given.fields(),
                            given.events(),
                            given.databaseTables(),
                            given.doubts(),
                            null,
                            null)
                    .checked("draft", visit.read(Catalog::of)));
        } catch (Refusal refusal) {
            if (form.faults().isEmpty()) {
                form.reject(refusal);
                form.relocate(name -> inputs.getOrDefault(name.replaceFirst("]\\..*", "]"), name));
            }
            return Optional.empty();
        }
    }

    private static @Nullable Sample sample(Visit visit, @Nullable WebhookSource source, Table table) {
        Form form = visit.form();
        Posts.Post post = source == null || form.given("delivery") == null
                ? null
                : visit.read(tx -> Posts.get(tx, source.id(), form.get("delivery")));
        if (post == null && form.given("sample") == null) {
            return null;
        }
        return draft(visit, source, table)
                .map(spec -> new Sample(
                        table,
                        post != null
                                ? Events.of(spec, table, post.headers().values(), post.body())
                                : Events.of(
                                        spec,
                                        table,
                                        Map.of(),
                                        form.get("sample").getBytes(UTF_8))))
                .orElse(null);
    }
}
