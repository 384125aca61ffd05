package interco.feed;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.markup.Branches;
import interco.markup.Xml;
import interco.markup.XmlPaths;
import interco.noun.DocumentName;
import interco.noun.FeedSpec;
import interco.noun.TableDocuments;
import interco.source.format.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Reads the records in a document, as a feed's set-up says. It needs no database. */
public final class NounReader {

    /** Of the record itself, and not of a location or a contact within it. */
    private static final String STATUS =
            "Status/Code | ItemStatus/Code | %1$sHeader/Status/Code | %1$sHeader/ItemStatus/Code";

    private static final String DELETED = "Deleted";

    private final FeedSpec spec;
    private final Table table;
    private final XmlPaths tree;
    private final Actions actions;
    private final @Nullable String entityOfAll;

    private NounReader(FeedSpec spec, Table table, XmlPaths tree) {
        this.spec = spec;
        this.table = table;
        this.tree = tree;
        actions = new Actions(tree, DocumentName.nounOf(requireNonNull(spec.document())));
        entityOfAll = text(tree.find("/*/DataArea/*[1]/AccountingEntityID")).orElse(null);
    }

    /** A refusal says why the document has no records for the feed. */
    public static List<Noun> read(FeedSpec spec, Table table, byte[] body, String contentType) {
        if (!Xml.is(contentType, "xml")) {
            throw Refusal.invalid("body", "Its body is not XML.");
        }
        return new NounReader(spec, table, XmlPaths.of(body, contentType, XmlPaths.MOST_NODES)).read();
    }

    private List<Noun> read() {
        List<Node> records = tree.find(spec.recordsPath()).stream()
                .filter(Element.class::isInstance)
                .toList();
        if (records.isEmpty() && !mayHaveNone()) {
            throw Refusal.invalid("body", "It has no record at %s.".formatted(spec.recordsPath()));
        }
        return Branches.eachAlone(records, this::read);
    }

    /** A path that picks some of the nouns may well pick none, and a noun need not have the part that a path names. */
    private boolean mayHaveNone() {
        String path = spec.recordsPath();
        return path.contains("[")
                || (path.matches(".*\\w/[\\w:]+")
                        && tree.find(path.substring(0, path.lastIndexOf('/'))).stream()
                                .anyMatch(parent -> !parent.getNodeName().equals("DataArea")));
    }

    private Noun read(Element record) {
        Map<String, String> values = new LinkedHashMap<>();
        List<Node> keys = new ArrayList<>();
        boolean keepsDeleted = false;
        for (FeedSpec.FieldPath path : spec.paths()) {
            Field field = table.field(path.target()).orElseThrow();
            Node node = main(tree.find(requireNonNull(path.xpath()), record));
            if (node != null) {
                String text = node.getTextContent().strip();
                values.put(field.code(), TableDocuments.mapped(path.map(), field.withoutMidnight(text)));
                keys.addAll(table.isKey(field) ? List.of(node) : List.of());
                keepsDeleted |= text.equalsIgnoreCase(DELETED)
                        && path.map() != null
                        && path.map().containsKey(text);
            }
        }
        List<Node> ids = Stream.concat(keys.stream(), ownId(record).stream()).toList();
        String given = (spec.version() == null
                        ? attribute(ids, "variationID")
                        : text(tree.find(spec.version(), record)))
                .orElse(null);
        String version = given == null ? null : Version.spell(given).orElse(null);
        Actions.Action action = actions.on(record);
        boolean gone = !keepsDeleted
                && action.effect() == Noun.Effect.UPSERT
                && text(tree.find(STATUS.formatted(record.getNodeName()), record))
                        .filter(DELETED::equalsIgnoreCase)
                        .isPresent();
        return new Noun(
                values,
                gone ? Noun.Effect.DELETE : action.effect(),
                attribute(ids, "accountingEntity").orElse(entityOfAll),
                version,
                given != null && version == null
                        ? "its version is %s, which is neither a number nor a time".formatted(Text.quote(given))
                        : action.problem());
    }

    /** An id may repeat, by scheme. The one with the variationID is the record's own, and else the first that is not empty counts. */
    private static @Nullable Node main(List<Node> found) {
        return found.stream()
                .filter(node -> node instanceof Element element && element.hasAttribute("variationID"))
                .findFirst()
                .or(() -> found.stream()
                        .min(Comparator.comparing(node -> node.getTextContent().isBlank())))
                .orElse(null);
    }

    /** A noun starts with its own ID. Later ones are those of what it refers to. */
    private static Optional<Node> ownId(Element record) {
        return Optional.ofNullable(record.getElementsByTagName("ID").item(0));
    }

    private static Optional<String> attribute(List<Node> elements, String name) {
        return text(elements.stream()
                .filter(Element.class::isInstance)
                .<Node>flatMap(node -> Stream.ofNullable(((Element) node).getAttributeNode(name)))
                .toList());
    }

    private static Optional<String> text(List<Node> found) {
        return found.stream()
                .map(node -> node.getTextContent().strip())
                .filter(text -> !text.isEmpty())
                .findFirst();
    }
}
