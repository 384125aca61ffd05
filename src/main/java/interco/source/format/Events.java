package interco.source.format;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.data.table.Table;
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
    public static final String ID_HEADER = "id";

    /** A delivery is applied in one transaction, and the company's other writers wait for it. */
    public static final int MOST_RECORDS = 20_000;

    private Events() {}

    public static List<Event> of(SourceSpec spec, Table table, Map<String, String> headers, byte[] body) {
        try {
            BoundedJson reader = new BoundedJson();
            JsonNode json = reader.read(unpack(headers, body));
            List<Event> events = switch (requireNonNull(spec.format())) {
                case JSON -> plain(json, requireNonNull(spec.records()), EventNames.in(headers));
                case CLOUDEVENTS -> CloudEvents.of(headers, json, reader);
                case DEBEZIUM -> new Debezium(spec, table, headers).events(json);
            };
            if (countRecords(spec, events) > MOST_RECORDS) {
                throw new BoundedJson.TooMuch(MOST_RECORDS, "record");
            }
            return events;
        } catch (BoundedJson.TooMuch e) {
            return List.of(Event.unreadable(requireNonNull(e.getMessage())));
        } catch (JsonProcessingException e) {
            return List.of(Event.unreadable("it is not valid JSON" + Json.flaw(e)));
        } catch (IOException | NumberFormatException e) {
            return List.of(Event.unreadable("it could not be read as JSON in UTF-8"));
        }
    }

    static byte[] unpack(Map<String, String> headers, byte[] body) throws IOException {
        if (!"gzip".equalsIgnoreCase(headers.get("content-encoding"))) {
            return body;
        }
        try (InputStream stream = new GZIPInputStream(new ByteArrayInputStream(body))) {
            byte[] unpacked = stream.readNBytes(SourceSpec.LARGEST + 1);
            if (unpacked.length > SourceSpec.LARGEST) {
                throw new BoundedJson.TooMuch(SourceSpec.LARGEST, "unpacked byte");
            }
            return unpacked;
        }
    }

    public static int countRecords(SourceSpec spec, List<Event> events) {
        return events.stream()
                .map(event -> event.data().at(requireNonNull(spec.records())))
                .mapToInt(records -> records.isArray() ? records.size() : 1)
                .sum();
    }

    public static Stream<JsonNode> oneOrMany(JsonNode json) {
        return json.isArray() ? json.valueStream() : Stream.of(json);
    }

    /** An array is of events where the pointer finds nothing in the array itself. */
    private static List<Event> plain(JsonNode json, String records, List<String> names) {
        return (json.at(records).isMissingNode() ? oneOrMany(json) : Stream.of(json))
                .map(event -> new Event(null, event, event, names, null, null))
                .toList();
    }
}
