package interco.builtin.odata;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import interco.broker.spi.Property;
import interco.broker.spi.RemoteRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one page of a collection says beside its records.
 *
 * @param link null for the last page, and where the reader has had enough
 */
record Page(long records, @Nullable String link, @Nullable String context) {
    private static final int AT_ONCE = 1000;
    private static final int CHARACTERS_AT_ONCE = 2 * 1024 * 1024;

    /** It streams, since a service need not page at all. */
    static Page read(JsonParser json, List<Property> properties, Predicate<List<RemoteRecord>> reader)
            throws IOException {
        Map<String, Property> wanted = EdmValues.byName(properties);
        Map<String, String> notes = new HashMap<>();
        long count = -1;
        try (json) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                throw Answer.notOData(null);
            }
            for (String name; (name = json.nextFieldName()) != null; ) {
                JsonToken token = json.nextToken();
                if (name.equals("value") && token == JsonToken.START_ARRAY) {
                    count = records(json, wanted, reader);
                    if (count < 0) {
                        return new Page(0, null, null);
                    }
                } else if (token == JsonToken.VALUE_STRING && name.matches("@(odata\\.)?(nextLink|context)")) {
                    notes.put(name.replace("odata.", ""), json.getText());
                }
                json.skipChildren();
            }
            // A reply without a list is no empty list.
            if (json.nextToken() != null || count < 0) {
                throw Answer.notOData(null);
            }
        } catch (JsonProcessingException e) {
            throw Answer.notOData(e);
        }
        return new Page(count, notes.get("@nextLink"), notes.get("@context"));
    }

    /** Less than 0 where the reader has had enough. */
    private static long records(JsonParser json, Map<String, Property> wanted, Predicate<List<RemoteRecord>> reader)
            throws IOException {
        long count = 0;
        while (json.nextToken() != JsonToken.END_ARRAY) {
            List<RemoteRecord> part = new ArrayList<>();
            long start = json.currentLocation().getByteOffset();
            do {
                part.add(EdmValues.record(json, wanted));
            } while (part.size() < AT_ONCE
                    && json.currentLocation().getByteOffset() - start < CHARACTERS_AT_ONCE
                    && json.nextToken() != JsonToken.END_ARRAY);
            count += part.size();
            if (!reader.test(part)) {
                return -1;
            }
            if (json.currentToken() == JsonToken.END_ARRAY) {
                break;
            }
        }
        return count;
    }
}
