package interco.source.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Text;
import interco.limit.Activity;
import interco.limit.Received;
import java.io.IOException;

/** Reads the JSON of one delivery. A tree takes far more memory than its text, so the values are counted before it is built. */
final class BoundedJson {
    static final int MOST_VALUES = 500_000;

    /** A delivery that is past a bound. The message says which. */
    static final class TooMuch extends RuntimeException {
        TooMuch(int most, String noun) {
            super("it has more than %s, so it must be sent in parts".formatted(Text.count(most, noun)));
        }
    }

    private int values;
    private long bytes;

    JsonNode read(byte[] text) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if ((token.isScalarValue() || token.isStructStart()) && ++values > MOST_VALUES) {
                    throw new TooMuch(MOST_VALUES, "JSON value");
                }
            }
        }
        bytes += text.length;
        Activity.keeps(Received.asTree(bytes, values));
        return Json.MAPPER.readTree(text);
    }
}
