package interco.source.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import interco.base.Json;
import interco.base.Text;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.intake.mapping.Mapping;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Debezium's change events: the envelope or the flattened row, with or without its schema, single or batched. */
final class Debezium {
    private static final String UNAVAILABLE = "__debezium_unavailable_value";
    private static final Set<String> MARKERS = markers();
    private static final Set<String> OF_TRANSACTION =
            Set.of("status", "id", "ts_ms", "ts_us", "ts_ns", "event_count", "data_collections");
    private static final Set<String> OF_SCHEMA_CHANGE = Set.of(
            "source", "ts_ms", "ts_us", "ts_ns", "databaseName", "schemaName", "ddl", "tableChanges", "position");
    private static final Set<String> OF_NOTIFICATION =
            Set.of("id", "aggregate_type", "type", "additional_data", "timestamp");
    private static final Set<String> OF_HEARTBEAT = Set.of("ts_ms", "ts_us", "ts_ns");
    private static final int LARGEST_SCALE = 100;

    /** The pointers that fill dates. Without a schema, a whole number there is Debezium's count of days, or a midnight. */
    private final Set<String> dates;

    private final boolean opIsAColumn;
    private final boolean deleteByHeader;

    Debezium(SourceSpec spec, Table table, Map<String, String> headers) {
        opIsAColumn = spec.mapping(table).stream().anyMatch(map -> "/op".equals(map.source()));
        // Debezium Server sends a header in base64, of the value as it is or as JSON.
        deleteByHeader = Set.of("d", "ZA==", "ImQi").contains(headers.getOrDefault("x-debezium-__op", ""));
        dates = spec.mapping(table).stream()
                .filter(map -> map.source() != null
                        && table.fieldAt(map.slot()).orElseThrow().type() == FieldType.DATE)
                .map(Mapping.FieldMap::source)
                .collect(toSet());
    }

    List<Event> events(JsonNode body) {
        // A batch has the headers of its first record.
        List<JsonNode> values = Events.oneOrMany(body).toList();
        return IntStream.range(0, values.size())
                .boxed()
                .flatMap(i -> read(values.get(i), i == 0 && deleteByHeader).stream())
                .toList();
    }

    /** The placeholder for an unchanged large value, as text, bytes, an array or an hstore, each as JSON and as JSON in a text. */
    private static Set<String> markers() {
        byte[] bytes = UNAVAILABLE.getBytes(UTF_8);
        List<Object> scalars = List.of(
                UNAVAILABLE,
                Base64.getEncoder().encodeToString(bytes),
                HexFormat.of().formatHex(bytes),
                UUID.nameUUIDFromBytes(bytes).toString());
        return Stream.of(
                        scalars.stream().map(Object::toString),
                        scalars.stream().map(scalar -> Json.write(List.of(scalar))),
                        Stream.of(
                                Json.write(UNAVAILABLE.chars().toArray()),
                                Json.write(Map.of(UNAVAILABLE, UNAVAILABLE))))
                .flatMap(some -> some)
                .collect(toSet());
    }

    private static boolean isUnavailable(JsonNode value) {
        String text =
                value.isContainerNode() && value.size() <= UNAVAILABLE.length() ? value.toString() : value.asText();
        return MARKERS.contains(text.contains(UNAVAILABLE) ? text.replace(" ", "") : text);
    }

    /** None for a tombstone, a logical message, and what Debezium says about itself. */
    private Optional<Event> read(JsonNode value, boolean deleted) {
        boolean wrapped = value.has("schema") && value.has("payload");
        JsonNode payload = wrapped ? value.get("payload") : value;
        JsonNode schema = wrapped ? value.get("schema") : Json.MAPPER.missingNode();
        boolean enveloped = payload.path("op").isTextual()
                && (payload.has("after") || payload.has("before") || payload.has("source"));
        String op = enveloped
                ? payload.path("op").asText()
                : payload.path("__deleted").asText().equals("true")
                                || deleted
                                || (!opIsAColumn && payload.path("op").asText().equals("d"))
                        ? "d"
                        : payload.path("__op").asText("");
        if (payload.isNull() || payload.isMissingNode() || op.equals("m") || isAboutNoRow(payload)) {
            return Optional.empty();
        }
        Function<String, JsonNode> side =
                name -> row(payload.path(name), fields(schema).getOrDefault(name, schema));
        RowChange change = enveloped
                ? new RowChange(op, side.apply("before"), payload.path("source"))
                        .withoutDefaults(fields(fields(schema).getOrDefault("before", schema)))
                : new RowChange(op, Json.MAPPER.missingNode(), flattenedSource(payload));
        String problem = op.matches("[crud]?")
                ? null
                : op.equals("t")
                        ? "it truncates the table, which a source never does by itself"
                        : "its op is " + Text.quote(op);
        JsonNode row = !enveloped ? row(payload, schema) : op.equals("d") ? change.before() : side.apply("after");
        return Optional.of(new Event(null, payload, row, List.of(), change, problem));
    }

