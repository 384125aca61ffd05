package interco.document;

import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import interco.base.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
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
    private static final int MOST_NODES = 300_000;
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
                    "A flow's condition can't look into XML of more than 300,000 elements and attributes.");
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
        String bare = path.replaceAll(QUOTED, "''");
        if (bare.contains("::")
                || bare.contains("..")
                || bare.split("//", -1).length > 3
                || Pattern.compile("\\[(?:[^\\]]*(?:[\\s(,|=<>+*-]|\\[))?/")
                        .matcher(bare)
                        .find()
                || bare.matches(".*\\[[^\\]]*\\[.*")) {
            return Optional.of(
                    "An XPath here goes downward only: no axes, no .., at most two //, and a condition in [ ] holds no other and doesn't start from the root.");
        }
        try {
            new XmlPaths().evaluate(path);
            return Optional.empty();
        } catch (XPathExpressionException e) {
            return Optional.of(
                    "%s is not an XPath, such as //SalesOrderHeader/TotalAmount.".formatted(Text.quote(path)));
        }
    }

    List<String> evaluate(String path) throws XPathExpressionException {
        String unprefixed = Pattern.compile("(" + QUOTED + ")|[A-Za-z_][\\w.-]*:")
                .matcher(path)
                .replaceAll(found -> found.group(1) == null ? "" : "$1");
        try {
            XPathFactory factory = XPathFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            XPathEvaluationResult<?> result = factory.newXPath().evaluateExpression(unprefixed, tree);
            List<String> values = new ArrayList<>();
            if (result.value() instanceof XPathNodes found) {
                found.forEach(node ->
                        values.add(requireNonNullElse(node.getTextContent(), "").strip()));
            } else {
                values.add(
                        result.value() instanceof Double number && Double.isFinite(number)
                                ? BigDecimal.valueOf(number)
                                        .stripTrailingZeros()
                                        .toPlainString()
                                : String.valueOf(result.value()));
            }
            return values;
        } catch (XPathFactoryConfigurationException | RuntimeException e) {
            throw new XPathExpressionException(e);
        }
    }
}
