package interco.document;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import javax.xml.xpath.XPathExpressionException;
import org.jspecify.annotations.Nullable;

/** A document's bytes, which are never altered, and what can be read from them. */
public final class Body {
    public static final int LARGEST = 10 * 1024 * 1024;

    private static final String XML = "application/xml";
    private static final String JSON = "application/json";

    private final byte[] bytes;
    private final String contentType;
    private final Bod bod;
    private @Nullable XmlPaths tree;
    private @Nullable JsonNode json;

    private Body(byte[] bytes, String contentType, Bod bod) {
        this.bytes = bytes;
        this.contentType = contentType;
        this.bod = bod;
    }

    /** What says that it is XML or JSON must be so. Without a type, the content tells. */
    public static Body of(byte[] bytes, @Nullable String contentType) {
        if (bytes.length > LARGEST) {
            throw new Refusal(Refusal.Kind.TOO_LARGE, "A document can be 10 MB at most.");
        }
        if (contentType == null) {
            return Stream.of(XML, JSON)
                    .flatMap(guess -> attempt(bytes, guess).stream())
                    .findFirst()
                    .orElseGet(() -> new Body(bytes, "text/plain", Bod.NONE));
        }
        if (!contentType.matches("[\\w.+-]{1,60}/[\\w.+-]{1,100}( *;[ -~]{0,100})?")) {
            throw Refusal.invalid(
                    "contentType",
                    "%s is not a content type, such as application/xml.".formatted(Text.quote(contentType)));
        }
        try {
            return read(bytes, contentType);
        } catch (XMLStreamException | IOException e) {
            throw Refusal.invalid(
                    "body",
                    "The body is not valid %s, or is nested more than %d deep: %s"
                            .formatted(
                                    is(contentType, "xml") ? "XML" : "JSON",
                                    Json.DEEPEST,
                                    Text.line(String.valueOf(
                                            e instanceof JsonProcessingException problem
                                                    ? problem.getOriginalMessage()
                                                    : e.getMessage()))));
        }
    }

    private static Optional<Body> attempt(byte[] bytes, String contentType) {
        try {
            return Optional.of(read(bytes, contentType));
        } catch (XMLStreamException | IOException e) {
            return Optional.empty();
        }
    }

    private static boolean is(String contentType, String kind) {
        return contentType.toLowerCase(Locale.ROOT).matches("[^;]*[/+]" + kind + " *(;.*)?");
    }

    private static Body read(byte[] bytes, String contentType) throws XMLStreamException, IOException {
        if (is(contentType, "json")) {
            try (com.fasterxml.jackson.core.JsonParser parser = Json.MAPPER.createParser(bytes)) {
                if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
                    throw new IOException("It must be one value.");
                }
            }
        }
        return new Body(
                bytes,
                contentType,
                is(contentType, "xml") ? Xml.walk(bytes, Bod.Reader::new).bod() : Bod.NONE);
    }

    byte[] bytes() {
        return bytes;
    }

    String contentType() {
        return contentType;
    }

    Bod bod() {
        return bod;
    }

    /** Nothing, if it is not XML. */
    List<String> atXPath(String path) {
        try {
            if (tree == null && is(contentType, "xml")) {
                tree = Xml.walk(bytes, XmlPaths::new);
            }
            return tree == null ? List.of() : tree.evaluate(path);
        } catch (XMLStreamException | XPathExpressionException e) {
            throw Refusal.invalid(
                    "body",
                    "The XPath %s of a flow can't be worked out for this document.".formatted(Text.quote(path)));
        }
    }

    /** Nothing, if it is not JSON. An array gives each of its values. */
    List<String> atPointer(String pointer) {
        try {
            if (json == null) {
                json = is(contentType, "json") ? Json.MAPPER.readTree(bytes) : Json.MAPPER.missingNode();
            }
        } catch (IOException | NumberFormatException e) {
            throw Refusal.invalid("body", "The body can't be read as JSON for a flow's condition.");
        }
        JsonNode found = json.at(pointer);
        return (found.isArray() ? found.valueStream() : Stream.of(found))
                .filter(value -> !value.isMissingNode())
                .map(value -> requireNonNullElse(Json.text(value), ""))
                .toList();
    }
}
