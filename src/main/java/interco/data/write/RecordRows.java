package interco.data.write;

import interco.base.Json;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.record.RecordColumns;
import interco.data.record.TextSearch;
import interco.data.table.KeyOrder;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Stores records, many to a statement. They go as arrays, since {@code COPY} is not allowed under row-level security. */
final class RecordRows {
    private static final String COLUMNS =
            "key, version, status, vals, trigrams, changed_at, last_batch, source_id, named, recheck, path, origin, alias, deviations, sort_key, plain_key";

    private static final String GIVEN = """
    select cast(unnest(:place) as tid) as place, unnest(:id) as id, unnest(:key) as key, unnest(:version) as version, cast(unnest(:status) as "char") as status,
           unnest(:vals) as vals, unnest(:trigrams) as trigrams, unnest(:changedAt) as changed_at, unnest(:lastBatch) as last_batch,
           unnest(:source) as source_id, unnest(:named) as named, unnest(:recheck) = 1 as recheck, unnest(:path) as path,
           unnest(:origin) as origin, unnest(:alias) as alias, cast(unnest(:deviations) as jsonb) as deviations,
           unnest(:sortKey) as sort_key, unnest(:plainKey) as plain_key""";

    private static final String INSERT =
            "insert into record (company_id, table_id, id, %1$s) select :company, :table, id, %1$s from (%2$s) as given"
                    .formatted(COLUMNS, GIVEN);

    private static final String UPDATE = "update record set (%s) = (%s) from (%s) as given"
            .formatted(COLUMNS, COLUMNS.replaceAll("\\w+", "given.$0"), GIVEN);

    /** "is not distinct from" keeps the planner from going by an index. */
    private static final String IN_PLACE = UPDATE
            + " where record.ctid = given.place and record.id is not distinct from given.id and record.table_id is not distinct from :table";

    private static final String BY_ID = UPDATE + """
    , lateral (select ctid from record where company_id = :company and table_id = :table and id = given.id limit 1) found
    where record.ctid = found.ctid""";

    private RecordRows() {}

    /** Frees keys first, so that records can swap them in spite of the unique index. */
    static void freeKeys(Tx tx, Table table, List<String> keys) {
        if (!keys.isEmpty()) {
            tx.update("""
    update record set key = null, sort_key = null, plain_key = null where ctid = any (array(
        select r.ctid from unnest(:keys) as freed (key), lateral (
            select ctid from record where company_id = :company and table_id = :table and key = freed.key limit 1) r))""")
                    .bind("table", table.id())
                    .bindArray("keys", String.class, keys)
                    .execute();
        }
    }

    static void setReader(Tx tx, Table table, Collection<UUID> ids, @Nullable Long sync) {
        if (!ids.isEmpty()) {
            tx.update("""
                    update record set read_by = :sync where ctid = any (array(
                        select r.ctid from unnest(:ids) as wanted (id), lateral (
                            select ctid from record where company_id = :company and table_id = :table and id = wanted.id limit 1) r))""")
                    .bind("table", table.id())
                    .bind("ids", ArrayArgument.ofIds(ids, id -> id))
                    .bindByType("sync", sync, Long.class)
                    .execute();
        }
    }

    static void insert(Tx tx, Table table, List<DataRecord> records) {
        store(tx, INSERT, table, records);
    }

    /** A row has moved if the transaction has changed it since it was read. */
    static void update(Tx tx, Table table, List<DataRecord> records) {
        if (store(tx, IN_PLACE, table, records) != records.size()
                && store(tx, BY_ID, table, records) != records.size()) {
            throw new IllegalStateException("A record of table %d is gone.".formatted(table.id()));
        }
    }

    private static int store(Tx tx, String sql, Table table, List<DataRecord> rows) {
        if (rows.isEmpty()) {
            return 0;
        }
        KeyOrder order = KeyOrder.of(table);
        return tx.update(sql)
                .bind("table", table.id())
                .bind("place", ArrayArgument.ofTexts(rows, row -> row.place().isEmpty() ? null : row.place()))
                .bind("id", ArrayArgument.ofIds(rows, DataRecord::id))
                .bind("key", ArrayArgument.ofTexts(rows, DataRecord::key))
                .bind("version", ArrayArgument.ofNumbers(rows, DataRecord::version))
                .bind("status", ArrayArgument.ofTexts(rows, row -> RecordColumns.letter(row.status())))
                .bind("vals", ArrayArgument.ofUtf8(rows, row -> row.values().stored()))
                .bind(
                        "trigrams",
                        ArrayArgument.ofNumbers(
                                rows, row -> TextSearch.trigrams(row.values().stored())))
                .bind("changedAt", ArrayArgument.ofNumbers(rows, DataRecord::changedAt))
                .bind("lastBatch", ArrayArgument.ofNumbers(rows, DataRecord::lastBatch))
                .bind("source", ArrayArgument.ofNumbers(rows, DataRecord::source))
                .bind(
                        "named",
                        ArrayArgument.ofNumbers(
                                rows,
                                row -> row.provenance() == null
                                        ? null
                                        : row.provenance().named()))
                .bind(
                        "recheck",
                        ArrayArgument.ofNumbers(
                                rows,
                                row -> row.provenance() != null
                                                && row.provenance().recheck()
                                        ? 1L
                                        : 0L))
                .bind("path", ArrayArgument.ofTexts(rows, row -> row.provenance() == null ? null : row.path()))
                .bind("origin", ArrayArgument.ofIds(rows, row -> strayOrigin(table, row)))
                .bind("alias", ArrayArgument.ofTexts(rows, DataRecord::alias))
                .bind("deviations", ArrayArgument.ofTexts(rows, RecordRows::deviations))
                .bind("sortKey", ArrayArgument.ofTexts(rows, row -> order.sortKey(row.key())))
                .bind("plainKey", ArrayArgument.ofTexts(rows, row -> PlainKey.ifOther(row.key())))
                .execute();
    }

    private static @Nullable String deviations(DataRecord row) {
        return row.provenance() == null || row.provenance().deviations().isNone()
                ? null
                : Json.write(row.provenance().deviations());
    }

    /** Only an origin that doesn't follow from the record's id is stored. */
    private static @Nullable UUID strayOrigin(Table table, DataRecord row) {
        Provenance from = row.provenance();
        return from == null || row.id().equals(table.copyId(from.origin())) ? null : from.origin();
    }
}
