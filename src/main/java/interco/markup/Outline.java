package interco.markup;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A body's values by path, for someone to pick from. A path that repeats is there once, with its first value. */
public final class Outline {
    private static final int MOST_LINES = 1500;
    private static final int LONGEST_VALUE = 60;

    /** An element, an attribute or a member. Its value is empty if it only holds others. */
    public record Line(int depth, String name, String path, String value) {}

    private final Map<String, Line> lines = new LinkedHashMap<>();

    private Outline() {}

    /** None for a body that is neither XML nor JSON. It has been found well formed. */
    public static List<Line> of(byte[] bytes, String contentType) {
        Outline outline = new Outline();
        try {
            if (Xml.is(contentType, "xml")) {
                Xml.walk(bytes, contentType, outline.new OfXml());
            } else if (Xml.is(contentType, "json")) {
                outline.readJson(bytes);
            }
        } catch (XMLStreamException | IOException e) {
            throw Refusal.invalid("body", "The body can't be read.");
        }
        // A line comes after the one that holds it, also where it was first met in a later repeat.
        Map<String, List<Line>> within = outline.lines.values().stream()
                .collect(Collectors.groupingBy(line -> line.path.substring(0, line.path.lastIndexOf('/'))));
        return below("", within).toList();
    }

    private static Stream<Line> below(String path, Map<String, List<Line>> within) {
        return within.getOrDefault(path, List.of()).stream()
                .flatMap(line -> Stream.concat(Stream.of(line), below(line.path, within)));
    }

    private void add(int depth, String name, String path, String value) {
        Line known = lines.get(path);
        if (known == null ? lines.size() < MOST_LINES : known.value.isEmpty()) {
            lines.put(path, new Line(depth, name, path, Text.shortened(value.strip(), LONGEST_VALUE)));
        }
    }

    private void readJson(byte[] bytes) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(bytes)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                JsonStreamContext place =
                        token.isStructStart() ? parser.getParsingContext().getParent() : parser.getParsingContext();
                if (!place.inRoot() && (token.isStructStart() || token.isScalarValue())) {
                    add(
                            place.getNestingDepth() - 1,
                            place.inArray() ? "each" : place.getCurrentName(),
                            pointerTo(place).toString(),
                            token.isNumeric() || token == JsonToken.VALUE_STRING ? parser.getText() : "");
                }
            }
        }
    }

    private static JsonPointer pointerTo(JsonStreamContext place) {
        return place.inRoot()
                ? JsonPointer.empty()
                : pointerTo(place.getParent()).appendProperty(place.inArray() ? "*" : place.getCurrentName());
    }

    /** The root is a *, so that a path suits an order and its answer alike. */
    private final class OfXml implements Xml.Visitor {
        @Override
        public void start(List<String> path, XMLStreamReader element) {
            text(path, "");
            for (int i = 0; i < element.getAttributeCount(); i++) {
                if (!element.getAttributeLocalName(i).startsWith("xmlns")) {
                    String name = "@" + Xml.local(element.getAttributeLocalName(i));
                    add(path.size(), name, xpath(path) + "/" + name, element.getAttributeValue(i));
                }
            }
        }

        @Override
        public void text(List<String> path, String text) {
            if (!path.isEmpty()) {
                add(path.size() - 1, path.get(path.size() - 1), xpath(path), text);
            }
        }

        private static String xpath(List<String> path) {
            return Stream.concat(Stream.of("/*"), path.stream().skip(1)).collect(joining("/"));
        }
    }
}
