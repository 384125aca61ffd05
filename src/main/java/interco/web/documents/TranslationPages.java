package interco.web.documents;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.db.Tx;
import interco.document.Flow;
import interco.document.Flows;
import interco.subscribe.Subscription;
import interco.translate.ReadyPaths;
import interco.translate.Translated;
import interco.translate.Translation;
import interco.web.FilterRows;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A flow's translations, with what they make of a sample. A row's inputs are {@code tN.path}, {@code .kind}, {@code .from} and {@code .to}. A field
 * is chosen as "table field", and a subscription's keys as "table ours|theirs subscription".
 */
public final class TranslationPages {
    /** The result is null until there is a sample and every row is complete. */
    public record Model(
            Flow flow,
            List<Option> fields,
            List<Option> pairs,
            SampleDocument sample,
            @Nullable Translated result,
            @Nullable String text) {
        public List<Option> lookups() {
            return Stream.concat(pairs.stream(), fields.stream()).toList();
        }
    }

    private static final String POINTER = "pointer";

    private final Flows flows;

    public TranslationPages(Flows flows) {
        this.flows = flows;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        connecting.get("/flows/{code}/translation", visit -> {
            Flow flow = flow(visit);
            Form form = visit.form().set("tag", Expected.tagOf(flow.spec()));
            for (int i = 0; i < flow.translations().size(); i++) {
                Translation one = flow.translations().get(i);
                form.set("t" + i + ".path", one.path())
                        .set("t" + i + ".kind", one.pointer() == null ? null : POINTER)
                        .set(
                                "t" + i + ".from",
                                one.table() + " "
                                        + (one.subscription() == null
                                                ? one.from()
                                                : one.to() + " " + one.subscription()))
                        .set("t" + i + ".to", one.subscription() == null ? one.table() + " " + one.to() : null);
            }
            show(visit, flow, false);
        });
        connecting.post("/flows/{code}/translation", visit -> submit(visit, flow(visit)));
    }

    public static List<String> rows(Form form) {
        return FilterRows.shown(form, "t", ".path", ".from");
    }

    public static List<Option> kinds() {
        return List.of(Option.of("", "XML, by XPath"), Option.of(POINTER, "JSON, by pointer"));
    }

    public static List<Option> readyPaths() {
        return Option.all(ReadyPaths.ALL, ReadyPaths::xpath, path -> path.documents() + ": " + path.codes());
    }

    private static Flow flow(Visit visit) {
        return visit.read(tx -> Flow.get(tx, visit.path("code")));
    }

    private void submit(Visit visit, Flow flow) {
        Form form = visit.form();
        String picked = form.has("step", "ready") ? form.given("ready") : form.given("pick");
        if (picked != null) {
            String row = rows(form).stream()
                    .filter(one -> form.given(one + ".path") == null)
                    .findFirst()
                    .orElseThrow();
            form.set(row + ".path", picked).set("ready", null);
            form.set(
                    row + ".kind",
                    form.has("pick")
                                    && visit.read(tx -> SampleDocument.of(visit, tx, List.of()))
                                            .isJson()
                            ? POINTER
                            : null);
        }
        if (!form.has("step", "save")) {
            show(visit, flow, picked == null);
            return;
        }
        visit.attempt(
                () -> {
                    Flow saved = flows.put(
                                    visit.actor(),
                                    flow.code(),
                                    flow.spec().translating(visit.read(tx -> translations(form, tx))),
                                    form.expected())
                            .value();
                    if (form.has("back")) {
                        flows.translateReplies(visit.actor(), saved);
                    }
                    visit.done("/flows", "The translation is saved.");
                },
                () -> show(visit, flow, false));
    }

    /** A refusal names the form's own inputs. */
    private static List<Translation> translations(Form form, Tx tx) {
        Faults faults = new Faults();
        List<Translation> translations = new ArrayList<>();
        for (String row : rows(form)) {
            String path = form.given(row + ".path");
            String[] from = (form.get(row + ".from") + "  ").split(" ", -1);
            String[] to = (form.get(row + ".to") + " ").split(" ", -1);
            boolean keys = !from[2].isEmpty();
            if (path == null) {
                continue;
            }
            if (from[0].isEmpty()) {
                faults.add(row + ".from", "Choose where the codes at %s are looked up.".formatted(path));
            } else if (!keys && !from[0].equals(to[0])) {
                faults.add(row + ".to", "Choose the field that has the translation, in the same table.");
            } else {
                boolean json = form.has(row + ".kind", POINTER);
                Translation one = new Translation(
                        json ? null : path,
                        json ? path : null,
                        keys ? from[2] : null,
                        from[0],
                        keys ? null : from[1],
                        keys ? from[1] : to[1]);
                Faults own = new Faults();
                one.check(tx, own, "");
                own.listed()
                        .forEach(fault -> faults.add(
                                row + (Objects.equals(fault.field(), "") ? ".path" : ".from"), fault.detail()));
                translations.add(one);
            }
        }
        faults.refuseIfAny();
        return translations;
    }

    /** A row that was just picked is not complete, and that is no error yet. */
    private static void show(Visit visit, Flow flow, boolean withErrors) {
        visit.show("flows/translation.jte", visit.read(tx -> {
            SampleDocument sample = SampleDocument.of(visit, tx, flow.documents());
            Translated result = null;
            try {
                List<Translation> translations = translations(visit.form(), tx);
                result = sample.body() == null || translations.isEmpty()
                        ? null
                        : sample.body().translated(tx, translations);
            } catch (Refusal refusal) {
                if (withErrors && visit.form().faults().isEmpty()) {
                    visit.form().reject(refusal);
                }
            }
            return new Model(
                    flow,
                    Catalog.of(tx).all().stream()
                            .flatMap(table -> table.fields().stream()
                                    .map(field -> Option.of(
                                            table.code() + " " + field.code(), table.name() + ": " + field.label())))
                            .toList(),
                    Subscription.all(tx).stream()
                            .flatMap(subscription -> pairs(tx, subscription))
                            .toList(),
                    sample,
                    result,
                    result == null || result.body() == null ? null : SampleDocument.start(result.body()));
        }));
    }

    private static Stream<Option> pairs(Tx tx, Subscription subscription) {
        String party = subscription.party(tx).name();
        return subscription.mapping().tables().stream()
                .flatMap(map -> Catalog.of(tx).find(map.tableId()).stream())
                .filter(table -> table.keyFields().size() == 1)
                .flatMap(table -> Stream.of(
                        Option.of(
                                String.join(" ", table.code(), Translation.OURS, subscription.code()),
                                "%s: the keys of %s, to ours".formatted(table.name(), party)),
                        Option.of(
                                String.join(" ", table.code(), Translation.THEIRS, subscription.code()),
                                "%s: our keys, to those of %s".formatted(table.name(), party))));
    }
}
