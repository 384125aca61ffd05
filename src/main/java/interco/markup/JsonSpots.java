package interco.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import interco.base.Json;
import interco.base.Refusal;
import interco.limit.Activity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where the strings and numbers that pointers lead to are written. A pointer goes through every element of an array at a *, or where it names no index. */
final class JsonSpots {
    private static final int COPIES = 16;

    private JsonSpots() {}

    static EditableBody find(byte[] bytes, List<String> pointers) {
        Activity.unpacks((long) COPIES * bytes.length);
        try {
            Charset charset = charsetOf(bytes);
            String text = EditableBody.decode(bytes, charset);
            List<JsonPointer> compiled =
                    pointers.stream().map(JsonPointer::compile).toList();
            List<Spot> spots = new ArrayList<>();
            Set<String> members = new HashSet<>();
            try (JsonParser parser =
                    Json.MAPPER.createParser(text.replaceFirst("^\uFEFF", " ").toCharArray())) {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    JsonStreamContext place = parser.getParsingContext();
                    if (token == JsonToken.FIELD_NAME && place.getNestingDepth() <= 2) {
                        noteSignature(place, members);
                    }
                    for (int i = 0;
                            i < compiled.size() && (token.isNumeric() || token == JsonToken.VALUE_STRING);
                            i++) {
                        JsonPointer rest = rest(compiled.get(i), place);
                        if (rest != null && rest.matches() && !parser.getText().isBlank()) {
                            spots.add(spot(i, parser));
                        }
                    }
                }
            }
            return new EditableBody(
                    text,
                    charset,
                    charset,
                    spots,
                    members.contains("/signature/algorithm")
                            || members.contains("/proof/proofValue")
                            || members.contains("/proof/jws")
                            || (members.contains("/payload")
                                    && (members.contains("/signature") || members.contains("/signatures"))));
        } catch (IOException e) {
            throw Refusal.invalid("body", "The body can't be read as JSON.");
        }
    }

    private static Charset charsetOf(byte[] bytes) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(new ByteArrayInputStream(bytes))) {
            return parser.getInputSource() instanceof InputStreamReader reader
                    ? Charset.forName(reader.getEncoding())
                    : UTF_8;
        }
    }

    /** The members by which JWS, the JSON Signature Format and a linked-data proof are known. */
    private static void noteSignature(JsonStreamContext place, Set<String> members) {
        if (place.getCurrentName().matches("payload|signatures?|algorithm|proofValue|jws")) {
            members.add(place.pathAsPointer().toString());
        }
    }

    /** What is left of a pointer at a place, or null if it leads elsewhere. */
    private static @Nullable JsonPointer rest(JsonPointer pointer, JsonStreamContext place) {
        JsonPointer above = place.inRoot() ? pointer : rest(pointer, place.getParent());
        if (above == null || place.inRoot()) {
            return above;
        }
        if (above.matchesProperty("*")) {
            return above.tail();
        }
        return place.inObject()
                ? above.matchProperty(place.getCurrentName())
                : above.mayMatchElement() ? above.matchElement(place.getCurrentIndex()) : above;
    }

    private static Spot spot(int path, JsonParser parser) throws IOException {
        int start = (int) parser.currentTokenLocation().getCharOffset();
        String value = parser.getText();
        return new Spot(
                path,
                value.strip(),
                List.of(
                        parser.currentToken().isNumeric()
                                ? new Spot.Span(start, start + value.length(), Spot.Style.JSON_NUMBER)
                                : new Spot.Span(
                                        start,
                                        (int) parser.currentLocation().getCharOffset(),
                                        Spot.Style.JSON_STRING)));
    }
}
