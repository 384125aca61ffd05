package interco.document;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.limit.Activity;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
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
            return looksLikeXml(bytes)
                    ? of(bytes, XML)
                    : attempt(bytes, JSON).orElseGet(() -> new Body(bytes, "text/plain", Bod.NONE));
        }
        if (!contentType.matches("[\\w.+-]{1,60}/[\\w.+-]{1,100}( *;[ -~]{0,100})?")) {
            throw Refusal.invalid(
                    "contentType",
                    "%s is not a content type, such as application/xml.".formatted(Text.quote(contentType)));
        }
        try {
            return read(bytes, contentType);
        } catch (JsonParseException e) {
            throw Refusal.invalid("body", "The body is not valid JSON%s.".formatted(Json.flaw(e)));
        } catch (XMLStreamException | IOException e) {
            throw Refusal.invalid(
                    "body",
                    "The body is not valid %s, or is nested more than %d deep: %s"
                            .formatted(
                                    is(contentType, "xml") ? "XML" : "JSON",
                                    Json.DEEPEST,
                                    Text.line(String.valueOf(e.getMessage()).replaceFirst(", from `.*`", ""))));
        }
    }

    /** Past a byte-order mark, spaces, and the zeros of UTF-16. */
    private static boolean looksLikeXml(byte[] bytes) {
        return new String(bytes, 0, Math.min(bytes.length, 200), StandardCharsets.ISO_8859_1)
                .matches("(?s)[\\s\\x00\\xEF\\xBB\\xBF\\xFE\\xFF]*<.*");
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
            try (JsonParser parser = Json.MAPPER.createParser(bytes)) {
                if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
                    throw new IOException("It must be one value.");
                }
            }
        }
        return new Body(
                bytes,
                contentType,
                is(contentType, "xml")
                        ? Xml.walk(bytes, contentType, new Bod.Reader()).bod()
                        : Bod.NONE);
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

    /** Whether a value that the path finds passes a test. Where it finds none, or this is not XML, the empty text stands in. */
    boolean anyAtXPath(String path, Predicate<String> test) {
        try {
            if (tree == null && is(contentType, "xml")) {
                Activity.unpacks(XmlPaths.memoryFor(bytes.length));
                tree = Xml.walk(bytes, contentType, new XmlPaths());
            }
            return tree == null ? test.test("") : tree.anyAt(path, test);
        } catch (XMLStreamException | XPathExpressionException e) {
            throw Refusal.invalid(
                    "body", "The XPath %s can't be worked out for this document.".formatted(Text.quote(path)));
        }
    }

    /** As {@link #anyAtXPath}. An array or an object gives each value in it. It streams, since a tree is many times the text's size. */
    boolean anyAtPointer(String pointer, Predicate<String> test) {
        boolean found = false;
        try (JsonParser parser = new FilteringParserDelegate(
                Json.MAPPER.createParser(is(contentType, "json") ? bytes : new byte[0]),
                new JsonPointerBasedFilter(pointer),
                TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                false)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                found |= token.isScalarValue();
                if (token.isScalarValue() && test.test(token == JsonToken.VALUE_NULL ? "" : parser.getText())) {
                    return true;
                }
            }
        } catch (IOException e) {
            throw Refusal.invalid("body", "The body can't be read as JSON.");
        }
        return !found && test.test("");
    }
}
