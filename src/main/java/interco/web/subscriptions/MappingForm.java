package interco.web.subscriptions;

import static java.util.Objects.requireNonNullElse;

import interco.base.Codes;
import interco.broker.Shape;
import interco.broker.spi.FieldShape;
import interco.broker.spi.Processing;
import interco.broker.spi.TableShape;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.MappingSpec;
import interco.web.FilterRows;
import interco.web.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The mapping step's form. A source table's inputs are named {@code m.CODE.…}, and a target field's {@code m.CODE.r.FIELD.…}. */
public final class MappingForm {
    public static final String CONSTANT = "=";

    /** A source table, and the table that it is to fill: one of the company's, or itself where that is yet to be made. */
    public record Section(TableShape source, Table target, boolean creates, String at, List<FieldShape> untaken) {
        public String row(Field field) {
            return at + "r." + field.code();
        }
    }

    private final Form form;
    private final Shape shape;
    private final Catalog catalog;
    private final Processing processing;
    private final Map<String, String> inputs = new HashMap<>();

    MappingForm(Form form, Shape shape, Catalog catalog, Processing processing) {
        this.form = form;
        this.shape = shape;
        this.catalog = catalog;
        this.processing = processing;
    }

    private static String prefix(String source) {
        return "m." + source + ".";
    }

    public static List<String> valueRows(Form form, String row) {
        return FilterRows.shown(form, row + ".v", ".theirs", ".ours");
    }

    /** Shows a subscription's settled mapping. */
    void fill(Mapping mapping, List<MappingSpec> specs) {
        shape.tables().forEach(source -> form.set(prefix(source.code()) + "seen", true));
        for (Mapping.TableMap map : mapping.tables()) {
            String at = prefix(map.source());
            Table table = catalog.find(map.tableId()).orElseThrow();
            Optional<MappingSpec> spec = specs.stream()
                    .filter(one -> map.source().equals(one.source()))
                    .findFirst();
            List<String> except = spec.map(MappingSpec::except).orElse(null);
            boolean ruled = spec.map(MappingSpec::fields).isPresent();
            form.tick(at + "later", ruled && map.follows())
                    .setAll(at + "except", requireNonNullElse(except, List.of()));
            form.tick(at + "take", true)
                    .set(at + "target", table.code())
                    .set(at + "rowsFor", table.code())
                    .set(at + "which", ruled || !map.follows() ? "chosen" : except == null ? "all" : "except")
                    .setAll(
                            at + "matchOn",
                            map.matchOn().stream()
                                    .flatMap(slot -> table.fieldAt(slot).stream())
                                    .map(Field::code)
                                    .toList());
            FilterRows.fill(form, at + "f", map.filter());
            for (Mapping.FieldMap field : map.fields()) {
                String row =
                        at + "r." + table.fieldAt(field.slot()).orElseThrow().code();
                form.set(row + ".from", requireNonNullElse(field.source(), CONSTANT))
                        .set(row + ".constant", field.constant())
                        .set(row + ".edits", field.localEdits());
                int i = 0;
                for (Map.Entry<String, String> pair : field.map().entrySet()) {
                    form.set(row + ".v" + i + ".theirs", pair.getKey())
                            .set(row + ".v" + i++ + ".ours", pair.getValue());
                }
            }
        }
    }

    /** Whether a target was chosen whose fields have not been shown yet. */
    boolean hasNewTargets() {
        return shape.tables().stream()
                .map(source -> prefix(source.code()))
                .anyMatch(at -> form.has(at + "take")
                        && form.has(at + "which", "chosen")
                        && !form.get(at + "rowsFor").equals(form.get(at + "target")));
    }

    /** The sections to show, with the processing's proposals filled in for whatever is shown for the first time. */
    List<Section> sections() {
        List<Section> sections = new ArrayList<>();
        for (TableShape source : shape.tables()) {
            String at = prefix(source.code());
            if (!form.has(at + "seen")) {
                form.set(at + "seen", true).tick(at + "take", true);
            }
            if (!form.has(at + "which")) {
                form.set(at + "which", "chosen")
                        .set(
                                at + "target",
                                processing
                                        .proposeTable(
                                                source,
                                                catalog.all().stream()
                                                        .map(Shape::of)
                                                        .toList())
                                        .map(TableShape::code)
                                        .orElse(""));
            }
            Table target = target(source);
            if (!form.has(at + "rowsFor") || !form.get(at + "rowsFor").equals(form.get(at + "target"))) {
                propose(source, target, at);
            }
            sections.add(new Section(
                    source,
                    target,
                    catalog.find(form.get(at + "target")).isEmpty(),
                    at,
                    source.fields().stream()
                            .filter(field -> target.fields().stream()
                                    .noneMatch(to -> form.has(at + "r." + to.code() + ".from", field.code())))
                            .toList()));
        }
        return sections;
    }

