package interco.web.syncs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Expected;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.sync.state.SyncSpec;
import interco.web.FilterRows;
import interco.web.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The wizard's inputs for one entity. Their names start with a code for it, so they stay apart whatever else is ticked. */
public record SyncForm(Form form, String entity) {
    public String at() {
        return "m." + Ids.hash(entity).substring(0, 8) + ".";
    }

    public String row(Field field) {
        return at() + "r." + field.code();
    }

    public List<String> valueRows(Field field) {
        return FilterRows.shown(form, row(field) + ".v", ".theirs", ".ours");
    }

    public List<String> constantRows() {
        return FilterRows.shown(form, at() + "c", ".remote", ".constant");
    }

    SyncSpec.Direction direction() {
        SyncSpec.Direction direction = form.choice("direction", SyncSpec.Direction.class);
        if (direction == null) {
            throw Refusal.invalid("direction", "Choose which way the records go.");
        }
        return direction;
    }

    /** Whether the rows are those of the table and the direction that are chosen now. */
    boolean hasRows() {
        return form.has(at() + "rowsFor", rowsFor());
    }

    private String rowsFor() {
        return form.get(at() + "table") + " " + form.get("direction");
    }

    void fillRows(Table table, List<SyncSpec.FieldSpec> fields) {
        List.copyOf(form.values().keySet()).stream()
                .filter(name -> name.startsWith(at() + "r."))
                .forEach(name -> form.set(name, null));
        form.set(at() + "rowsFor", rowsFor());
        boolean fromTheirs = !direction().writes();
        int constants = 0;
        for (SyncSpec.FieldSpec one : fields) {
            if (one.constant() != null) {
                form.set(at() + "c" + constants + ".remote", one.remote())
                        .set(at() + "c" + constants++ + ".constant", one.constant());
                continue;
            }
            String row = row(table.field(one.field()).orElseThrow());
            form.set(row + ".remote", one.remote());
            int i = 0;
            for (Map.Entry<String, String> pair :
                    requireNonNullElse(one.map(), Map.<String, String>of()).entrySet()) {
                form.set(row + ".v" + i + ".theirs", fromTheirs ? pair.getKey() : pair.getValue())
                        .set(row + ".v" + i++ + ".ours", fromTheirs ? pair.getValue() : pair.getKey());
            }
        }
    }

    /** Shows a stored sync. */
    void fill(SyncSpec spec, Table table) {
        form.set("entities", entity)
                .set("direction", spec.direction())
                .set("files", spec.files())
                .set("every", spec.every())
                .set("compareEvery", spec.compareEvery())
                .set("onMatch", spec.onMatch())
                .set("onDrift", spec.onDrift())
                .set("onRemove", spec.onRemove())
                .set("tag", Expected.tagOf(spec))
                .set(at() + "name", spec.name())
                .set(at() + "table", spec.table())
                .set(at() + "cursor", spec.cursor());
        Optional.ofNullable(spec.block())
                .ifPresent(block ->
                        form.set(at() + "block.remote", block.remote()).set(at() + "block.constant", block.constant()));
        FilterRows.fill(form, at() + "f", spec.filter());
        fillRows(table, requireNonNull(spec.fields()));
    }

    /** No more than says what is synced with what. */
    SyncSpec bare(String connector, String table) {
        return new SyncSpec(
                null,
                connector,
                entity,
                table,
                direction(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                form.choice("files", SyncSpec.FileContent.class),
                null,
                null,
                null);
    }

    /** Notes in {@code inputs} which input each member of the spec came from. */
    SyncSpec spec(String connector, Table table, boolean paused, Map<String, String> inputs) {
        List<SyncSpec.FieldSpec> fields = new ArrayList<>();
        for (Field field : table.fields()) {
            String input = row(field) + ".remote";
            if (form.given(input) != null) {
                Stream.of(".remote", ".field", ".map")
                        .forEach(member -> inputs.put("fields[" + fields.size() + "]" + member, input));
                fields.add(new SyncSpec.FieldSpec(field.code(), form.get(input), map(field), null));
            }
        }
        for (String row : constantRows()) {
            if (form.given(row + ".remote") != null || form.given(row + ".constant") != null) {
                Stream.of(".remote", ".constant")
                        .forEach(member -> inputs.put("fields[" + fields.size() + "]" + member, row + member));
                fields.add(new SyncSpec.FieldSpec(
                        null,
                        form.get(row + ".remote"),
                        null,
                        form.get(row + ".constant").strip()));
            }
        }
        Stream.of("name", "table", "cursor", "block.remote", "block.constant")
                .forEach(member -> inputs.put(member, at() + member));
        inputs.put("fields", row(table.keyFields().get(0)) + ".remote");
        return new SyncSpec(
                form.get(at() + "name"),
                connector,
                entity,
                table.code(),
                direction(),
                FilterRows.read(form, at() + "f", "filter", inputs),
                form.given("every"),
                paused,
                fields,
                form.choice("onMatch", SyncSpec.OnMatch.class),
                form.choice("onDrift", SyncSpec.OnDrift.class),
                form.choice("onRemove", SyncSpec.OnRemove.class),
                form.choice("files", SyncSpec.FileContent.class),
                form.given(at() + "cursor"),
                form.given(at() + "block.remote") == null
                        ? null
                        : new SyncSpec.FieldSpec(
                                null,
                                form.get(at() + "block.remote"),
                                null,
                                form.get(at() + "block.constant").strip()),
                form.given("compareEvery"));
    }

    private Map<String, String> map(Field field) {
        Map<String, String> map = new TreeMap<>();
        for (String pair : valueRows(field)) {
            String theirs = form.get(pair + ".theirs").strip();
            String ours = form.get(pair + ".ours").strip();
            String from = direction().writes() ? ours : theirs;
            if (!(theirs + ours).isEmpty() && map.put(from, direction().writes() ? theirs : ours) != null) {
                throw Refusal.invalid(
                        pair + ".theirs",
                        "%s of %s is translated twice."
                                .formatted(from.isEmpty() ? "The blank" : Text.quote(from), field.label()));
            }
        }
        return map;
    }
}
