package interco.endpoint;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import interco.data.write.Erasure;
import interco.db.Tx;
import interco.delivery.Push;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes erased records out of what endpoints have been sent. */
public final class EndpointErasure {
    private EndpointErasure() {}

    /** Turns each of an endpoint's events about an erased record into the event of its erasure. */
    public static void clear(Tx tx, Endpoint endpoint, List<Erasure> erasures) {
        Map<String, Long> versions = erasures.stream()
                .filter(erasure -> erasure.recordId() != null)
                .collect(Collectors.toMap(erasure -> String.valueOf(erasure.recordId()), Erasure::version, Math::max));
        Push.rewrite(tx, endpoint.id(), versions.keySet(), "About an erased record", body -> {
            JsonNode call = Json.read(body, JsonNode.class);
            (call.path("data").isArray() ? call.path("data").valueStream() : Stream.of(call))
                    .filter(event -> event.at("/data/version").asLong()
                            <= versions.getOrDefault(event.at("/data/id").asText(), -1L))
                    .forEach(event -> blank((ObjectNode) event));
            return Json.write(call);
        });
    }

    private static void blank(ObjectNode event) {
        event.put("type", event.path("type").asText().replaceFirst("\\.\\w+$", ".deleted"))
                .put("erased", true)
                .remove(List.of("previousKey", "resent"));
        ObjectNode data = event.withObjectProperty("data").put("status", "deleted");
        data.putObject("overrides");
        data.withObjectProperty("values").properties().forEach(value -> value.setValue(data.nullNode()));
    }
}
