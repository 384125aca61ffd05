package interco.web.webhooks;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.intake.held.PostedOffer;
import interco.source.Extraction;
import interco.source.format.Event;
import interco.source.format.SourceSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A delivery as the source's form looks into it: where its records may be, and which values one has. */
public record Sample(Table table, List<Event> events) {
    private static final int MOST_OPTIONS = 300;
    private static final int DEEPEST = 4;
    private static final int ROWS = 5;

    /** A value of the record that would result, or why its field would refuse it. */
    public record Cell(
            Field field, @Nullable String value, @Nullable String problem) {}

    public record Result(
            List<Cell> cells, boolean deletes, @Nullable String problem) {}

    private JsonNode data() {
        return events.isEmpty() ? Json.MAPPER.missingNode() : events.get(0).data();
    }

    private static JsonNode first(JsonNode json) {
        return json.isArray() ? json.path(0) : json;
    }

    /** The objects and the arrays of objects, outermost first. */
    List<String> places() {
        List<String> places = new ArrayList<>();
        walk(data(), JsonPointer.empty(), DEEPEST, (pointer, json) -> {
            if (first(json).isObject() && !pointer.matches(".*/\\d+(/.*)?")) {
                places.add(pointer);
            }
        });
        return places.stream().limit(MOST_OPTIONS).toList();
    }

    /** The values of the first record at a place, by pointer. */
    Map<String, String> values(String place) {
        Map<String, String> values = new LinkedHashMap<>();
        walk(
                first(data().at(place.startsWith("/") ? place : "")),
                JsonPointer.empty(),
                2 * DEEPEST,
                (pointer, json) -> {
                    if (json.isValueNode() && !pointer.isEmpty() && values.size() < MOST_OPTIONS) {
                        values.put(pointer, requireNonNullElse(Json.text(json), ""));
                    }
                });
        return values;
    }

    private static void walk(JsonNode json, JsonPointer at, int depth, BiConsumer<String, JsonNode> visitor) {
        visitor.accept(at.toString(), json);
        if (depth > 0) {
            json.forEachEntry((name, member) -> walk(member, at.appendProperty(name), depth - 1, visitor));
            for (int i = 0; json.isArray() && i < Math.min(json.size(), 3); i++) {
                walk(json.get(i), at.appendIndex(i), depth - 1, visitor);
            }
        }
    }

    /** The value that is called like a field. */
    Optional<String> propose(String place, Field field) {
        return values(place).keySet().stream()
                .filter(pointer -> List.of(Text.fold(field.code()), Text.fold(field.label()))
                        .contains(Text.fold(pointer)))
                .findFirst();
    }

    /** Where the most fields find a value called like them, or else where the most values are. */
    String likeliestPlace() {
        return places().stream()
                .max(Comparator.<String>comparingLong(place -> table.fields().stream()
                                .filter(field -> propose(place, field).isPresent())
                                .count())
                        .thenComparingLong(place -> first(data().at(place))
                                .valueStream()
                                .filter(JsonNode::isValueNode)
                                .count()))
                .orElse("");
    }

    List<Result> results(SourceSpec spec) {
        Extraction extraction = new Extraction(spec, table);
        return events.stream()
                .limit(ROWS)
                .flatMap(event -> extraction.rows(event).limit(ROWS))
                .limit(ROWS)
                .map(row -> new Result(
                        table.fields().stream()
                                .filter(field -> row.values().containsKey(field.slot()))
                                .map(field -> {
                                    Field.Reading reading =
                                            field.read(row.values().get(field.slot()));
                                    return new Cell(field, reading.value(), reading.problem());
                                })
                                .toList(),
                        row.deletes(),
                        row.problem() != null
                                ? row.problem()
                                : row.doubts().stream()
                                        .map(PostedOffer.Doubted::why)
                                        .findFirst()
                                        .orElse(null)))
                .toList();
    }
}
