package interco.webhook;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import org.jspecify.annotations.Nullable;

/**
 * One event of a delivery, whatever its format.
 *
 * @param id what a repeat of this event alone has too
 * @param envelope the whole event, in which a version may stand
 * @param data what the source's pointer to its records starts from
 * @param problem why it can't be read; it then has no data
 */
public record Event(
        @Nullable String id,
        JsonNode envelope,
        JsonNode data,
        boolean deletes,
        @Nullable String problem) {
    static Event unreadable(String problem) {
        return new Event(null, Json.MAPPER.missingNode(), Json.MAPPER.missingNode(), false, problem);
    }

    static boolean isDeleting(@Nullable String type) {
        return type != null && type.endsWith(".deleted");
    }
}
