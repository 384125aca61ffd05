package interco.agreement.check;

import static java.util.stream.Collectors.toSet;

import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.party.Party;
import interco.publish.DueTable;
import interco.publish.Terms;
import interco.publish.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Every table that a company publishes, at each of its subscribers. The cells of tables that are not taken are among them. */
public record Matrix(List<Cell> cells) {
    static final Duration LASTING = Duration.ofHours(1);

    private record Row(
            long topicId,
            long partyId,
            long tableId,
            Result result,
            @Nullable Instant differsSince,
            @Nullable Instant differedAt,
            @Nullable Instant remindedAt,
            boolean unregistered) {
        boolean lasts() {
            return differsSince != null
                    && differedAt != null
                    && !differsSince.plus(LASTING).isAfter(differedAt);
        }
    }

    public static Matrix of(Tx tx) {
        return of(tx, false);
    }

    /** With the cells of the parties that could subscribe. One that has, and has never fetched, is known only by asking it. */
    static Matrix possible(Tx tx) {
        return of(tx, true);
    }

    /** The linked parties that have no cell. */
    public List<String> outside(Tx tx) {
        Set<String> subscribers = cells.stream().map(Cell::party).collect(toSet());
        return Party.all(tx).stream()
                .filter(party -> party.linked() && !subscribers.contains(party.code()))
                .map(Party::name)
                .toList();
    }

    private static Matrix of(Tx tx, boolean possible) {
        Map<List<Long>, Row> rows = tx.query(
                        "select topic_id, party_id, table_id, result, differs_since, differed_at, reminded_at, unregistered from agreement_cell where company_id = :company")
                .mapTo(Row.class)
                .collectToMap(row -> List.of(row.topicId, row.partyId, row.tableId), row -> row);
        Map<Topic, List<Long>> subscribers = new LinkedHashMap<>();
        Topic.all(tx).forEach(topic -> subscribers.put(topic, DueTable.partiesOf(tx, topic)));
        List<Cell> cells = new ArrayList<>();
        for (Party party : Party.all(tx)) {
            subscribers.forEach((topic, parties) -> {
                for (Terms.Part part : topic.terms().tables()) {
                    Table table = part.table(Catalog.of(tx));
                    Row row = rows.getOrDefault(
                            List.of(topic.id(), party.id(), table.id()),
                            new Row(0, 0, 0, Result.UNCHECKED, null, null, null, false));
                    if (!parties.contains(party.id())
                            && !row.unregistered
                            && !(possible && topic.terms().offeredTo(party) && party.isReachable())) {
                        continue;
                    }
                    cells.add(new Cell(
                            party.code(),
                            party.name(),
                            topic.code(),
                            topic.name(),
                            table.code(),
                            table.name(),
                            row.result,
                            row.differsSince,
                            row.lasts(),
                            row.remindedAt));
                }
            });
        }
        return new Matrix(cells);
    }

    /** Those that must agree. */
    public List<Cell> taken() {
        return cells.stream().filter(cell -> cell.result().takesTable()).toList();
    }

    public long count(Result.State state) {
        return taken().stream().filter(cell -> cell.state() == state).count();
    }

    public Cell get(String party, String topic, String table) {
        String path = party + "/" + topic + "/" + table;
        return cells.stream()
                .filter(cell -> cell.path().equals(path))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("subscribed table", path));
    }

    /** A cell for each party, and one for each table of a topic, which say what the rows and the columns are. */
    public List<Cell> rows() {
        return firstOfEach(cells, Cell::party);
    }

    public List<Cell> columns() {
        return firstOfEach(cells, Matrix::columnOf).stream()
                .sorted(Comparator.comparing(Cell::topicName, String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(Cell::topic))
                .toList();
    }

    private static List<Cell> firstOfEach(List<Cell> cells, Function<Cell, String> key) {
        return List.copyOf(cells.stream()
                .collect(Collectors.toMap(key, cell -> cell, (first, later) -> first, LinkedHashMap::new))
                .values());
    }

    /** A party's cells, by the column's {@link #columnOf name}. */
    public Map<String, Cell> rowOf(String party) {
        return cells.stream()
                .filter(cell -> cell.party().equals(party))
                .collect(Collectors.toMap(Matrix::columnOf, cell -> cell));
    }

    public static String columnOf(Cell cell) {
        return cell.topic() + "/" + cell.table();
    }
}
