package interco.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import interco.data.Field;
import interco.data.FieldType;
import interco.data.Table;
import interco.data.Values;
import interco.intake.Mapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the records in an event, and maps each to a table's fields. */
public final class Extraction {
    /**
     * One record. A field that the event doesn't mention is not among its values, and is left alone.
     *
     * @param key null where it has none that could be a record's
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
        Map<Integer, @Nullable String> values = new HashMap<>();
        for (Rule rule : rules) {
            JsonNode value = rule.pointer == null ? Json.MAPPER.nullNode() : record.at(rule.pointer);
            if (!value.isMissingNode() && (!event.deletes() || table.isKey(rule.field))) {
                values.put(rule.field.slot(), rule.map.apply(Json.text(value)));
            }
        }
        Map<Integer, @Nullable String> key = new HashMap<>();
        for (Field field : table.keyFields()) {
            Field.Reading reading = field.read(values.get(field.slot()));
            if (reading.problem() != null) {
                return new Row(values, null, event.deletes(), null, reading.problem());
            }
            key.put(field.slot(), reading.value());
        }
        return new Row(values, table.keyOf(Values.EMPTY.with(key)), event.deletes(), version(event, record), null);
    }

    private @Nullable String version(Event event, JsonNode record) {
        String pointer = spec.version();
        JsonNode version = pointer == null
                ? Json.MAPPER.missingNode()
                : record.at(pointer).isMissingNode() ? event.envelope().at(pointer) : record.at(pointer);
        return Optional.of(version)
                .filter(JsonNode::isValueNode)
                .map(Json::text)
                .map(Text::line)
                .orElse(null);
    }

    /** Numbers and times compare as such, and anything else as text. */
    static boolean isOlder(String version, String than) {
        return Stream.of(FieldType.DECIMAL, FieldType.DATETIME, FieldType.TEXT)
                        .filter(type -> type.spell(version) != null && type.spell(than) != null)
                        .findFirst()
                        .orElseThrow()
                        .compare(version, than)
                < 0;
    }
}
