package interco.builtin.odata;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import interco.broker.spi.EntityShape;
import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One request, alone or in a batch. Its path is below the service's root. */
public record ODataRequest(
        String method,
        String path,
        Map<String, String> headers,
        @Nullable JsonNode body) {
    public static ODataRequest of(EntityShape entity, String set, Write write) {
        if (write instanceof Write.Create create) {
            return new ODataRequest("POST", set, Map.of(), EdmValues.body(entity, create.values(), true));
        }
        RemoteRecord seen = write instanceof Write.Change change ? change.seen() : ((Write.Delete) write).seen();
        // Without If-Match, a PATCH of a record that is gone may create it.
        Map<String, String> headers = Map.of("If-Match", requireNonNullElse(seen.tag(), "*"));
        String path = set + Filters.key(entity, seen);
        return write instanceof Write.Change change
                ? new ODataRequest("PATCH", path, headers, EdmValues.body(entity, change.values(), false))
                : new ODataRequest("DELETE", path, headers, null);
    }
}
