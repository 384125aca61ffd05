package interco.web.webhooks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.base.Expected;
import interco.base.Faults;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.doubt.Doubt;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.MappingSpec;
import interco.source.format.Auth;
import interco.source.format.SourceSpec;
import interco.web.FilterRows;
import interco.web.Form;
import interco.web.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source as its form has it. A field's inputs are named {@code f.CODE}, and {@code =} there stands for a constant. */
public final class SourceForm {
    public static final String CONSTANT = "=";

    private static final String OTHER_HMAC = "hmac";
    private static final Map<String, Auth> PRESETS =
            Map.of("standard", Auth.STANDARD, "github", Auth.GITHUB, "shopify", Auth.SHOPIFY, "bearer", Auth.BEARER);

    private SourceForm() {}

    public static List<Option> proofs() {
        return List.of(
                new Option("standard", "Standard Webhooks", "Also Svix, and Debezium Server."),
                new Option("github", "A signature in GitHub's style", null),
                new Option("shopify", "A signature in Shopify's style", null),
                new Option("bearer", "A bearer token", "The simplest, and usual with CloudEvents."),
                new Option(OTHER_HMAC, "Another HMAC-SHA256 of the body", null));
    }

    public static List<Option> formats() {
        return List.of(
                Option.of("json", "Plain JSON"),
                Option.of("cloudevents", "CloudEvents"),
                Option.of("debezium", "Debezium"));
    }

    public static String describe(SourceSpec spec) {
        return Stream.of(
                        formats().stream()
                                .filter(option -> option.value().equals(Text.word(requireNonNull(spec.format())))),
                        proofs().stream().filter(option -> option.value().equals(proof(requireNonNull(spec.auth())))))
                .flatMap(options -> options)
                .map(Option::label)
                .collect(joining(" · "));
    }

    private static String proof(Auth auth) {
        return PRESETS.entrySet().stream()
                .filter(preset -> preset.getValue().equals(auth)
                        || (preset.getValue().scheme() == auth.scheme() && auth.scheme() != Auth.Scheme.HMAC))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(OTHER_HMAC);
    }

    public static String input(Field field) {
        return "f." + field.code();
    }

    public static List<String> pairs(Form form, Field field) {
        return FilterRows.shown(form, input(field) + ".m", ".theirs", ".ours");
    }

    static void fill(Form form, SourceSpec spec, Table table) {
        Auth auth = requireNonNull(spec.auth());
        form.set("name", spec.name())
                .set("table", spec.table())
                .set("format", spec.format())
                .set("proof", proof(auth))
                .set("auth.header", auth.header())
                .set("auth.encoding", auth.encoding())
                .set("auth.prefix", auth.prefix())
                .set("auth.idHeader", auth.idHeader())
                .set("records", spec.records())
                .set("version", spec.version())
                .set("id", spec.id())
                .set("maxBytes", spec.maxBytes())
                .set("maxPerSecond", spec.maxPerSecond())
                .set("tag", Expected.tagOf(spec))
                .setAll("answers", answers(spec).stream().map(Option::value).toList());
        if (spec.fields() != null) {
            table.fields().forEach(field -> form.set(input(field), ""));
            for (Mapping.FieldMap map : spec.mapping(table)) {
                String input = input(table.fieldAt(map.slot()).orElseThrow());
                form.set(input, requireNonNullElse(map.source(), CONSTANT)).set(input + ".constant", map.constant());
                int i = 0;
                for (Map.Entry<String, String> pair : map.map().entrySet()) {
                    form.set(input + ".m" + i + ".theirs", pair.getKey())
                            .set(input + ".m" + i++ + ".ours", pair.getValue());
                }
            }
        }
    }

    static boolean isMapped(Form form, Table table) {
        return table.fields().stream().anyMatch(field -> form.has(input(field)));
    }

    /** The API fills a key without a rule from the member with its code, but here that would belie "Not taken". */
    static void checkKey(Form form, Table table) {
        Faults faults = new Faults();
        table.keyFields().stream()
                .filter(field -> isMapped(form, table) && form.given(input(field)) == null)
                .forEach(field -> faults.add(input(field), "Choose what fills the key %s.".formatted(field.label())));
        faults.refuseIfAny();
    }

