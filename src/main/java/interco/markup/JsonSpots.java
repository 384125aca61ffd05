package interco.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.limit.Activity;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where the strings and numbers that pointers lead to are written. A pointer goes through every element of an array at a *, or where it names no index. */
final class JsonSpots {
    private static final int COPIES = 16;

    /** The members by which JWS, the JSON Signature Format and a linked-data proof are known, by the member that holds them. */
    private static final Map<String, Set<String>> SIGNATURES = Map.of(
            "signature",
            Set.of("algorithm", "signers", "chain"),
            "signatures",
            Set.of("signature"),
            "proof",
            Set.of("proofValue", "signatureValue", "jws"));

    private final List<JsonPointer> pointers;
    private final List<Spot> spots = new ArrayList<>();
    private final Set<String> ofFlatJws = new HashSet<>(Set.of("payload", "signature"));
    private boolean signed;

    private JsonSpots(List<String> pointers) {
        this.pointers = pointers.stream().map(JsonPointer::compile).toList();
    }

    static EditableBody find(byte[] bytes, List<String> pointers) {
        Activity.unpacks((long) COPIES * bytes.length);
        try {
            Charset charset = charsetOf(bytes);
            String text = EditableBody.decode(bytes, charset);
            JsonSpots found = new JsonSpots(pointers);
            try (JsonParser parser =
                    Json.MAPPER.createParser(text.replaceFirst("^\uFEFF", " ").toCharArray())) {
                while (parser.nextToken() != null) {
                    found.see(parser);
                }
            }
            return new EditableBody(text, charset, charset, found.spots, found.signed || found.ofFlatJws.isEmpty());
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

    private void see(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        JsonStreamContext place =
                token == JsonToken.START_OBJECT ? parser.getParsingContext().getParent() : parser.getParsingContext();
        if (token == JsonToken.FIELD_NAME) {
            noteSignature(place);
        }
        for (int i = 0;
                i < pointers.size()
                        && (token.isNumeric() || token == JsonToken.VALUE_STRING || token == JsonToken.START_OBJECT);
                i++) {
            JsonPointer rest = rest(pointers.get(i), place);
            if (rest != null && rest.matches() && !parser.getText().isBlank()) {
                if (token == JsonToken.START_OBJECT) {
                    throw Refusal.invalid(
                            "body",
                            "The path %s leads to an object, and not to a code."
                                    .formatted(Text.quote(pointers.get(i).toString())));
                }
                spots.add(spot(i, parser));
                EditableBody.refuseTooMany(spots);
            }
        }
    }

    private void noteSignature(JsonStreamContext object) {
        JsonStreamContext holder =
                object.getParent().inArray() ? object.getParent().getParent() : object.getParent();
        if (holder.inRoot()) {
            ofFlatJws.remove(object.getCurrentName());
        } else if (holder.inObject()) {
            signed |= SIGNATURES.getOrDefault(holder.getCurrentName(), Set.of()).contains(object.getCurrentName());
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
