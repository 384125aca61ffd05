package interco.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import interco.data.Field;
import interco.data.Table;
import interco.data.Values;
import interco.intake.Mapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the records in an event, and maps each to a table's fields. */
public final class Extraction {
    /**
     * One record. A field that the event doesn't mention is not among its values, and is left alone.
     *
     * @param key null where it has a problem
     */
    public record Row(
            Map<Integer, @Nullable String> values,
            @Nullable String key,
            boolean deletes,
            @Nullable String version,
            @Nullable String problem) {}

    private record Rule(
            Field field, Mapping.FieldMap map, @Nullable JsonPointer pointer) {}

    private final SourceSpec spec;
    private final Table table;
    private final List<Rule> rules;

    public Extraction(SourceSpec spec, Table table) {
        this.spec = spec;
        this.table = table;
        rules = spec.mapping(table).stream()
                .map(map -> new Rule(
                        table.fieldAt(map.slot()).orElseThrow(),
                        map,
                        map.source() == null ? null : JsonPointer.compile(map.source())))
                .toList();
    }

    public Stream<JsonNode> records(Event event) {
        return Events.oneOrMany(event.data().at(requireNonNull(spec.records())));
    }

    public Stream<Row> rows(Event event) {
        return event.problem() != null
                ? Stream.of(unreadable(event.problem()))
                : records(event).map(record -> row(event, record));
    }

    private static Row unreadable(String problem) {
        return new Row(Map.of(), null, false, null, problem);
    }

    private Row row(Event event, JsonNode record) {
        if (!record.isContainerNode()) {
            return unreadable(
                    requireNonNull(spec.records()).isEmpty()
                            ? "its data is not an object or an array of them"
                            : "it has no record at " + spec.records());
        }
        boolean deletes = event.deletes() || isOwnDelete(event, record);
        Map<Integer, @Nullable String> values = new HashMap<>();
        for (Rule rule : rules) {
            JsonNode value = rule.pointer == null ? Json.MAPPER.nullNode() : record.at(rule.pointer);
            if (!value.isMissingNode() && (!deletes || table.isKey(rule.field))) {
                values.put(rule.field.slot(), rule.map.apply(rule.field.text(value)));
            }
        }
        Map<Integer, @Nullable String> key = new HashMap<>();
        for (Field field : table.keyFields()) {
            Field.Reading reading = field.read(values.get(field.slot()));
            if (reading.problem() != null) {
                return new Row(values, null, deletes, null, reading.problem());
            }
            key.put(field.slot(), reading.value());
        }
        String given = version(event, record);
        String version = given == null ? null : Version.spell(given).orElse(null);
        if (given != null && version == null) {
            return new Row(
                    values,
                    null,
                    deletes,
                    null,
                    "its version is %s, which is neither a number nor a time such as 2026-12-31 23:59:00"
                            .formatted(Text.quote(given)));
        }
        return new Row(values, table.keyOf(Values.EMPTY.with(key)), deletes, version, null);
    }

    /** In plain JSON, the records of a list that has no type may each have one. */
    private boolean isOwnDelete(Event event, JsonNode record) {
        return spec.format() == SourceSpec.Format.JSON
                && !event.envelope().has("type")
                && Event.isDeleting(record.path("type").textValue());
    }

    private @Nullable String version(Event event, JsonNode record) {
        String pointer = spec.version();
        return Optional.ofNullable(pointer)
                .map(at -> record.at(at).isMissingNode() ? event.envelope().at(at) : record.at(at))
                .map(Json::text)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .orElse(null);
    }

    /** The pointers that someone has chosen and that fill none of these slots, in words. */
    List<String> unfound(Set<Integer> slots, boolean versioned) {
        return Stream.concat(
                        rules.stream()
                                .filter(rule -> spec.fields() != null && !slots.contains(rule.field.slot()))
                                .map(rule -> "%s (for %s)".formatted(rule.pointer, rule.field.label())),
                        Stream.ofNullable(versioned ? null : spec.version())
                                .map(pointer -> pointer + " (for the version)"))
                .toList();
    }
}
