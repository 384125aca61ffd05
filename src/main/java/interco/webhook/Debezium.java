package interco.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import interco.base.Json;
import interco.base.Text;
import interco.data.FieldType;
import interco.data.Table;
import interco.intake.Mapping;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Debezium's change events: the envelope or the flattened row, with or without its schema, single or batched. */
final class Debezium {
    private static final String UNAVAILABLE = "__debezium_unavailable_value";
    private static final Set<String> MARKERS =
            Set.of(UNAVAILABLE, Base64.getEncoder().encodeToString(UNAVAILABLE.getBytes(UTF_8)));
    private static final int LARGEST_SCALE = 100;

    /** The pointers that fill dates. Without a schema, a whole number there can only be Debezium's count of days. */
    private final Set<String> dates;

    Debezium(SourceSpec spec, Table table) {
        dates = spec.mapping(table).stream()
                .filter(map -> map.source() != null
                        && table.fieldAt(map.slot()).orElseThrow().type() == FieldType.DATE)
                .map(Mapping.FieldMap::source)
                .collect(toSet());
    }

    List<Event> events(JsonNode body) {
        return Events.oneOrMany(body).flatMap(value -> read(value).stream()).toList();
    }

    /** None for a tombstone, a heartbeat or a logical message. */
    private Optional<Event> read(JsonNode value) {
        boolean wrapped = value.has("schema") && value.has("payload");
        JsonNode payload = wrapped ? value.get("payload") : value;
        JsonNode schema = wrapped ? value.get("schema") : Json.MAPPER.missingNode();
        String op = payload.has("after") || payload.has("before") || payload.has("source")
                ? payload.path("op").textValue()
                : null;
        if (payload.isNull()
                || payload.isMissingNode()
                || "m".equals(op)
                || (payload.size() == 1 && payload.has("ts_ms"))) {
            return Optional.empty();
        }
        if (op == null) {
            return Optional.of(new Event(
                    null,
                    payload,
                    row(payload, schema),
                    payload.path("__deleted").asText().equals("true"),
                    null));
        }
        if (!op.matches("[crud]")) {
            return Optional.of(Event.unreadable(
                    op.equals("t")
                            ? "it truncates the table, which a source never does by itself"
                            : "its op is " + Text.quote(op)));
        }
        String side = op.equals("d") ? "before" : "after";
        return Optional.of(new Event(
                null,
                payload,
                row(payload.path(side), fields(schema).getOrDefault(side, schema)),
                op.equals("d"),
                null));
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
            if (!value.isTextual() || !MARKERS.contains(value.textValue())) {
                JsonNode type = types.getOrDefault(name, Json.MAPPER.missingNode());
                String kind =
                        type.path("name").asText(type.isMissingNode() && dates.contains("/" + name) ? "Date" : "");
                decoded.set(name, decode(value, kind.substring(kind.lastIndexOf('.') + 1), type));
            }
        });
        return decoded;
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
