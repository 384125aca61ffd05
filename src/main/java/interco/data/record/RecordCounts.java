package interco.data.record;

import interco.data.table.Table;
import interco.db.Tx;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How many active records a company's tables have. A transaction reads them once, and they leave out what it writes itself.
 */
public final class RecordCounts {
    private final Map<Long, Long> byTable;

    private RecordCounts(Tx tx) {
        byTable = tx.query("select id, record_count from data_table where company_id = :company")
                .map((row, context) -> Map.entry(row.getLong(1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    public static RecordCounts of(Tx tx) {
        return tx.local(RecordCounts.class, () -> new RecordCounts(tx));
    }

    /** It is 0 for a table that is not stored. */
    public long in(Table table) {
        return byTable.getOrDefault(table.id(), 0L);
    }

    public long total() {
        return byTable.values().stream().mapToLong(Long::longValue).sum();
    }

    public static void add(Tx tx, long table, long growth) {
        if (growth != 0) {
            tx.update(
                            "update data_table set record_count = record_count + :growth where company_id = :company and id = :table")
                    .bind("growth", growth)
                    .bind("table", table)
                    .execute();
        }
    }
}
