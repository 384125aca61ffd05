package interco.data;

import interco.base.Json;
import interco.base.Text;
import interco.db.Tx;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.statement.Update;
import org.jspecify.annotations.Nullable;

/** Stores records, many to a statement. */
final class RecordRows {
    private RecordRows() {}

    /** Frees keys first, so that records can swap them in spite of the unique index. */
    static void freeKeys(Tx tx, Table table, List<String> keys) {
        if (!keys.isEmpty()) {
            tx.update("""
                    update record set key = null where ctid = any (array(
                        select r.ctid from unnest(:keys) as freed (key), lateral (
                            select ctid from record
                            where company_id = :company and table_id = :table and key = freed.key limit 1) r))""")
                    .bind("table", table.id())
                    .bindArray("keys", String.class, keys)
                    .execute();
        }
    }

    static void store(Tx tx, Table table, List<DataRecord> records) {
        Update update = tx.update("""
                insert into record (company_id, table_id, id, key, version, status, vals, changed_at, last_batch,
                                    source_id, origin, path, named, alias, recheck, deviations)
                select :company, :table, id::uuid, key, version::bigint, status, vals::jsonb, changed_at::bigint,
                       last_batch::bigint, source_id::bigint, origin::uuid, path, named::bigint, alias,
                       recheck is not null, deviations::jsonb
                from unnest(:id, :key, :version, :status, :vals, :changedAt, :lastBatch,
                            :source, :origin, :path, :named, :alias, :recheck, :deviations)
                    as given (id, key, version, status, vals, changed_at, last_batch,
                              source_id, origin, path, named, alias, recheck, deviations)
                on conflict (company_id, table_id, id) where id is not null do update set
                    key = excluded.key, version = excluded.version, status = excluded.status, vals = excluded.vals,
                    changed_at = excluded.changed_at, last_batch = excluded.last_batch, source_id = excluded.source_id,
                    origin = excluded.origin, path = excluded.path, named = excluded.named, alias = excluded.alias,
                    recheck = excluded.recheck, deviations = excluded.deviations""").bind("table", table.id());
        column(update, "id", records, DataRecord::id);
        column(update, "key", records, DataRecord::key);
        column(update, "version", records, DataRecord::version);
        column(update, "status", records, record -> Text.word(record.status()));
        column(update, "vals", records, record -> Json.write(record.values()));
        column(update, "changedAt", records, DataRecord::changedAt);
        column(update, "lastBatch", records, DataRecord::lastBatch);
        column(update, "source", records, DataRecord::source);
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
        update.execute();
    }

    private interface Cell<T> {
        @Nullable
        Object of(T row);
    }

    private static void provenance(Update update, String name, List<DataRecord> records, Cell<Provenance> cell) {
        column(update, name, records, record -> record.provenance() == null ? null : cell.of(record.provenance()));
    }

    private static void column(Update update, String name, List<DataRecord> records, Cell<DataRecord> cell) {
        @Nullable String[] cells = new String[records.size()];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = Objects.toString(cell.of(records.get(i)), null);
        }
        update.bind(name, (position, statement, context) -> statement.setObject(position, cells));
    }
}
