package interco.webhook;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.data.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Splits a delivery into its events. */
public final class Events {
    /** Under this name a stored delivery has its sender's id for it. */
    static final String ID_HEADER = "id";

    private Events() {}

    public static List<Event> of(SourceSpec spec, Table table, Map<String, String> headers, byte[] body) {
        try {
            JsonNode json = parse(headers, body);
            return switch (requireNonNull(spec.format())) {
                case JSON -> plain(json, requireNonNull(spec.records()));
                case CLOUDEVENTS -> CloudEvents.of(headers, json);
                case DEBEZIUM -> new Debezium(spec, table).events(json);
            };
        } catch (JsonProcessingException e) {
            return List.of(Event.unreadable("it is not valid JSON"
                    + (e.getLocation() == null
                            ? ""
                            : " at line %d, column %d"
                                    .formatted(
                                            e.getLocation().getLineNr(),
                                            e.getLocation().getColumnNr()))));
        } catch (IOException | NumberFormatException e) {
            return List.of(Event.unreadable("it could not be read as JSON in UTF-8"));
        }
    }

    private static JsonNode parse(Map<String, String> headers, byte[] body) throws IOException {
        if (!"gzip".equalsIgnoreCase(headers.get("content-encoding"))) {
            return Json.MAPPER.readTree(body);
        }
        try (InputStream unpacked = new GZIPInputStream(new ByteArrayInputStream(body))) {
            return Json.MAPPER.readTree(unpacked.readNBytes(SourceSpec.LARGEST));
        }
    }

    static Stream<JsonNode> oneOrMany(JsonNode json) {
        return json.isArray() ? json.valueStream() : Stream.of(json);
    }

    /** An array is of events where the pointer finds nothing in the array itself. */
    private static List<Event> plain(JsonNode json, String records) {
        return (json.at(records).isMissingNode() ? oneOrMany(json) : Stream.of(json))
                .map(event -> new Event(
                        null, event, event, Event.isDeleting(event.path("type").textValue()), null))
                .toList();
    }
}
