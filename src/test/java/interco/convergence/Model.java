package interco.convergence;

import static java.util.stream.Collectors.toSet;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** What a mesh should come to, worked out from the users' acts alone. It knows nothing of messages, loads or paths. */
final class Model {
    static final List<String> ZONES = List.of("N", "S", "W");

    /** A record at its origin. Its parent is another record's id, so a rename needs no carrying over here. */
    record Item(int owner, String key, String name, String zone, UUID parent) {}

    record Edge(int publisher, int subscriber) {}

    final Map<UUID, Item> items = new LinkedHashMap<>();
    /** The zones that each publisher lets each party have. */
    final Map<Edge, Set<String>> filters = new LinkedHashMap<>();

    final Set<Edge> subscribed = new LinkedHashSet<>();

    String row(Item item) {
        return String.join("|", item.key, item.name, item.zone, item.parent == null ? "" : items.get(item.parent).key);
    }

    /** A company has each record that can reach it from its origin, by any way whose filters all let it through. */
    Set<String> rowsOf(int company) {
        return items.values().stream()
                .filter(item -> reach(item).contains(company))
                .map(this::row)
                .collect(toSet());
    }

    /** Whatever way it has come, a publisher offers what it has and the filter lets through, except to a company that it came through. */
    long dueByAnyWay(Edge edge) {
        return offered(edge).filter(item -> item.owner != edge.subscriber).count();
    }

    long dueFromOrigin(Edge edge) {
        return offered(edge).filter(item -> item.owner == edge.publisher).count();
    }

    private Stream<Item> offered(Edge edge) {
        return items.values().stream()
                .filter(item -> reach(item).contains(edge.publisher)
                        && filters.get(edge).contains(item.zone));
    }

    private Set<Integer> reach(Item item) {
        Set<Integer> reached = new HashSet<>(Set.of(item.owner));
        boolean grown = true;
        while (grown) {
            grown = reached.addAll(subscribed.stream()
                    .filter(edge -> reached.contains(edge.publisher)
                            && filters.get(edge).contains(item.zone))
                    .map(Edge::subscriber)
                    .toList());
        }
        return reached;
    }
}
