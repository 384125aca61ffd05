package interco.source.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import interco.base.Json;
import interco.intake.inbox.Posts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Takes some records out of a stored delivery, so that its others can still be replayed.
 *
 * @param records the source's pointer to them
 * @param hasUnwanted tells of a body whether it has any that must go
 */
public record Redaction(String records, Predicate<byte[]> hasUnwanted) {
    /** None where nothing else is left, or where they are not in a list from which they can be taken. */
    public Optional<byte[]> of(Posts.Post post) {
        try {
            JsonNode body = new BoundedJson().read(Events.unpack(post.headers().values(), post.body()));
            return clear(body, body, true) ? Optional.of(bytes(body)) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** A list of events may stand around a list of records. Each element is judged as the only one of its list. */
    private boolean clear(JsonNode body, JsonNode part, boolean outermost) {
        if (!hasUnwanted.test(bytes(body))) {
            return true;
        }
        ArrayNode list = Stream.of(
                        outermost ? part : Json.MAPPER.missingNode(), part.at("/data" + records), part.at(records))
                .filter(JsonNode::isArray)
                .map(ArrayNode.class::cast)
                .findFirst()
                .orElse(null);
        if (list == null) {
            return false;
        }
        List<JsonNode> kept = new ArrayList<>();
        for (JsonNode element : list.valueStream().toList()) {
            list.removeAll().add(element);
            if ((outermost && part.isArray()) ? clear(body, element, false) : !hasUnwanted.test(bytes(body))) {
                kept.add(element);
            }
        }
        list.removeAll().addAll(kept);
        return !kept.isEmpty() && !hasUnwanted.test(bytes(body));
    }

    private static byte[] bytes(JsonNode body) {
        return Json.write(body).getBytes(UTF_8);
    }
}
