package interco.data.record;

import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;

/** Hands over a table's active and withdrawn records, or some of them, page by page. The reader may change them. */
public final class Scans {
    private Scans() {}

    public static void all(Tx tx, Table table, Consumer<List<DataRecord>> reader) {
        scan(tx, table, "true", query -> query, Records.PAGE, reader);
    }

    /** The active records that no source supplies. */
    public static void local(Tx tx, Table table, Consumer<List<DataRecord>> reader) {
        scan(tx, table, "status = 'a' and source_id is null", query -> query, Records.PAGE, reader);
    }

    /** A source's records that no message has named since a load. */
    public static void supplied(Tx tx, Table table, long source, long namedBefore, Consumer<List<DataRecord>> reader) {
        scan(
                tx,
                table,
                "source_id = :source and named < :named",
                query -> query.bind("source", source).bind("named", namedBefore),
                Records.PAGE,
                reader);
    }

    /** A source's records that differ from what it sent, or that it knows by another key. */
    public static void deviating(Tx tx, Table table, long source, Consumer<List<DataRecord>> reader) {
        scan(
                tx,
                table,
                "source_id = :source and (alias is not null or deviations is not null)",
                query -> query.bind("source", source),
                Records.PAGE,
                reader);
    }

    /** The records that refer to any of these keys. */
    public static void referrers(Tx tx, Reference reference, Set<String> keys, Consumer<List<DataRecord>> reader) {
        List<String> values = keys.stream()
                .map(reference::valueFor)
                .map(Values::escape)
                .distinct()
                .toList();
        if (!values.isEmpty()) {
            scan(
                    tx,
                    reference.from(),
                    // In this form the values are hashed, and not gone through for each record.
                    "(%s in (select unnest(:values))) is true".formatted(Values.escapedSql(":slot")),
                    query -> query.bind("slot", reference.field().slot()).bindArray("values", String.class, values),
                    5 * Records.PAGE,
                    page -> reader.accept(page.stream()
                            .filter(record -> keys.contains(reference.keyIn(record.values())))
                            .toList()));
        }
    }

    /** Those of a table's keys to which an active record refers that passes the test. */
    public static Set<String> referredKeys(Tx tx, Table table, Set<String> keys, Predicate<DataRecord> counts) {
        Set<String> referred = new HashSet<>();
        for (Reference reference : Catalog.of(tx).referencesTo(table)) {
            referrers(
                    tx,
                    reference,
                    keys,
                    page -> page.stream()
                            .filter(DataRecord::isActive)
                            .filter(counts)
                            .forEach(referrer -> referred.add(reference.keyIn(referrer.values()))));
        }
        return referred;
    }

    private static void scan(
            Tx tx,
            Table table,
            String condition,
            UnaryOperator<Query> arguments,
            int limit,
            Consumer<List<DataRecord>> reader) {
        String sql = """
                select %s from record
                where company_id = :company and table_id = :table and id > :after and status <> 'd' and %s
                order by id limit :limit""".formatted(RecordColumns.ALL, condition);
        UUID after = Records.FIRST_ID;
        while (true) {
            List<DataRecord> page = Records.bounded(
                    tx,
                    table,
                    limit,
                    arguments.apply(tx.query(sql)).bind("table", table.id()).bind("after", after));
            if (page.isEmpty()) {
                return;
            }
            after = page.get(page.size() - 1).id();
            reader.accept(page);
        }
    }
}
