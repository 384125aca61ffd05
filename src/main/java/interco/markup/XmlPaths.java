package interco.markup;

import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import interco.base.Text;
import interco.limit.Activity;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.xpath.XPathExpression;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathFactoryConfigurationException;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** XPath over a document without its namespaces, so that a path works whatever they and their prefixes are. */
public final class XmlPaths implements Xml.Visitor {
    /** Of elements and attributes. 10 MB of XML has more only if nearly all are empty. */
    public static final int MOST_NODES = 1_200_000;

    private static final int LONGEST_VALUE = 2000;

    /** What makes the time grow with the square of the document, in a path whose quoted texts have been emptied. */
    private static final Pattern SLOW = Pattern.compile(String.join(
            "|",
            "::",
            "\\.\\.",
            "(//.*){3}",
            "\\b(last|position)\\s*\\(",
            // A condition within a condition, or one that starts from the root.
            "\\[[^\\]]*\\[",
            "\\[([^\\]]*([\\s(,|=<>+-]|[\\d)]\\*))?/",
            // A comparison with anything but a constant.
            "[=<>](?!=|\\s*(''|-?\\d))"));

    private static final String QUOTED = "'[^']*'|\"[^\"]*\"";

    private final org.w3c.dom.Document tree;
    private Node at;
    private final int mostNodes;
    private int nodes;
    private final Map<String, XPathExpression> compiled = new HashMap<>();
    private final Signatures signatures = new Signatures();

    /** Draws the memory for the tree. The body has been found well formed. */
    public static XmlPaths of(byte[] bytes, String contentType, int mostNodes) {
        Activity.unpacks(6L * bytes.length + 200L * Math.min(mostNodes, bytes.length / 10));
        try {
            return Xml.walk(bytes, contentType, new XmlPaths(mostNodes));
        } catch (XMLStreamException e) {
            throw Refusal.invalid("body", "The body can't be read as XML.");
        }
    }

    private XmlPaths(int mostNodes) {
        this.mostNodes = mostNodes;
        try {
            tree = DocumentBuilderFactory.newDefaultInstance()
                    .newDocumentBuilder()
                    .newDocument();
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
        tree.setStrictErrorChecking(false);
        at = tree;
    }

    @Override
    public void start(List<String> path, XMLStreamReader reader) {
        nodes += 1 + reader.getAttributeCount();
        if (nodes > mostNodes) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "A path can't be followed in XML of more than %s elements and attributes."
                            .formatted(Text.number(mostNodes)));
        }
        signatures.start(path, reader);
        Element element = tree.createElement(path.get(path.size() - 1));
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (Xml.counts(reader.getAttributeLocalName(i), element::hasAttribute)) {
                element.setAttribute(Xml.local(reader.getAttributeLocalName(i)), reader.getAttributeValue(i));
            }
        }
        at = at.appendChild(element);
    }

    @Override
    public void text(List<String> path, String text) {
        if (!text.isBlank()) {
            signatures.text(path, text);
            at.appendChild(tree.createTextNode(text));
        }
    }

    @Override
    public void end() {
        at = at.getParentNode();
    }

    /** A path that looks through the whole document again for each element would take hours on a large one. */
    public static Optional<String> objection(String path) {
        if (SLOW.matcher(path.replaceAll(QUOTED, "''")).find()) {
            return Optional.of(
                    "An XPath here goes downward only: no axes, .., last() or position(), at most two //, and a condition in [ ] holds no other, doesn't start from the root, and compares with a constant on its right.");
        }
        try {
            new XmlPaths(0).anyAt(path, value -> true);
            return Optional.empty();
        } catch (Refusal e) {
            return Optional.of(
                    "%s is not an XPath, such as //SalesOrderHeader/TotalAmount.".formatted(Text.quote(path)));
        }
    }

    /** As {@link #objection}, for a path that must lead to elements or attributes. */
    public static Optional<String> objectionToPlaces(String path) {
        return objection(path).or(() -> {
            XmlPaths empty = new XmlPaths(0);
            return empty.evaluate(path, empty.tree) instanceof XPathNodes
                    ? Optional.empty()
                    : Optional.of("%s works a value out, and does not lead to an element or an attribute."
                            .formatted(Text.quote(path)));
        });
    }

    Element root() {
        return tree.getDocumentElement();
    }

    boolean isSigned() {
        return signatures.found();
    }

    /** The start of a node's text, however much is below it. */
    private static StringBuilder textOf(Node node, StringBuilder text) {
        String own = requireNonNullElse(node.getNodeValue(), "");
        text.append(own, 0, Math.min(own.length(), LONGEST_VALUE - text.length()));
        for (Node child = own.isEmpty() ? node.getFirstChild() : null;
                child != null && text.length() < LONGEST_VALUE;
                child = child.getNextSibling()) {
            textOf(child, text);
        }
        return text;
    }

    /** Whether a value that the path finds passes a test. Where it finds none, the empty text stands in. */
    public boolean anyAt(String path, Predicate<String> test) {
        List<Node> found = find(path, tree);
        return found.isEmpty()
                ? test.test("")
                : found.stream()
                        .anyMatch(node -> test.test(
                                textOf(node, new StringBuilder()).toString().strip()));
    }

    /** What a path finds in the whole document. */
    public List<Node> find(String path) {
        return find(path, tree);
    }

    /** A path that works a value out, such as a sum, finds a text that is no part of the document. */
    public List<Node> find(String path, Node from) {
        Object result = evaluate(path, from);
        if (result instanceof XPathNodes found) {
            return StreamSupport.stream(found.spliterator(), false).toList();
        }
        return List.of(tree.createTextNode(
                result instanceof Double number && Double.isFinite(number)
                        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                        : String.valueOf(result)));
    }

    private Object evaluate(String path, Node from) {
        try {
            XPathExpression expression = compiled.get(path);
            if (expression == null) {
                XPathFactory factory = XPathFactory.newDefaultInstance();
                factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
                expression = factory.newXPath().compile(withoutPrefixes(path));
                compiled.put(path, expression);
            }
            return expression.evaluateExpression(from).value();
        } catch (XPathFactoryConfigurationException | XPathExpressionException | RuntimeException e) {
            throw Refusal.invalid(
                    "body", "The XPath %s can't be worked out for this document.".formatted(Text.quote(path)));
        }
    }

    public static String withoutPrefixes(String path) {
        return Pattern.compile("(" + QUOTED + ")|[A-Za-z_][\\w.-]*:")
                .matcher(path)
                .replaceAll(found -> found.group(1) == null ? "" : "$1");
    }
}