    /** What a source has been told about its doubts, each as a box that is ticked for as long as it is to hold. */
    public static List<Option> answers(SourceSpec spec) {
        List<Option> answers = new ArrayList<>();
        each(spec.events())
                .forEach((name, action) -> answers.add(Option.of(
                        "events " + name,
                        "%s %s"
                                .formatted(
                                        Text.quote(name),
                                        switch (action) {
                                            case CHANGE -> "is a change";
                                            case DELETE -> "deletes";
                                            case IGNORE -> "is passed over";
                                        }))));
        each(spec.databaseTables())
                .forEach((name, taken) -> answers.add(Option.of(
                        "databaseTables " + name,
                        "The rows of %s are %s".formatted(name, taken ? "taken" : "passed over"))));
        each(spec.doubts())
                .forEach((kind, answer) -> Text.constant(Doubt.class, kind)
                        .ifPresent(doubt -> answers.add(new Option(
                                "doubts " + kind,
                                answer == SourceSpec.Answer.REPAIR
                                        ? requireNonNull(doubt.repair())
                                        : doubt.acceptance(),
                                doubt.title() + "."))));
        return answers;
    }

    private static <T> Map<String, T> each(@Nullable Map<String, T> answers) {
        return requireNonNullElse(answers, Map.of());
    }

    private static <T> Map<String, T> ticked(Form form, String group, @Nullable Map<String, T> answers) {
        Map<String, T> kept = new TreeMap<>(each(answers));
        kept.keySet().removeIf(name -> !form.has("answers", group + " " + name));
        return kept;
    }

    /** Notes in {@code inputs} which input each rule came from. */
    static SourceSpec read(Form form, @Nullable SourceSpec before, @Nullable Table table, Map<String, String> inputs) {
        Auth preset = PRESETS.get(form.get("proof"));
        String idHeader = form.given("auth.idHeader");
        Auth auth = preset == null
                ? new Auth(
                        Auth.Scheme.HMAC,
                        form.given("auth.header"),
                        form.choice("auth.encoding", Auth.Encoding.class),
                        form.given("auth.prefix"),
                        idHeader)
                : preset.scheme() == Auth.Scheme.BEARER
                        ? new Auth(Auth.Scheme.BEARER, null, null, null, idHeader)
                        : preset;
        List<MappingSpec.FieldRule> rules = table == null || !isMapped(form, table) ? null : rules(form, table, inputs);
        return new SourceSpec(
                form.get("name"),
                form.given("table"),
                form.choice("format", SourceSpec.Format.class),
                auth,
                form.given("secret"),
                form.get("records"),
                form.given("version"),
                form.given("id"),
                rules == null || (before != null && before.fields() == null && isByCode(rules, requireNonNull(table)))
                        ? null
                        : rules,
                before == null ? null : ticked(form, "events", before.events()),
                before == null ? null : ticked(form, "databaseTables", before.databaseTables()),
                before == null ? null : ticked(form, "doubts", before.doubts()),
                form.number("maxBytes", "The largest delivery"),
                form.number("maxPerSecond", "The most deliveries in a second"));
    }

    /** Such rules say nothing, and would keep a field that is added later from being filled. */
    private static boolean isByCode(List<MappingSpec.FieldRule> rules, Table table) {
        return rules.size() == table.fields().size()
                && rules.stream().allMatch(rule -> ("/" + rule.target()).equals(rule.source()) && rule.map() == null);
    }

    private static List<MappingSpec.FieldRule> rules(Form form, Table table, Map<String, String> inputs) {
        List<MappingSpec.FieldRule> rules = new ArrayList<>();
        for (Field field : table.fields()) {
            String from = form.given(input(field));
            Map<String, String> map = new TreeMap<>();
            pairs(form, field).stream()
                    .filter(pair -> form.given(pair + ".theirs") != null || form.given(pair + ".ours") != null)
                    .forEach(pair -> map.put(form.get(pair + ".theirs"), form.get(pair + ".ours")));
            if (from != null) {
                inputs.put("fields[" + rules.size() + "]", input(field));
                rules.add(
                        from.equals(CONSTANT)
                                ? new MappingSpec.FieldRule(
                                        field.code(), null, form.get(input(field) + ".constant"), null, null, null)
                                : new MappingSpec.FieldRule(
                                        field.code(),
                                        form.get(input(field)),
                                        null,
                                        map.isEmpty() ? null : map,
                                        null,
                                        null));
            }
        }
        return rules;
    }
}