    /** A flattened row may have columns called status or ddl too, so all the members must fit. */
    private static boolean isAboutNoRow(JsonNode payload) {
        Set<String> members = payload.propertyStream().map(Map.Entry::getKey).collect(toSet());
        return (members.contains("ts_ms") && OF_HEARTBEAT.containsAll(members))
                || (payload.path("status").asText().matches("BEGIN|END")
                        && payload.path("id").isTextual()
                        && OF_TRANSACTION.containsAll(members))
                || ((members.contains("ddl") || members.contains("tableChanges"))
                        && OF_SCHEMA_CHANGE.containsAll(members))
                || (members.contains("aggregate_type")
                        && members.contains("additional_data")
                        && OF_NOTIFICATION.containsAll(members));
    }

    /** The flattening adds the members that it is asked for, as __table or __source_table. */
    private static JsonNode flattenedSource(JsonNode row) {
        ObjectNode source = Json.MAPPER.createObjectNode();
        row.forEachEntry((name, value) -> {
            if (name.startsWith("__")) {
                source.set(name.replaceFirst("^__(source_)?", ""), value);
            }
        });
        return source;
    }

    private static Map<String, JsonNode> fields(JsonNode schema) {
        return schema.path("fields")
                .valueStream()
                .collect(Collectors.toMap(
                        field -> field.path("field").asText(), field -> field, (first, second) -> first));
    }

    private JsonNode row(JsonNode row, JsonNode schema) {
        if (!row.isObject()) {
            return row;
        }
        Map<String, JsonNode> types = fields(schema);
        ObjectNode decoded = Json.MAPPER.createObjectNode();
        row.forEachEntry((name, value) -> {
            if (!isUnavailable(value)) {
                JsonNode type = types.getOrDefault(name, Json.MAPPER.missingNode());
                String kind = type.path("name")
                        .asText(type.isMissingNode() && dates.contains("/" + name) ? dateKind(value.asLong()) : "");
                decoded.set(name, decode(value, kind.substring(kind.lastIndexOf('.') + 1), type));
            }
        });
        return decoded;
    }

    /** The units tell themselves apart by their size, for any day from 1974 to 2999. */
    private static String dateKind(long count) {
        long size = Math.abs(count);
        return size < 10_000_000
                ? "Date"
                : size < 100_000_000_000L
                        ? ""
                        : size < 100_000_000_000_000L
                                ? "Timestamp"
                                : size < 100_000_000_000_000_000L ? "MicroTimestamp" : "NanoTimestamp";
    }

    /** What can't be decoded stays as it came, for its field to refuse. */
    private static JsonNode decode(JsonNode value, String kind, JsonNode type) {
        try {
            if (value.size() == 2
                    && value.path("scale").isInt()
                    && value.path("value").isTextual()) {
                return decimal(
                                value.get("value").textValue(),
                                value.get("scale").intValue())
                        .orElse(value);
            }
            if (kind.equals("Decimal") && value.isTextual()) {
                return decimal(value.textValue(), type.at("/parameters/scale").asInt())
                        .orElse(value);
            }
            if (!value.isIntegralNumber() || !value.canConvertToLong()) {
                return value;
            }
            ChronoUnit unit = kind.startsWith("Micro")
                    ? ChronoUnit.MICROS
                    : kind.startsWith("Nano") ? ChronoUnit.NANOS : ChronoUnit.MILLIS;
            return switch (kind.replaceFirst("^(Micro|Nano)", "")) {
                case "Date" ->
                    TextNode.valueOf(LocalDate.ofEpochDay(value.longValue()).toString());
                case "Timestamp" ->
                    TextNode.valueOf(Instant.EPOCH.plus(value.longValue(), unit).toString());
                case "Time" ->
                    TextNode.valueOf(DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(
                            Duration.of(value.longValue(), unit).toNanos())));
                default -> value;
            };
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            return value;
        }
    }

    private static Optional<JsonNode> decimal(String base64, int scale) {
        return scale < -LARGEST_SCALE || scale > LARGEST_SCALE || base64.length() > LARGEST_SCALE
                ? Optional.empty()
                : Optional.of(TextNode.valueOf(
                        new BigDecimal(new BigInteger(Base64.getDecoder().decode(base64)), scale).toPlainString()));
    }
}
