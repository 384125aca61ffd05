package interco.document;

import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import interco.base.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.xpath.XPathEvaluationResult;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathFactoryConfigurationException;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** XPath over a document without its namespaces, so that a path works whatever they and their prefixes are. */
final class XmlPaths implements Xml.Visitor {
    private static final int MOST_NODES = 200_000;

    /** For the tree of a body of this length. */
    static long memoryFor(long length) {
        return 4 * length + 200 * Math.min(MOST_NODES, length / 10);
    }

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
    private int nodes;

    XmlPaths() {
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
        if (nodes > MOST_NODES) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "A flow's condition can't look into XML of more than 200,000 elements and attributes.");
        }
        Element element = tree.createElement(path.get(path.size() - 1));
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (!reader.getAttributeLocalName(i).startsWith("xmlns")) {
                element.setAttribute(Xml.local(reader.getAttributeLocalName(i)), reader.getAttributeValue(i));
            }
        }
        at = at.appendChild(element);
    }

    @Override
    public void text(List<String> path, String text) {
        if (!text.isBlank()) {
            at.appendChild(tree.createTextNode(text));
        }
    }

    @Override
    public void end() {
        at = at.getParentNode();
    }

    /** A path that looks through the whole document again for each element would take hours on a large one. */
    static Optional<String> objection(String path) {
        if (SLOW.matcher(path.replaceAll(QUOTED, "''")).find()) {
            return Optional.of(
                    "An XPath here goes downward only: no axes, .., last() or position(), at most two //, and a condition in [ ] holds no other, doesn't start from the root, and compares with a constant on its right.");
        }
        try {
            new XmlPaths().anyAt(path, value -> true);
            return Optional.empty();
        } catch (XPathExpressionException e) {
            return Optional.of(
                    "%s is not an XPath, such as //SalesOrderHeader/TotalAmount.".formatted(Text.quote(path)));
        }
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
    boolean anyAt(String path, Predicate<String> test) throws XPathExpressionException {
        String unprefixed = Pattern.compile("(" + QUOTED + ")|[A-Za-z_][\\w.-]*:")
                .matcher(path)
                .replaceAll(found -> found.group(1) == null ? "" : "$1");
        try {
            XPathFactory factory = XPathFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            XPathEvaluationResult<?> result = factory.newXPath().evaluateExpression(unprefixed, tree);
            if (result.value() instanceof XPathNodes found) {
                return found.size() == 0
                        ? test.test("")
                        : StreamSupport.stream(found.spliterator(), false)
                                .anyMatch(node -> test.test(textOf(node, new StringBuilder())
                                        .toString()
                                        .strip()));
            }
            return test.test(
                    result.value() instanceof Double number && Double.isFinite(number)
                            ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                            : String.valueOf(result.value()));
        } catch (XPathFactoryConfigurationException | RuntimeException e) {
            throw new XPathExpressionException(e);
        }
    }
}
