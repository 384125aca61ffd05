package interco.data;

import static java.util.Objects.requireNonNull;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;

/** Reads records. Lookups of many go by an index, whatever the planner believes about the table's size. */
public final class Records {
    public static final UUID FIRST_ID = new UUID(0, 0);
    /** A page of a scan also ends once it holds this much. */
    static final int PAGE_BYTES = Slice.MOST_BYTES;

    static final int PAGE = 2000;
    static final int FETCH = 250;

    static final String COLUMNS =
            "ctid, id, key, version, status, vals, changed_at, last_batch, origin, source_id, path, named, alias, recheck, deviations";

    /** Reads {@link #COLUMNS}. It goes by position, since looking up the names would take a third of its time. */
    static final RowMapper<DataRecord> MAPPER = (row, context) -> {
        UUID origin = (UUID) row.getObject(9);
        String deviations = row.getString(15);
        String status = row.getString(5);
        return new DataRecord(
                (UUID) row.getObject(2),
                row.getString(3),
                row.getLong(4),
                status.equals("active")
                        ? DataRecord.Status.ACTIVE
                        : status.equals("deleted") ? DataRecord.Status.DELETED : DataRecord.Status.WITHDRAWN,
                Values.read(row.getString(6)),
                row.getLong(7),
                row.getLong(8),
                origin == null
                        ? null
                        : new Provenance(
                                (Long) row.getObject(10),
                                origin,
                                row.getString(11),
                                row.getLong(12),
                                row.getString(13),
                                row.getBoolean(14),
                                deviations == null
                                        ? Provenance.Deviations.NONE
                                        : Json.read(deviations, Provenance.Deviations.class)),
                ArrayArgument.place(row.getString(1)));
    };

    /** What a table has of some origins, and those of them whose {@link Table#copyId} belongs to a record of another. */
    public record Copies(Map<UUID, DataRecord> byOrigin, Set<UUID> displaced) {
        private void add(UUID origin, DataRecord record) {
            if (record.provenance() != null && record.provenance().origin().equals(origin)) {
                byOrigin.put(origin, record);
            } else {
                displaced.add(origin);
            }
        }

        public Copies and(Copies more) {
            byOrigin.putAll(more.byOrigin);
            displaced.addAll(more.displaced);
            return this;
        }

        /** The id for a new record that is to follow one of the origins. */
        public UUID idFor(Table table, UUID origin) {
            return origin.version() != 7 || displaced.contains(origin) || byOrigin.containsKey(origin)
                    ? Ids.next()
                    : table.copyId(origin);
        }
    }

    private Records() {}

    /** An active or withdrawn record. */
    public static DataRecord get(Tx tx, Table table, String id) {
        return find(tx, table, id)
                .filter(record -> record.key() != null)
                .orElseThrow(() -> Refusal.notFound("record", id));
    }

    /** A record, even a deleted one. */
    public static Optional<DataRecord> find(Tx tx, Table table, String id) {
        return Ids.parse(id).map(uuid -> byIds(tx, table, List.of(uuid)).get(uuid));
    }

    public static Map<UUID, DataRecord> byIds(Tx tx, Table table, Collection<UUID> ids) {
        return ids.isEmpty() ? Map.of() : index(among(tx, table, "id", "", ArrayArgument.ofIds(ids)), DataRecord::id);
    }

    public static Map<String, DataRecord> byKeys(Tx tx, Table table, Collection<String> keys) {
        return keys.isEmpty()
                ? Map.of()
                : index(among(tx, table, "key", "", ArrayArgument.ofTexts(keys)), DataRecord::liveKey);
    }

    public static Map<UUID, DataRecord> byOrigins(Tx tx, Table table, Collection<UUID> origins) {
        return copies(tx, table, origins).byOrigin;
    }

    public static Copies copies(Tx tx, Table table, Collection<UUID> origins) {
        Copies copies = new Copies(new HashMap<>(2 * origins.size()), new HashSet<>());
        if (origins.isEmpty()) {
            return copies;
        }
        ArrayArgument ids = ArrayArgument.ofIds(origins.size());
        origins.forEach(origin -> ids.addId(table.copyId(origin)));
        among(tx, table, "id", "", ids).map(MAPPER).forEach(record -> copies.add(table.originOf(record.id()), record));
        List<UUID> elsewhere = new ArrayList<>(origins);
        elsewhere.removeIf(copies.byOrigin::containsKey);
        if (!elsewhere.isEmpty()) {
            copies.byOrigin.putAll(index(
                    among(tx, table, "origin", " and stray", ArrayArgument.ofIds(elsewhere)),
                    record -> requireNonNull(record.provenance()).origin()));
        }
        return copies;
    }

