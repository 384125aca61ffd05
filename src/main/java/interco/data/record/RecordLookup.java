package interco.data.record;

import interco.data.table.Table;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.util.List;
import java.util.Locale;

/** Finds records by many values of a column. It goes by that column's index, whatever the planner believes about the table's size. */
enum RecordLookup {
    ID,
    KEY,
    PLAIN_KEY,
    ORIGIN;

    /** From so many on, it pays to ask first whether any record lies between the least and the greatest. In a load there is often none. */
    private static final int MANY = 200;

    private final String rows =
            "from record where company_id = :company and table_id = :table and " + name().toLowerCase(Locale.ROOT);
    private final String anyBetween = "select exists (select %s between (:bounds)[1] and (:bounds)[2])".formatted(rows);
    private final String atOnce = "select %s %s = any (:wanted)".formatted(RecordColumns.ALL, rows);
    private final String oneByOne =
            "select r.* from unnest(:wanted) as wanted (one), lateral (select %s %s = wanted.one offset 0) r"
                    .formatted(RecordColumns.ALL, rows);

    /** PostgreSQL 17 walks an index once for a whole array. Earlier ones might read the whole table instead, so they probe for each. */
    List<DataRecord> among(Tx tx, Table table, ArrayArgument wanted) {
        if (wanted.length() >= MANY && !anyBetween(tx, table, wanted.bounds())) {
            return List.of();
        }
        Parts.drawStored(tx, table, wanted.length());
        return tx.query(tx.postgresVersion() >= 17 ? atOnce : oneByOne)
                .bind("table", table.id())
                .bind("wanted", wanted)
                .map(new RecordColumns(table))
                .list();
    }

    private boolean anyBetween(Tx tx, Table table, ArrayArgument bounds) {
        return tx.query(anyBetween)
                .bind("table", table.id())
                .bind("bounds", bounds)
                .mapTo(Boolean.class)
                .one();
    }
}
