package interco.web.lists;

import static java.util.Objects.requireNonNull;

import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.Records;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.db.Tx;
import interco.limit.Activity;
import interco.web.Site;
import interco.web.Visit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a list finds, as a tree, for a table that refers to itself. */
public final class TreePage {
    private static final int MOST_SHOWN = 1000;
    private static final int DEEPEST = 20;

    /** {@code children} counts all that are under it, and {@code shown} has those that the page has room for. */
    public record Node(UUID id, String key, String caption, int children, List<Node> shown) {}

    /** {@code top} is null where there are too many records. It stands for the record that the page begins under, if it does. */
    public record Tree(
            ListQuery query,
            List<Reference> parents,
            Reference parent,
            @Nullable Node top,
            int from) {}

    private record Row(
            UUID id, String key, String caption, @Nullable String parent) {}

    private TreePage() {}

    public static void register(Site site) {
        site.get("/tables/{table}/tree", visit -> visit.show("lists/tree.jte", visit.read(tx -> tree(visit, tx))));
    }

    static List<Reference> parents(Catalog catalog, Table table) {
        return catalog.referencesFrom(table).stream()
                .filter(reference -> reference.to().id() == table.id())
                .toList();
    }

    private static Tree tree(Visit visit, Tx tx) {
        Table table = Catalog.of(tx).get(visit.path("table"));
        ListQuery query = ListQuery.of(visit.form(), table);
        List<Reference> parents = parents(Catalog.of(tx), table);
        Reference parent = parents.stream()
                .filter(one -> one.field().code().equals(visit.form().get("by")))
                .findFirst()
                .or(() -> parents.stream().findFirst())
                .orElseThrow(() -> Refusal.notFound("field that refers to its own table in", table.name()));
        RecordSearch search = query.search(visit.local());
        long count = search.count(tx);
        if (count > RecordSearch.LARGE) {
            return new Tree(query, parents, parent, null, 0);
        }
        Activity.keeps(1000 * count);
        Map<String, Row> rows = new LinkedHashMap<>();
        search.forEach(
                tx,
                record -> rows.put(
                        record.liveKey(),
                        new Row(
                                record.id(),
                                record.liveKey(),
                                Text.shortened(table.captionOf(record.values()), 100),
                                parent.keyIn(record.values()))));
        Map<String, List<Row>> children = childrenOf(rows);
        Row under = rows.values().stream()
                .filter(row -> row.id.toString().equals(visit.form().get("under")))
                .findFirst()
                .orElse(new Row(Records.FIRST_ID, "", "", null));
        int from = (int) Math.min(count, Ids.number(visit.form().get("from")));
        return new Tree(query, parents, parent, unfold(under, from, children), from);
    }

    /** By the parent's key, which is empty for the top. There stand also those whose parent is not found, and one of each circle. */
    private static Map<String, List<Row>> childrenOf(Map<String, Row> rows) {
        Set<String> cut = new HashSet<>();
        Set<String> seen = new HashSet<>();
        for (Row start : rows.values()) {
            Set<String> way = new HashSet<>();
            Row row = start;
            while (row != null && seen.add(row.key)) {
                way.add(row.key);
                row = rows.get(row.parent);
            }
            if (row != null && way.contains(row.key)) {
                cut.add(row.key);
            }
        }
        return rows.values().stream()
                .collect(Collectors.groupingBy(row ->
                        rows.containsKey(row.parent) && !cut.contains(row.key) ? requireNonNull(row.parent) : ""));
    }

    /** Level by level, as far as there is room. */
    private static Node unfold(Row start, int from, Map<String, List<Row>> children) {
        Function<Row, Node> node = row -> new Node(
                row.id,
                row.key,
                row.caption,
                children.getOrDefault(row.key, List.of()).size(),
                new ArrayList<>());
        Node top = node.apply(start);
        List<Node> level = List.of(top);
        for (int depth = 0, room = MOST_SHOWN; depth < DEEPEST; depth++) {
            List<Node> next = new ArrayList<>();
            for (Node parent : level) {
                children.getOrDefault(parent.key, List.of()).stream()
                        .skip(depth == 0 ? from : 0)
                        .limit(room)
                        .map(node)
                        .forEach(parent.shown::add);
                room -= parent.shown.size();
                next.addAll(parent.shown);
            }
            level = next;
        }
        return top;
    }
}
