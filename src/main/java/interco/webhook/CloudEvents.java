package interco.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import io.cloudevents.CloudEvent;
import io.cloudevents.jackson.JsonCloudEventData;
import io.cloudevents.jackson.JsonFormat;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** CloudEvents 1.0 over HTTP, in binary, structured and batch mode. */
final class CloudEvents {
    private static final ObjectMapper READER =
            Json.MAPPER.copy().registerModule(JsonFormat.getCloudEventJacksonModule());

    private CloudEvents() {}

    /** Senders are loose with their content types, so whatever has no attributes in its headers is taken as structured. */
    static List<Event> of(Map<String, String> headers, JsonNode body) {
        if (headers.getOrDefault("content-type", "").toLowerCase(Locale.ROOT).startsWith("application/cloudevents")
                || !headers.containsKey("ce-specversion")) {
            return Events.oneOrMany(body).map(CloudEvents::read).toList();
        }
        ObjectNode event = Json.MAPPER.createObjectNode();
        headers.forEach((name, value) -> {
            if (name.startsWith("ce-")) {
                event.put(name.substring("ce-".length()), decode(value));
            }
        });
        return List.of(read(body.isMissingNode() ? event : event.set("data", body)));
    }

    /** A plus is no space here: times have them. */
    static String decode(String header) {
        String unquoted = header.matches("\".*\"")
                ? header.substring(1, header.length() - 1).replaceAll("\\\\(.)", "$1")
                : header;
        return URLDecoder.decode(
                unquoted.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    private static Event read(JsonNode json) {
        try {
            if (json instanceof ObjectNode object) {
                // A null attribute counts as absent.
                object.removeNulls();
            }
            CloudEvent event = requireNonNull(READER.treeToValue(json, CloudEvent.class));
            JsonNode data = event.getData() instanceof JsonCloudEventData parsed
                    ? parsed.getNode()
                    : event.getData() == null
                            ? Json.MAPPER.missingNode()
                            : Json.MAPPER.readTree(event.getData().toBytes());
            return new Event(
                    Json.write(List.of(event.getSource().toString(), event.getId())),
                    json,
                    data,
                    Event.isDeleting(event.getType()),
                    null);
        } catch (IOException | RuntimeException e) {
            return Event.unreadable("it is not a CloudEvent with specversion, id, source, type and data in JSON");
        }
    }
}
