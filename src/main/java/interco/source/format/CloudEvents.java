package interco.source.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** CloudEvents 1.0 over HTTP, in binary, structured and batch mode. */
public final class CloudEvents {
    private static final List<String> REQUIRED = List.of("specversion", "id", "source", "type");

    private CloudEvents() {}

    /** Senders are loose with their content types, so whatever has no attributes in its headers is taken as structured. */
    static List<Event> of(Map<String, String> headers, JsonNode body, BoundedJson reader) {
        if (headers.getOrDefault("content-type", "").toLowerCase(Locale.ROOT).startsWith("application/cloudevents")
                || !headers.containsKey("ce-specversion")) {
            return Events.oneOrMany(body).map(event -> read(event, reader)).toList();
        }
        ObjectNode event = Json.MAPPER.createObjectNode();
        headers.forEach((name, value) -> {
            if (name.startsWith("ce-")) {
                event.put(name.substring("ce-".length()), decode(value));
            }
        });
        return List.of(read(body.isMissingNode() ? event : event.set("data", body), reader));
    }

    /** A plus is no space here: times have them. */
    public static String decode(String header) {
        String unquoted = header.matches("\".*\"")
                ? header.substring(1, header.length() - 1).replaceAll("\\\\(.)", "$1")
                : header;
        return URLDecoder.decode(
                unquoted.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    /** The other attributes are not judged: senders are loose with them, and nothing here depends on them. */
    private static Event read(JsonNode event, BoundedJson reader) {
        for (String name : REQUIRED) {
            if (event.path(name).asText("").isEmpty()) {
                return Event.unreadable("it is not a CloudEvent, since it lacks the attribute \"%s\"".formatted(name));
            }
        }
        boolean encoded = event.hasNonNull("data_base64");
        try {
            JsonNode data = event.path("data");
            return new Event(
                    Json.write(List.of(
                            event.path("source").asText(), event.path("id").asText())),
                    event,
                    encoded
                            ? reader.read(Base64.getMimeDecoder()
                                    .decode(event.path("data_base64").asText()))
                            : data.isTextual() ? reader.read(data.textValue().getBytes(UTF_8)) : data,
                    List.of(event.path("type").asText()),
                    null,
                    null);
        } catch (IOException | IllegalArgumentException e) {
            return Event.unreadable(
                    encoded ? "its \"data_base64\" is not JSON in Base64" : "its \"data\" is text that is not JSON");
        }
    }
}
