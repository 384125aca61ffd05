package interco.source;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.doubt.Doubt;
import interco.intake.held.PostedOffer;
import interco.intake.mapping.Mapping;
import interco.source.format.Event;
import interco.source.format.EventNames;
import interco.source.format.Events;
import interco.source.format.RowChange;
import interco.source.format.SourceSpec;
import interco.source.format.Version;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the records in an event, and maps each to a table's fields. */
public final class Extraction {

    private record Rule(
            Field field, Mapping.FieldMap map, @Nullable JsonPointer pointer) {}

    private final SourceSpec spec;
    private final Table table;
    private final List<Rule> rules;
    private final EventNames names;
    private final SenderIdReader ids;

    public Extraction(SourceSpec spec, Table table) {
        this.spec = spec;
        this.table = table;
        rules = spec.mapping(table).stream()
                .map(map -> new Rule(
                        table.fieldAt(map.slot()).orElseThrow(),
                        map,
                        map.source() == null ? null : JsonPointer.compile(map.source())))
                .toList();
        names = new EventNames(spec, pointers(field -> true));
        ids = new SenderIdReader(spec, pointers(table::isKey));
    }

    private Set<String> pointers(Predicate<Field> which) {
        return rules.stream()
                .filter(rule -> which.test(rule.field))
                .map(rule -> rule.map.source())
                .filter(Objects::nonNull)
                .collect(toSet());
    }

    /** None of an event that the source has been told to pass over. */
    public Stream<Posted> rows(Event event) {
        return event.problem() != null
                ? Stream.of(Posted.unreadable(event.problem()))
                : Events.oneOrMany(event.data().at(requireNonNull(spec.records())))
                        .flatMap(record -> {
                            EventNames.Meaning meaning = names.of(event, record);
                            return meaning.action() == SourceSpec.Action.IGNORE
                                    ? Stream.empty()
                                    : Stream.of(row(event, record, meaning));
                        });
    }

    private Posted row(Event event, JsonNode record, EventNames.Meaning meaning) {
        boolean deletes = meaning.action() == SourceSpec.Action.DELETE;
        List<PostedOffer.Doubted> doubts = new ArrayList<>(0);
        if (meaning.action() == null) {
            doubts.add(new PostedOffer.Doubted(
                    Doubt.EVENT,
                    null,
                    meaning.name(),
                    false,
                    "it is not clear whether %s deletes it".formatted(Text.quote(meaning.name()))));
        }
        Map<Integer, @Nullable String> values = values(record, meaning.action() != SourceSpec.Action.CHANGE, doubts);
        Field.Reading key = table.readKey(values);
        String given = version(event, record);
        String version = given == null ? null : spell(given, event, record);
        Posted row = new Posted(
                values,
                key.value(),
                formerKey(event, key.value()),
                deletes,
                version,
                ids.of(event, record, meaning),
                doubts,
                null);
        boolean byId = deletes && (row.ids().id() != null || (row.ids().parent() != null && record.isMissingNode()));
        if (!record.isContainerNode() && !byId) {
            return row.refused(
                    requireNonNull(spec.records()).isEmpty()
                            ? "its data is not an object or an array of them"
                            : "it has no record at " + spec.records(),
                    doubts);
        }
        if (key.problem() != null && !byId) {
            return row.refused(key.problem(), doubts);
        }
        return given != null && version == null
                ? row.refused(
                        "its version is %s, which is neither a number nor a time such as 2026-12-31 23:59:00"
                                .formatted(Text.quote(given)),
                        List.of())
                : row;
    }

    private Map<Integer, @Nullable String> values(JsonNode record, boolean keyOnly, List<PostedOffer.Doubted> doubts) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        for (Rule rule : rules) {
            Field field = rule.field;
            JsonNode value = rule.pointer == null ? Json.MAPPER.nullNode() : at(record, rule.pointer);
            if (value.isMissingNode() || (keyOnly && !table.isKey(field))) {
                continue;
            }
            String text = field.text(value);
            // Odoo, among others, writes false for any field that has no value.
            if (value.isBoolean()
                    && !value.booleanValue()
                    && field.type() != FieldType.BOOLEAN
                    && !rule.map.map().containsKey(text)
                    && !field.options().contains(text)) {
                text = spec.repairs(Doubt.FALSE) || table.isKey(field) ? null : text;
                if (text != null && !spec.accepts(Doubt.FALSE)) {
                    doubts.add(new PostedOffer.Doubted(
                            Doubt.FALSE,
                            field.slot(),
                            null,
                            true,
                            "%s is false, which may mean that it has no value".formatted(field.label())));
                }
            }
            values.put(field.slot(), rule.map.apply(text == null ? null : field.withoutMidnight(text)));
        }
        return values;
    }

    /** What lies within a null, a false or an empty array is not unmentioned: it is gone with that. */
    private static JsonNode at(JsonNode record, JsonPointer pointer) {
        JsonNode value = record.at(pointer);
        for (JsonPointer outer = pointer.head();
                value.isMissingNode() && outer != null && !outer.matches();
                outer = outer.head()) {
            JsonNode around = record.at(outer);
            if (!around.isMissingNode()) {
                return around.isNull() || (around.isBoolean() && !around.booleanValue()) || around.isArray()
                        ? Json.MAPPER.nullNode()
                        : value;
            }
        }
        return value;
    }

    /** Debezium's row as it was, where the database has told the key. */
    private @Nullable String formerKey(Event event, @Nullable String key) {
        RowChange change = event.change();
        if (change == null || !change.op().equals("u")) {
            return null;
        }
        JsonNode before = change.before().at(requireNonNull(spec.records()));
        String former = !before.isObject() || ids.isKeyMadeUp(change, before)
                ? null
                : table.readKey(values(before, true, new ArrayList<>())).value();
        return Objects.equals(former, key) ? null : former;
    }

    private @Nullable String version(Event event, JsonNode record) {
        String pointer = spec.version();
        if (pointer != null
                && event.change() != null
                && RowChange.isPosition(pointer)
                && event.change().position().isPresent()) {
            return event.change().position().orElseThrow();
        }
        return Optional.ofNullable(pointer)
                .map(at -> record.at(at).isMissingNode() ? event.envelope().at(at) : record.at(at))
                .filter(value -> !value.isObject() || event.change() == null)
                .map(Json::text)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .orElse(null);
    }

    /** A column of a snapshot row is a version like any other. What Debezium adds says only when the row was read. */
    private @Nullable String spell(String given, Event event, JsonNode record) {
        RowChange change = event.change();
        String pointer = requireNonNull(spec.version());
        String version =
                change != null && change.position().filter(given::equals).isPresent()
                        ? given
                        : Version.spell(given).orElse(null);
        return version != null
                        && change != null
                        && change.isSnapshot()
                        && (pointer.startsWith("/__") || record.at(pointer).isMissingNode())
                ? Version.ofSnapshot(version)
                : version;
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