    /** PostgreSQL 17 walks an index once for a whole array. Earlier ones might read the whole table instead, so they probe for each. */
    private static Query among(Tx tx, Table table, String column, String condition, ArrayArgument wanted) {
        String select = "select " + COLUMNS + " from record where company_id = :company and table_id = :table"
                + condition + " and " + column;
        return tx.query(
                        tx.postgresVersion() >= 17
                                ? select + " = any (:wanted)"
                                : "select r.* from unnest(:wanted) as wanted (one), lateral (" + select
                                        + " = wanted.one limit 1) r")
                .bind("table", table.id())
                .bind("wanted", wanted);
    }

    /** The records that a source knows by these keys, and this company by others. */
    public static List<DataRecord> byAliases(Tx tx, Table table, Collection<String> aliases) {
        return aliases.isEmpty()
                ? List.of()
                : tx.query("""
                select r.* from unnest(:aliases) as wanted (alias), lateral (
                    select %s from record where company_id = :company and table_id = :table and alias = wanted.alias offset 0) r""".formatted(COLUMNS))
                        .bind("table", table.id())
                        .bindArray("aliases", String.class, aliases)
                        .map(MAPPER)
                        .list();
    }

    /** The next active and withdrawn records, by id. Only an empty page ends the table. */
    public static List<DataRecord> page(Tx tx, Table table, UUID after, int limit) {
        return bounded(tx.query("""
                select %s from record
                where company_id = :company and table_id = :table and id > :after and status <> 'deleted'
                order by id limit :limit""".formatted(COLUMNS))
                .bind("table", table.id())
                .bind("after", after)
                .bind("limit", limit));
    }

    /** As {@link #page}, with the deleted records too. */
    public static List<DataRecord> pageWithDeleted(Tx tx, Table table, UUID after, int limit) {
        return bounded(tx.query(
                        "select " + COLUMNS
                                + " from record where company_id = :company and table_id = :table and id > :after order by id limit :limit")
                .bind("table", table.id())
                .bind("after", after)
                .bind("limit", limit));
    }

    public static boolean anyFilled(Tx tx, Table table, Field field) {
        return tx.query(
                        "select exists (select from record where company_id = :company and table_id = :table and key is not null and %s is not null)"
                                .formatted(Values.escapedSql(":slot")))
                .bind("table", table.id())
                .bind("slot", field.slot())
                .mapTo(Boolean.class)
                .one();
    }

    public static long countWithdrawn(Tx tx, Table table) {
        return tx.query(
                        "select count(*) from record where company_id = :company and table_id = :table and status = 'withdrawn'")
                .bind("table", table.id())
                .mapTo(Long.class)
                .one();
    }

    /** Some of the records whose last entry must be applied again, by table id. */
    public static Map<Long, List<DataRecord>> toRecheck(Tx tx) {
        Map<Long, List<DataRecord>> byTable = new TreeMap<>();
        tx.query("select " + COLUMNS + ", table_id from record where company_id = :company and recheck limit :limit")
                .bind("limit", PAGE)
                .map((row, context) -> Map.entry(row.getLong("table_id"), MAPPER.map(row, context)))
                .forEach(entry -> byTable.computeIfAbsent(entry.getKey(), id -> new ArrayList<>())
                        .add(entry.getValue()));
        return byTable;
    }

    static List<DataRecord> bounded(Query query) {
        return query.setFetchSize(FETCH).map(MAPPER).withIterator(rows -> {
            List<DataRecord> page = new ArrayList<>();
            for (long bytes = 0;
                    bytes < PAGE_BYTES && rows.hasNext();
                    bytes += page.get(page.size() - 1).values().bytes()) {
                page.add(rows.next());
            }
            return page;
        });
    }

    private static <K> Map<K, DataRecord> index(Query query, Function<DataRecord, K> key) {
        Map<K, DataRecord> found = new HashMap<>();
        query.map(MAPPER).forEach(record -> found.put(key.apply(record), record));
        return found;
    }
}
