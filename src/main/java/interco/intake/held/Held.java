package interco.intake.held;

import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.data.record.OriginRange;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.ArrayArgument;
import interco.db.Tx;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** An offer that supplies no record for now, kept with its reason. */
public record Held(
        UUID id,
        String key,
        Hold.Reason reason,
        String detail,
        List<UUID> candidates,
        RecordOffer offer,
        Instant since) {

    private static final int WEIGHED_AT_ONCE = 5000;

    public record Group(long tableId, Hold.Reason reason, long count) {}

    /** {@code id} is for one that is not held yet. */
    public record Wanted(UUID id, RecordOffer offer, String key, Hold hold) {
        public Wanted(RecordOffer offer, String key, Hold hold) {
            this(Ids.next(), offer, key, hold);
        }
    }

    public Hold hold() {
        return new Hold(reason, detail, candidates);
    }

    /** Only for one that came by a delivery. */
    public PostedOffer posted() {
        return (PostedOffer) offer;
    }

    /** Stands for the values that are shown of it. */
    public String tag() {
        return Ids.hash(Json.write(List.of(offer, detail)));
    }

    /** Only for one that a sync holds. */
    public SyncedOffer synced() {
        return (SyncedOffer) offer;
    }

    /** A delivery can be given up. What a source supplies would then be missing for good. */
    public boolean canBeDismissed() {
        return offer instanceof PostedOffer;
    }

    public Values values() {
        return Values.EMPTY.with(offer.values());
    }

    /** Raised when a source's held records change. */
    public static String signal(long source) {
        return "held " + source;
    }

    public static long count(Tx tx, long source) {
        return tx.query("select count(*) from held where company_id = :company and source_id = :source and listed")
                .bind("source", source)
                .mapTo(Long.class)
                .one();
    }

    /** The listed and the ignored, by table and cause. */
    public static List<Group> groups(Tx tx, long source) {
        return tx.query("""
                select table_id, reason, count(*) from held
                where company_id = :company and source_id = :source and (listed or reason = 'ignored')
                group by table_id, reason order by reason = 'ignored', count(*) desc, table_id, reason""").bind("source", source).mapTo(Group.class).list();
    }

    /** Those of one reason, or else all that are listed; of one table, or of all. */
    public static Slice<Held> list(
            Tx tx, long source, Hold.@Nullable Reason reason, @Nullable Table table, Slice.Request page) {
        Slice<Held> slice = tx.query("""
                select * from held
                where company_id = :company and source_id = :source and id > :after
                  and coalesce(reason = :reason, listed) and coalesce(table_id = :table, true)
                order by id limit :limit""")
                .bind("source", source)
                .bind(
                        "after",
                        page.after() == null
                                ? Records.FIRST_ID
                                : Ids.parse(page.after()).orElseThrow(page::unknownCursor))
                .bind("reason", reason == null ? null : Text.word(reason))
                .bind("table", table == null ? null : table.id())
                .bind("limit", page.fetch())
                .setFetchSize(50)
                .mapTo(Held.class)
                .withIterator(rows -> page.take(rows, row -> row.offer.weight(), Held::id));
        Parts.draw(slice.items().stream().mapToLong(row -> row.offer.weight()).sum());
        return slice;
    }

    /** Hands over, page by page, those of one reason or else all that are listed. */
    public static void scan(
            Tx tx, long source, Hold.@Nullable Reason reason, @Nullable Table table, Consumer<List<Held>> reader) {
        String after = null;
        do {
            Slice<Held> slice = list(tx, source, reason, table, new Slice.Request(after, 1000));
            reader.accept(slice.items());
            after = slice.next();
        } while (after != null);
    }

    /** Stands for what {@link #scan} would give: which records, with what values, and what each would be adopted as. */
    public static String tagOf(Tx tx, long source, Hold.@Nullable Reason reason, @Nullable Table table) {
        return tx.query("""
    select md5(coalesce(string_agg(id::text || candidates::text || md5(offer), '' order by id), '')) from held
    where company_id = :company and source_id = :source and coalesce(reason = :reason, listed) and coalesce(table_id = :table, true)""")
                .bind("source", source)
                .bind("reason", reason == null ? null : Text.word(reason))
                .bind("table", table == null ? null : table.id())
                .mapTo(String.class)
                .one();
    }

    /** As the other, for some by their ids. */
    public static String tagOf(Tx tx, long source, List<UUID> ids) {
        return tx.query("""
                select md5(coalesce(string_agg(h.id::text || candidates::text || md5(offer), '' order by h.id), '')) from unnest(:ids) as wanted (id), lateral (
                    select * from held where company_id = :company and id = wanted.id limit 1) h
                where h.source_id = :source""")
                .bind("source", source)
                .bind("ids", ArrayArgument.ofIds(ids, id -> id))
                .mapTo(String.class)
                .one();
    }

    public static Held get(Tx tx, long source, String id) {
        return byIds(tx, source, Ids.parse(id).stream().toList()).stream()
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("held record", id));
    }

    public static List<Held> byIds(Tx tx, long source, Collection<UUID> ids) {
        return byIds(tx, ids).stream()
                .filter(row -> row.offer.source() == source)
                .toList();
    }

    public static List<Held> byIds(Tx tx, Collection<UUID> ids) {
        return tx.query("""
                select h.* from unnest(:ids) as wanted (id), lateral (
                    select * from held where company_id = :company and id = wanted.id limit 1) h""").bindArray("ids", UUID.class, ids).mapTo(Held.class).list();
    }

    /** What work on each would weigh, without reading it. One that is not held weighs nothing. */
    public static ToLongFunction<UUID> weights(Tx tx, Collection<UUID> ids) {
        record Size(UUID id, long tableId, long bytes) {}
        Map<UUID, Long> weights = tx.query("""
                select h.* from unnest(:ids) as wanted (id), lateral (
                    select id, table_id, octet_length(offer) as bytes from held where company_id = :company and id = wanted.id limit 1) h""")
                .bindArray("ids", UUID.class, ids)
                .mapTo(Size.class)
                .collectToMap(
                        Size::id,
                        size -> size.bytes
                                + Parts.weightOfOne(
                                        tx, Catalog.of(tx).find(size.tableId).orElseThrow()));
        return id -> weights.getOrDefault(id, 0L);
    }

    /** Hands the ids over in parts whose held records fit in memory. */
    public static void inParts(Tx tx, List<UUID> ids, Consumer<List<UUID>> work) {
        for (int start = 0; start < ids.size(); start += WEIGHED_AT_ONCE) {
            List<UUID> some = ids.subList(start, Math.min(ids.size(), start + WEIGHED_AT_ONCE));
            Parts.each(some, weights(tx, some), work);
        }
    }

    public static List<Held> byOrigins(Tx tx, long table, Collection<UUID> origins) {
        return tx.query("""
                select h.* from unnest(:origins) as wanted (origin), lateral (
                    select * from held where company_id = :company and table_id = :table and origin = wanted.origin offset 0) h""")
                .bind("table", table)
                .bindArray("origins", UUID.class, origins)
                .mapTo(Held.class)
                .list();
    }

    /** The ids of a source's, listed or not, whose origins are in a range. */
    public static List<UUID> idsIn(Tx tx, long source, Table table, OriginRange range) {
        return tx.query("""
                        select id from held
                        where company_id = :company and table_id = :table and origin between :least and :most and source_id + 0 = :source""")
                .bind("table", table.id())
                .bind("least", range.from())
                .bind("most", range.most())
                .bind("source", source)
                .mapTo(UUID.class)
                .list();
    }

    public static List<Held> byKeys(Tx tx, long table, Collection<String> keys) {
        return keys.isEmpty()
                ? List.of()
                : tx.query("""
                select h.* from unnest(:keys) as wanted (key), lateral (
                    select * from held where company_id = :company and table_id = :table and key = wanted.key offset 0) h""")
                        .bind("table", table)
                        .bindArray("keys", String.class, keys)
                        .mapTo(Held.class)
                        .list();
    }

    /** A held offer without its values, which may be large. A sync's are left out. */
    public record Brief(
            long sourceId,
            long tableId,
            UUID origin,
            String key,
            Hold.Reason reason,
            List<UUID> candidates,
            long bytes) {
        public Offer.Id id() {
            return new Offer.Id(sourceId, tableId, origin);
        }

        public Hold hold() {
            return new Hold(reason, "", candidates);
        }
    }

    public static List<Brief> briefsByKeys(Tx tx, long table, Collection<String> keys) {
        return briefs(tx, table, "key", ArrayArgument.ofTexts(keys, key -> key));
    }

    public static List<Brief> briefsByOrigins(Tx tx, long table, Collection<UUID> origins) {
        return briefs(tx, table, "origin", ArrayArgument.ofIds(origins, id -> id));
    }

    private static List<Brief> briefs(Tx tx, long table, String column, ArrayArgument wanted) {
        return tx.query("""
                select h.* from unnest(:wanted) as wanted (one), lateral (
                    select source_id, table_id, origin, key, reason, candidates, octet_length(offer) as bytes from held
                    where company_id = :company and table_id = :table and %s = wanted.one offset 0) h
                where h.source_id = any (array(select source_id from intake where company_id = :company))""".formatted(column))
                .bind("table", table)
                .bind("wanted", wanted)
                .mapTo(Brief.class)
                .list();
    }

    /** Listed or not. */
    public static boolean anyOf(Tx tx, long source) {
        return tx.query("select exists (select from held where company_id = :company and source_id = :source)")
                .bind("source", source)
                .mapTo(Boolean.class)
                .one();
    }

    /** Some of a source's that have this {@link Offer#named}. */
    public static List<Held> named(Tx tx, long source, long named, int limit) {
        return tx.query(
                        "select * from held where company_id = :company and source_id = :source and named = :named limit :limit")
                .bind("source", source)
                .bind("named", named)
                .bind("limit", limit)
                .mapTo(Held.class)
                .list();
    }

    public static boolean any(Tx tx) {
        return tx.query("select exists (select from held where company_id = :company and id > :first)")
                .bind("first", Records.FIRST_ID)
                .mapTo(Boolean.class)
                .one();
    }
}
