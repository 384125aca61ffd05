package interco.data;

import interco.base.Json;
import interco.base.Text;
import interco.db.Tx;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/** Stores records, many to a statement. */
final class RecordRows {
    private static final String GIVEN = """
            unnest(:id, :key, :version, :status, :vals, :changedAt, :lastBatch, :source, :origin, :path, :named, :alias, :recheck, :deviations)
                as given (id, key, version, status, vals, changed_at, last_batch, source_id, origin, path, named, alias, recheck, deviations)""";
    private static final String COLUMNS =
            "key, version, status, vals, changed_at, last_batch, source_id, origin, path, named, alias, recheck, deviations";
    private static final String VALUES = """
            given.key, given.version, given.status, given.vals::json, given.changed_at, given.last_batch, given.source_id::bigint,
            given.origin::uuid, given.path, given.named::bigint, given.alias, given.recheck is not null, given.deviations::jsonb""";
    private static final String INSERT =
            "insert into record (company_id, table_id, id, %s) select :company, :table, id::uuid, %s from %s"
                    .formatted(COLUMNS, VALUES, GIVEN);

    /** Each row is found by one probe of the index, whatever the planner believes about the table's size. */
    private static final String UPDATE = """
            update record set (%s) = (%s)
            from %s, lateral (select ctid from record where company_id = :company and table_id = :table and id = given.id::uuid limit 1) found
            where record.ctid = found.ctid""".formatted(COLUMNS, VALUES, GIVEN);

    private RecordRows() {}

    /** Frees keys first, so that records can swap them in spite of the unique index. */
    static void freeKeys(Tx tx, Table table, List<String> keys) {
        if (!keys.isEmpty()) {
            tx.update("""
                            update record set key = null where ctid = any (array(
                                select r.ctid from unnest(:keys) as freed (key), lateral (
                                    select ctid from record where company_id = :company and table_id = :table and key = freed.key limit 1) r))""")
                    .bind("table", table.id())
                    .bindArray("keys", String.class, keys)
                    .execute();
        }
    }

    static void insert(Tx tx, Table table, List<DataRecord> records) {
        store(tx, INSERT, table, records);
    }

    static void update(Tx tx, Table table, List<DataRecord> records) {
        store(tx, UPDATE, table, records);
    }

    private static void store(Tx tx, String statement, Table table, List<DataRecord> records) {
        if (records.isEmpty()) {
            return;
        }
        Update update = tx.update(statement).bind("table", table.id());
        texts(update, "id", records, DataRecord::id);
        texts(update, "key", records, DataRecord::key);
        numbers(update, "version", records, DataRecord::version);
        texts(update, "status", records, record -> Text.word(record.status()));
        texts(update, "vals", records, record -> record.values().json());
        numbers(update, "changedAt", records, DataRecord::changedAt);
        numbers(update, "lastBatch", records, DataRecord::lastBatch);
        texts(update, "source", records, DataRecord::source);
        provenance(update, "origin", records, Provenance::origin);
        provenance(update, "path", records, Provenance::path);
        provenance(update, "named", records, Provenance::named);
        provenance(update, "alias", records, Provenance::alias);
        provenance(update, "recheck", records, p -> p.recheck() ? "t" : null);
        provenance(
                update,
                "deviations",
                records,
                p -> p.deviations().equals(Provenance.Deviations.NONE) ? null : Json.write(p.deviations()));
        if (update.execute() != records.size()) {
            throw new IllegalStateException("A record that was to be changed is not there.");
        }
    }

    private interface Cell<T> {
        @Nullable
        Object of(T row);
    }

    private static void provenance(Update update, String name, List<DataRecord> records, Cell<Provenance> cell) {
        texts(update, name, records, record -> record.provenance() == null ? null : cell.of(record.provenance()));
    }

    /** Nulls at the end are left out: unnest puts them back. */
    private static void texts(Update update, String name, List<DataRecord> records, Cell<DataRecord> cell) {
        @Nullable String[] cells = new String[records.size()];
        int length = 0;
        for (int i = 0; i < cells.length; i++) {
            cells[i] = Objects.toString(cell.of(records.get(i)), null);
            length = cells[i] == null ? length : i + 1;
        }
        @Nullable String[] sent = Arrays.copyOf(cells, length);
        update.bind(name, (position, statement, context) -> statement.setObject(position, sent));
    }

    private static void numbers(Update update, String name, List<DataRecord> records, ToLongFunction<DataRecord> cell) {
        long[] cells = records.stream().mapToLong(cell).toArray();
        update.bind(name, (position, statement, context) -> statement.setObject(position, cells));
    }
}
