package interco.data.record;

import static java.util.Objects.requireNonNull;

import interco.base.Ids;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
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
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;

/** Reads records. */
public final class Records {
    public static final UUID FIRST_ID = new UUID(0, 0);

    static final int PAGE = 2000;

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
        return ids.isEmpty()
                ? Map.of()
                : index(RecordLookup.ID.among(tx, table, ArrayArgument.ofIds(ids, id -> id)), DataRecord::id);
    }

    public static Map<String, DataRecord> byKeys(Tx tx, Table table, Collection<String> keys) {
        return keys.isEmpty()
                ? Map.of()
                : index(
                        RecordLookup.KEY.among(tx, table, ArrayArgument.ofTexts(keys, key -> key)),
                        DataRecord::liveKey);
    }

    /** Those of the keys that a record has. */
    public static Set<String> existing(Tx tx, Table table, Collection<String> keys) {
        return keys.isEmpty()
                ? Set.of()
                : tx.query("""
                        select wanted.key from unnest(:keys) as wanted (key), lateral (
                            select from record where company_id = :company and table_id = :table and key = wanted.key limit 1) r""")
                        .bind("table", table.id())
                        .bind("keys", ArrayArgument.ofTexts(keys, key -> key))
                        .mapTo(String.class)
                        .set();
    }

    public static Map<UUID, DataRecord> byOrigins(Tx tx, Table table, Collection<UUID> origins) {
        return copies(tx, table, origins).byOrigin;
    }

    public static Copies copies(Tx tx, Table table, Collection<UUID> origins) {
        Copies copies = new Copies(new HashMap<>(2 * origins.size()), new HashSet<>());
        if (origins.isEmpty()) {
            return copies;
        }

        RecordLookup.ID
                .among(tx, table, ArrayArgument.ofIds(origins, table::copyId))
                .forEach(record -> copies.add(table.originOf(record.id()), record));
        List<UUID> elsewhere = new ArrayList<>(origins);
        elsewhere.removeIf(copies.byOrigin::containsKey);
        if (!elsewhere.isEmpty()) {
            copies.byOrigin.putAll(index(
                    RecordLookup.ORIGIN.among(tx, table, ArrayArgument.ofIds(elsewhere, id -> id)),
                    record -> requireNonNull(record.provenance()).origin()));
        }
        return copies;
    }

    /** The records that a source knows by these keys, and this company by others. */
    public static List<DataRecord> byAliases(Tx tx, Table table, Collection<String> aliases) {
        return aliases.isEmpty()
                ? List.of()
                : tx.query("""
                select r.* from unnest(:aliases) as wanted (alias), lateral (
                    select %s from record where company_id = :company and table_id = :table and alias = wanted.alias offset 0) r""".formatted(RecordColumns.ALL))
                        .bind("table", table.id())
                        .bindArray("aliases", String.class, aliases)
                        .map(new RecordColumns(table))
                        .list();
    }

    /** The next active and withdrawn records, by id. Only an empty page ends the table. */
    public static List<DataRecord> page(Tx tx, Table table, UUID after, int limit) {
        return bounded(
                tx,
                table,
                limit,
                tx.query("""
                select %s from record
                where company_id = :company and table_id = :table and id > :after and status <> 'd'
                order by id limit :limit""".formatted(RecordColumns.ALL))
                        .bind("table", table.id())
                        .bind("after", after));
    }

    /** As {@link #page}, with the deleted records too. */
    public static List<DataRecord> pageWithDeleted(Tx tx, Table table, UUID after, int limit) {
        return bounded(
                tx,
                table,
                limit,
                tx.query(
                                "select " + RecordColumns.ALL
                                        + " from record where company_id = :company and table_id = :table and id > :after order by id limit :limit")
                        .bind("table", table.id())
                        .bind("after", after));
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

    /** The active ones. */
    public static long countSupplied(Tx tx, Table table, long source) {
        return tx.query(
                        "select count(*) from record where company_id = :company and table_id = :table and id > :first and status = 'a' and source_id = :source")
                .bind("table", table.id())
                .bind("first", FIRST_ID)
                .bind("source", source)
                .mapTo(Long.class)
                .one();
    }

    /** A number that changes when any of these records does. */
    public static long versionsOf(Tx tx, Table table, List<UUID> ids) {
        long sum = 0;
        for (int start = 0; start < ids.size(); start += 10 * PAGE) {
            sum += tx.query("""
                            select coalesce(bit_xor(uuid_hash_extended(r.id, r.version)), 0) from unnest(:ids) as wanted (one), lateral (
                                select id, version from record where company_id = :company and table_id = :table and id = wanted.one limit 1) r""")
                    .bind("table", table.id())
                    .bind(
                            "ids",
                            ArrayArgument.ofIds(ids.subList(start, Math.min(ids.size(), start + 10 * PAGE)), id -> id))
                    .mapTo(Long.class)
                    .one();
        }
        return sum;
    }

    /** The active ones that no source supplies. */
    public static long countLocal(Tx tx, Table table) {
        return tx.query(
                        "select count(*) from record where company_id = :company and table_id = :table and id > :first and status = 'a' and source_id is null")
                .bind("table", table.id())
                .bind("first", FIRST_ID)
                .mapTo(Long.class)
                .one();
    }

    /** A part of each record, by the id that topics offer it under, or did before it was withdrawn or deleted. */
    public static <T> Map<UUID, T> byOfferedIds(
            Tx tx, Table table, Collection<UUID> ids, Function<DataRecord, T> part) {
        Map<UUID, T> found = new HashMap<>();
        Parts.each(
                tx,
                table,
                List.copyOf(ids),
                some -> Stream.of(byIds(tx, table, some), byOrigins(tx, table, some))
                        .forEach(records -> records.forEach((id, record) -> found.put(id, part.apply(record)))));
        return found;
    }

    public static long countWithdrawn(Tx tx, Table table) {
        return tx.query(
                        "select count(*) from record where company_id = :company and table_id = :table and status = 'w'")
                .bind("table", table.id())
                .mapTo(Long.class)
                .one();
    }

    /** Some of the records whose last entry must be applied again, by table id. */
    public static Map<Long, List<DataRecord>> toRecheck(Tx tx) {
        Catalog catalog = Catalog.of(tx);
        Map<Long, List<DataRecord>> byTable = new TreeMap<>();
        tx.query("select " + RecordColumns.ALL
                        + ", table_id from record where company_id = :company and recheck limit :limit")
                .bind(
                        "limit",
                        catalog.all().stream()
                                .mapToInt(table -> Parts.size(tx, table, PAGE))
                                .min()
                                .orElse(PAGE))
                .map((row, context) -> {
                    Table table = catalog.find(row.getLong("table_id")).orElseThrow();
                    return Map.entry(table.id(), new RecordColumns(table).map(row, context));
                })
                .forEach(entry -> byTable.computeIfAbsent(entry.getKey(), id -> new ArrayList<>())
                        .add(entry.getValue()));
        return byTable;
    }

    /** The statement has a {@code :limit}, which becomes less than {@code most} where records are large. */
    static List<DataRecord> bounded(Tx tx, Table table, int most, Query query) {
        int limit = Parts.size(tx, table, most);
        Parts.drawStored(tx, table, limit);
        return query.bind("limit", limit).map(new RecordColumns(table)).list();
    }

    private static <K> Map<K, DataRecord> index(List<DataRecord> records, Function<DataRecord, K> key) {
        Map<K, DataRecord> found = new HashMap<>(2 * records.size());
        records.forEach(record -> found.put(key.apply(record), record));
        return found;
    }
}
