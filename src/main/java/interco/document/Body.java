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
import interco.db.Tx;
import interco.markup.Xml;
import interco.markup.XmlPaths;
import interco.translate.Translated;
import interco.translate.Translation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** A document's bytes as they came, and what can be read from them. */
public final class Body {
    public static final int LARGEST = 10 * 1024 * 1024;

    private static final int MOST_NODES_FOR_CONDITIONS = 200_000;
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
                                    Xml.is(contentType, "xml") ? "XML" : "JSON",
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

    private static Body read(byte[] bytes, String contentType) throws XMLStreamException, IOException {
        if (Xml.is(contentType, "json")) {
            try (JsonParser parser = Json.MAPPER.createParser(bytes)) {
                if (parser.nextToken() == null || parser.skipChildren().nextToken() != null) {
                    throw new IOException("It must be one value.");
                }
            }
        }
        return new Body(
                bytes,
                contentType,
                Xml.is(contentType, "xml")
                        ? Xml.walk(bytes, contentType, new Bod.Reader()).bod()
                        : Bod.NONE);
    }

    public byte[] bytes() {
        return bytes;
    }

    public String contentType() {
        return contentType;
    }

    Bod bod() {
        return bod;
    }

    /** Whether a value that the path finds passes a test. Where it finds none, or this is not XML, the empty text stands in. */
    boolean anyAtXPath(String path, Predicate<String> test) {
        if (tree == null && Xml.is(contentType, "xml")) {
            tree = XmlPaths.of(bytes, contentType, MOST_NODES_FOR_CONDITIONS);
        }
        return tree == null ? test.test("") : tree.anyAt(path, test);
    }

    public Translated translated(Tx tx, List<Translation> translations) {
        // The conditions have been judged, and a translation builds a tree of its own.
        tree = null;
        return Translated.of(tx, bytes, contentType, translations);
    }

    /** As {@link #anyAtXPath}. An array or an object gives each value in it. It streams, since a tree is many times the text's size. */
    boolean anyAtPointer(String pointer, Predicate<String> test) {
        boolean found = false;
        try (JsonParser parser = new FilteringParserDelegate(
                Json.MAPPER.createParser(Xml.is(contentType, "json") ? bytes : new byte[0]),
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
