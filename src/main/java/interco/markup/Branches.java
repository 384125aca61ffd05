package interco.markup;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.base.Text;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Following a path takes as long as all that stands before its start. So many elements are read one at a time, each with only its own branch in the tree. */
public final class Branches {
    /** Of the elements beside each branch, for all of them together. */
    private static final long MOST_WORK = 50_000_000;

    private final IdentityHashMap<Node, Node> parents = new IdentityHashMap<>();

    private Branches() {}

    /** The tree is left without these elements, those above them, and their siblings of the same names. */
    public static <T> List<T> eachAlone(List<Node> elements, Function<Element, T> read) {
        Branches branches = new Branches();
        elements.forEach(branches::cutOff);
        IdentityHashMap<Node, Integer> sizes = new IdentityHashMap<>();
        long work = elements.stream()
                .flatMap(element -> branches.branchOf(element).stream())
                .map(branches.parents::get)
                .mapToLong(parent -> sizes.computeIfAbsent(
                        parent,
                        unseen -> ((Element) parent).getElementsByTagName("*").getLength()))
                .sum();
        if (work > MOST_WORK) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "It has too much beside its %s to be read. Send fewer in one document."
                            .formatted(Text.count(elements.size(), "record")));
        }
        List<T> results = new ArrayList<>();
        for (Node element : elements) {
            List<Node> branch = branches.branchOf(element);
            branch.forEach(node -> requireNonNull(branches.parents.get(node)).appendChild(node));
            results.add(read.apply((Element) element));
            branch.forEach(node -> node.getParentNode().removeChild(node));
        }
        return results;
    }

    private void cutOff(Node element) {
        for (Node node = element; parentOf(node) instanceof Element parent; node = parent) {
            for (Node sibling = parents.containsKey(node) ? null : parent.getFirstChild(); sibling != null; ) {
                Node next = sibling.getNextSibling();
                if (sibling.getNodeName().equals(node.getNodeName())) {
                    parents.put(parent.removeChild(sibling), parent);
                }
                sibling = next;
            }
        }
    }

    private Node parentOf(Node node) {
        return parents.getOrDefault(node, node.getParentNode());
    }

    /** From an element upward, without the root. */
    private List<Node> branchOf(Node element) {
        return Stream.iterate(element, parents::containsKey, parents::get).toList();
    }
}
