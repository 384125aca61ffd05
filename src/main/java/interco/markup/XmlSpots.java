package interco.markup;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.base.Text;
import java.nio.charset.StandardCharsets;
import java.nio.charset.UnsupportedCharsetException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Finds where the values that XPaths lead to are written. A parser tells neither where an attribute's value is nor where the pieces of a
 * text are, so this goes through the tags itself. They are known to be well formed, and without a DTD.
 */
final class XmlSpots {
    private static final Pattern ATTRIBUTE =
            Pattern.compile("\\s*+([^\\s=/>]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|'([^']*+)')");

    /** An element's text, or one of its attributes. */
    private record Wanted(int element, int path, @Nullable String attribute, String value) {}

    private record Found(List<Wanted> wanted, boolean signed) {}

    private final String text;
    private final List<Spot> spots = new ArrayList<>();
    private final Matcher attributes;
    private int at;

    private XmlSpots(String text) {
        this.text = text;
        attributes = ATTRIBUTE.matcher(text);
    }

    static EditableBody find(byte[] bytes, String contentType, List<String> paths) {
        Found found = follow(XmlPaths.of(bytes, contentType, XmlPaths.MOST_NODES), paths);
        try {
            Xml.Encoding encoding = Xml.encoding(bytes, contentType);
            XmlSpots scan = new XmlSpots(EditableBody.decode(bytes, encoding.charset()));
            scan.locate(found.wanted);
            scan.spots.sort(Comparator.comparingInt(Spot::start));
            return new EditableBody(
                    scan.text,
                    encoding.charset(),
                    encoding.certain() ? encoding.charset() : StandardCharsets.US_ASCII,
                    scan.spots,
                    found.signed);
        } catch (XMLStreamException | UnsupportedCharsetException e) {
            throw Refusal.invalid("body", "The body's encoding can't be written.");
        }
    }

    /** Nothing of the tree outlasts this. */
    private static Found follow(XmlPaths tree, List<String> paths) {
        List<Wanted> wanted = new ArrayList<>();
        for (int path = 0; path < paths.size() && !tree.isSigned(); path++) {
            Node element = tree.root();
            int number = 0;
            for (Node node : tree.find(paths.get(path))) {
                Node owner = node instanceof Attr attribute
                        ? attribute.getOwnerElement()
                        : node instanceof Element ? node : node.getParentNode();
                if (owner == null
                        || (!(node instanceof Attr)
                                && ((Element) owner).getElementsByTagName("*").item(0) != null)) {
                    throw Refusal.invalid(
                            "body",
                            "The path %s leads to an element that holds other elements, and not to a code."
                                    .formatted(Text.quote(paths.get(path))));
                }
                for (; !element.isSameNode(owner); number++) {
                    element = following(element);
                }
                String value =
                        (node instanceof Attr ? node : owner).getTextContent().trim();
                EditableBody.refuseTooMany(wanted);
                if (!value.isBlank()) {
                    wanted.add(new Wanted(number, path, node instanceof Attr ? node.getNodeName() : null, value));
                }
            }
        }
        wanted.sort(Comparator.comparingInt(Wanted::element));
        return new Found(wanted, tree.isSigned());
    }

    /** The next element in the document's order. There is one. */
    private static Node following(Node element) {
        Node node = element;
        do {
            Node next = node.getFirstChild();
            for (; next == null; node = node.getParentNode()) {
                next = node.getNextSibling();
            }
            node = next;
        } while (!(node instanceof Element));
        return node;
    }

    private void locate(List<Wanted> wanted) {
        int element = -1;
        Map<String, Spot.Span> values = Map.of();
        for (Wanted one : wanted) {
            for (; element < one.element; element++) {
                values = nextStartTag();
            }
            spots.add(new Spot(
                    one.path,
                    one.value,
                    trimmed(one.attribute == null ? content() : List.of(requireNonNull(values.get(one.attribute))))));
        }
    }

    /** Moves past it, and returns its attributes by their local names. */
    private Map<String, Spot.Span> nextStartTag() {
        at = text.indexOf('<', at);
        while ("!?/".indexOf(text.charAt(at + 1)) >= 0) {
            at = text.indexOf('<', endOfMarkup(at));
        }
        while (" \t\r\n/>".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        Map<String, Spot.Span> values = new HashMap<>();
        for (; attributes.region(at, text.length()).lookingAt(); at = attributes.end()) {
            int group = attributes.start(2) >= 0 ? 2 : 3;
            if (Xml.counts(attributes.group(1), values::containsKey)) {
                values.put(
                        Xml.local(attributes.group(1)),
                        new Spot.Span(
                                attributes.start(group),
                                attributes.end(group),
                                group == 2 ? Spot.Style.IN_DOUBLE_QUOTES : Spot.Style.IN_SINGLE_QUOTES));
            }
        }
        at = text.indexOf('>', at) + 1;
        return values;
    }

    /** Of a comment, a CDATA section, a processing instruction or an end tag. */
    private int endOfMarkup(int start) {
        if (text.startsWith("<!--", start)) {
            return text.indexOf("-->", start + "<!--".length()) + "-->".length();
        }
        String end = text.startsWith("<![", start) ? "]]>" : text.startsWith("<?", start) ? "?>" : ">";
        return text.indexOf(end, start + 2) + end.length();
    }

    /** The pieces of text of the element whose start tag was passed last, which holds no other. */
    private List<Spot.Span> content() {
        List<Spot.Span> pieces = new ArrayList<>();
        for (int from = at; ; ) {
            int markup = text.indexOf('<', from);
            pieces.add(new Spot.Span(from, markup, Spot.Style.TEXT));
            if (text.startsWith("</", markup)) {
                return pieces;
            }
            from = endOfMarkup(markup);
            if (text.startsWith("<![", markup)) {
                pieces.add(new Spot.Span(markup + "<![CDATA[".length(), from - "]]>".length(), Spot.Style.CDATA));
            }
        }
    }

    /** Without the spaces around the whole. */
    private List<Spot.Span> trimmed(List<Spot.Span> pieces) {
        IntSummaryStatistics filled = pieces.stream()
                .flatMapToInt(piece -> IntStream.range(piece.start(), piece.end()))
                .filter(i -> text.charAt(i) > ' ')
                .summaryStatistics();
        return pieces.stream()
                .map(piece -> new Spot.Span(
                        Math.max(piece.start(), filled.getMin()),
                        Math.min(piece.end(), filled.getMax() + 1),
                        piece.style()))
                .filter(piece -> piece.start() < piece.end())
                .toList();
    }
}
