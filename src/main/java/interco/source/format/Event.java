package interco.source.format;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event of a delivery, whatever its format.
 *
 * @param id what a repeat of this event alone has too
 * @param envelope the whole event, in which a version may stand
 * @param data what the source's pointer to its records starts from
 * @param names what its headers or its attributes call it
 * @param change what Debezium says of the row
 * @param problem why it can't be read; it then has no data
 */
public record Event(
        @Nullable String id,
        JsonNode envelope,
        JsonNode data,
        List<String> names,
        @Nullable RowChange change,
        @Nullable String problem) {
    static Event unreadable(String problem) {
        return new Event(null, Json.MAPPER.missingNode(), Json.MAPPER.missingNode(), List.of(), null, problem);
    }

    /** The event itself as data, for a look at what surrounds its records. */
    public Event whole() {
        return new Event(id, envelope, envelope, names, change, problem);
    }
}
