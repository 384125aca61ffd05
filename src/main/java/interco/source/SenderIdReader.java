package interco.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import interco.source.format.Event;
import interco.source.format.EventNames;
import interco.source.format.RowChange;
import interco.source.format.SourceSpec;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the ids by which a sender tells its records, where those are not the table's key. */
final class SenderIdReader {
    /** What Debezium puts in a column that can't be null, where the database has told only its own key. */
    private static final Pattern FILLER = Pattern.compile(
            "|false|0+(\\.0+)?|1970-01-01(T00:00:00(\\.0+)?Z)?|00:00:00|AA==|\\{}|\\[]|0{8}(-0{4}){3}-0{12}");

    private final SourceSpec spec;
    private final Set<String> keyPointers;
    private final JsonPointer records;

    SenderIdReader(SourceSpec spec, Set<String> keyPointers) {
        this.spec = spec;
        this.keyPointers = keyPointers;
        records = JsonPointer.compile(requireNonNull(spec.records()));
    }

    Posted.SenderIds of(Event event, JsonNode record, EventNames.Meaning meaning) {
        RowChange change = event.change();
        String pointer = Optional.ofNullable(spec.id())
                .or(() -> likelyId(record, change))
                .orElse(null);
        String id = pointer == null ? null : scalar(record.at(pointer));
        JsonNode listed = event.data().at(records);
        String parent = records.matches() || !(listed.isArray() || listed.isMissingNode())
                ? null
                : scalar(event.data().at(records.head()).path("id"));
        boolean rowDeleted = change != null && meaning.action() == SourceSpec.Action.DELETE;
        return new Posted.SenderIds(
                pointer,
                id,
                parent == null ? null : meaning.noun() + " " + parent,
                change != null && change.op().equals("u") && !hasKeyAsItWas(change),
                change != null && rowDeleted && isKeyMadeUp(change, record),
                rowDeleted && told(record).equals(Collections.singleton(pointer)));
    }

    private boolean hasKeyAsItWas(RowChange change) {
        JsonNode before = change.before().at(records);
        return keyPointers.stream()
                        .allMatch(pointer -> before.at(pointer).isValueNode()
                                && !before.at(pointer).isNull())
                && !isKeyMadeUp(change, before);
    }

    /** A member called id or TABLE_id, or a database's first column, unless that is the key here too. */
    private Optional<String> likelyId(JsonNode record, @Nullable RowChange change) {
        String tableId =
                change == null ? "id" : Text.fold(change.source().path("table").asText("") + "id");
        return Stream.concat(
                        record.propertyStream().filter(member -> member.getKey().equalsIgnoreCase("id")),
                        change == null
                                ? Stream.empty()
                                : Stream.concat(
                                        record.propertyStream()
                                                .filter(member -> Text.fold(member.getKey())
                                                        .equals(tableId)),
                                        record.propertyStream().limit(1)))
                .map(SenderIdReader::pointerTo)
                .findFirst()
                .filter(pointer -> !keyPointers.contains(pointer));
    }

    /** Whether a row as it was has fillers where the key is, and values in other columns, which may be all that the database has told. */
    boolean isKeyMadeUp(RowChange change, JsonNode before) {
        return !change.tellsWholeRows()
                && keyPointers.stream().anyMatch(pointer -> isFiller(before.at(pointer)))
                && !keyPointers.containsAll(told(before));
    }

    private static Set<String> told(JsonNode row) {
        return row.propertyStream()
                .filter(member -> !member.getKey().startsWith("__") && !isFiller(member.getValue()))
                .map(SenderIdReader::pointerTo)
                .collect(toSet());
    }

    private static boolean isFiller(JsonNode value) {
        return FILLER.matcher(requireNonNullElse(Json.text(value), "")).matches();
    }

    private static String pointerTo(Map.Entry<String, JsonNode> member) {
        return JsonPointer.empty().appendProperty(member.getKey()).toString();
    }

    private static @Nullable String scalar(JsonNode value) {
        return value.isValueNode() && !value.isNull() && !value.asText().isEmpty() ? value.asText() : null;
    }
}