    private Table target(TableShape source) {
        return catalog.find(form.get(prefix(source.code()) + "target")).orElseGet(() -> Shape.asTable(source));
    }

    private void propose(TableShape source, Table target, String at) {
        List.copyOf(form.values().keySet()).stream()
                .filter(name -> name.startsWith(at + "r."))
                .forEach(name -> form.set(name, null));
        form.set(at + "rowsFor", form.get(at + "target"));
        List<FieldShape> free = new ArrayList<>(Shape.of(target).fields());
        for (FieldShape from : source.fields()) {
            int place = source.key().size() == target.keyFields().size()
                    ? source.key().indexOf(from.code())
                    : -1;
            processing
                    .proposeField(from, List.copyOf(free))
                    .or(() -> free.stream()
                            .filter(to -> place >= 0
                                    && to.code().equals(target.layout().key().get(place)))
                            .findFirst())
                    .ifPresent(to -> {
                        free.remove(to);
                        form.set(at + "r." + to.code() + ".from", from.code());
                    });
        }
    }

    List<MappingSpec> specs() {
        List<MappingSpec> specs = new ArrayList<>();
        for (TableShape source : shape.tables()) {
            String at = prefix(source.code());
            if (form.has(at + "take")) {
                String member = "tables[" + specs.size() + "]";
                inputs.put(member + ".target", at + "target");
                inputs.put(member + ".matchOn", at + "matchOn");
                String target = requireNonNullElse(
                        form.given(at + "target"),
                        catalog.find(source.code()).isEmpty()
                                ? source.code()
                                : Codes.from(
                                        source.code(),
                                        '-',
                                        taken -> catalog.find(taken).isPresent()));
                Map<String, String> filter = FilterRows.read(form, at + "f", member + ".filter", inputs);
                List<MappingSpec.FieldRule> rules = form.has(at + "which", "all") || form.has(at + "which", "except")
                        ? null
                        : rules(source, at, member);
                inputs.put(member + ".except", at + "except");
                specs.add(new MappingSpec(
                        source.code(),
                        target,
                        filter.isEmpty() ? null : filter,
                        form.has(at + "matchOn") ? form.all(at + "matchOn") : null,
                        rules,
                        except(source, at, rules)));
            }
        }
        return specs;
    }

    /** To take later fields beside some rules is to except all that those leave out now. */
    private @Nullable List<String> except(TableShape source, String at, @Nullable List<MappingSpec.FieldRule> rules) {
        if (rules == null) {
            return form.has(at + "which", "except") ? form.all(at + "except") : null;
        }
        return form.has(at + "later")
                ? source.fields().stream()
                        .map(FieldShape::code)
                        .filter(code -> !source.key().contains(code)
                                && rules.stream().noneMatch(rule -> code.equals(rule.source())))
                        .toList()
                : null;
    }

    private List<MappingSpec.FieldRule> rules(TableShape source, String at, String member) {
        List<MappingSpec.FieldRule> rules = new ArrayList<>();
        Table target = target(source);
        for (Field field : target.fields()) {
            String row = at + "r." + field.code();
            String from = form.given(row + ".from");
            inputs.put(member + ".fields." + field.code(), row + ".from");
            if (from != null) {
                String rule = member + ".fields[" + rules.size() + "]";
                Map.of(
                                ".source",
                                ".from",
                                ".target",
                                ".from",
                                ".constant",
                                ".constant",
                                ".localEdits",
                                ".edits",
                                ".map",
                                ".from")
                        .forEach((part, input) -> inputs.put(rule + part, row + input));
                Map<String, String> map = new TreeMap<>();
                for (String pair : valueRows(form, row)) {
                    if (!form.get(pair + ".theirs").isEmpty()
                            || !form.get(pair + ".ours").isEmpty()) {
                        map.put(form.get(pair + ".theirs"), form.get(pair + ".ours"));
                    }
                }
                boolean constant = from.equals(CONSTANT);
                rules.add(new MappingSpec.FieldRule(
                        field.code(),
                        constant ? null : from,
                        constant ? form.get(row + ".constant") : null,
                        constant || map.isEmpty() ? null : map,
                        form.choice(row + ".edits", Source.LocalEdits.class),
                        null));
            }
        }
        for (String code : form.all(at + "add")) {
            rules.add(new MappingSpec.FieldRule(
                    target.field(code).isEmpty()
                            ? code
                            : Codes.from(code, '_', taken -> target.field(taken).isPresent()),
                    code,
                    null,
                    null,
                    null,
                    true));
        }
        return rules;
    }

    String inputFor(String member) {
        return inputs.getOrDefault(member, member);
    }
}
