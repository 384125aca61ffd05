package interco.data.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import interco.base.Ids;
import interco.base.Slice;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.RecordColumns;
import interco.data.record.RecordCounts;
import interco.data.record.Records;
import interco.data.record.TextSearch;
import interco.data.table.Field;
import interco.data.table.KeyOrder;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * Lists a table's records. Its SQL is put together, since filters and sorting are the user's to choose.
 *
 * @param text the words that its values must contain; see {@link TextSearch}
 * @param sort null for the key
 * @param language by whose rules text is sorted. Without one, it goes by code point, and outside the key without regard to case.
 */
public record RecordSearch(
        Table table,
        DataRecord.Status status,
        String text,
        Filter filter,
        @Nullable Field sort,
        boolean descending,
        @Nullable String language) {
    public RecordSearch(
            Table table,
            DataRecord.Status status,
            String text,
            Filter filter,
            @Nullable Field sort,
            boolean descending) {
        this(table, status, text, filter, sort, descending, null);
    }

    /** From here on, starting helper processes costs less than they save. */
    public static final int LARGE = 50_000;

    private static final int FETCH = 250;
    private static final int BYTES_PER_ID = 48;

    public static RecordSearch of(Table table, Filter filter) {
        return new RecordSearch(table, DataRecord.Status.ACTIVE, "", filter, null, false);
    }

    /** Whether it may leave out some of the records that have its status. */
    public boolean isNarrowed() {
        return !text.isEmpty() || !filter.takesAll();
    }

    /** Whether it may have to read so many records that someone would notice the wait. */
    boolean isCostly(Tx tx) {
        return isNarrowed() && isLarge(tx);
    }

    private boolean isLarge(Tx tx) {
        return RecordCounts.of(tx).in(table) >= LARGE;
    }

    /** Whether counting takes no reading. */
    private boolean isCounted() {
        return status == DataRecord.Status.ACTIVE && !isNarrowed();
    }

    public long count(Tx tx) {
        return isCounted()
                ? RecordCounts.of(tx).in(table)
                : read(
                        tx,
                        isCostly(tx),
                        () -> query(tx, "select count(*) from record where %s")
                                .mapTo(Long.class)
                                .one());
    }

    /**
     * A page in the chosen order. Skipping a row costs a read, so where the count is known, a page in the second half is read from the
     * end. It is then shifted by the records that have come or gone since they were counted.
     */
    public List<DataRecord> page(Tx tx, long offset, int limit) {
        long remaining = isCounted() ? count(tx) - offset : Long.MAX_VALUE;
        if (offset <= remaining) {
            return rows(tx, offset, limit, false);
        }
        long size = Math.max(0, Math.min(limit, remaining));
        List<DataRecord> page = new ArrayList<>(rows(tx, Math.max(0, remaining - size), size, true));
        Collections.reverse(page);
        return page;
    }

    /** Hands over all that it finds, in the chosen order. */
    public void forEach(Tx tx, Consumer<DataRecord> reader) {
        Parts.draw(fetchSize(tx) * Parts.weightOfOne(tx, table));
        ordered(tx, false)
                .bind("offset", 0)
                .bind("limit", Long.MAX_VALUE)
                .setFetchSize(fetchSize(tx))
                .map(new RecordColumns(table))
                .forEach(reader);
    }

    private int fetchSize(Tx tx) {
        return Math.max(1, Math.min(FETCH, Parts.size(tx, table, 4 * FETCH) / 4));
    }

    private Field sortedBy() {
        return requireNonNullElse(sort, table.keyFields().get(0));
    }

    /** The key's first field stands for the whole key. A large table keeps to its index, which knows no language. */
    private boolean isByKey(Tx tx) {
        return table.keyFields().get(0).equals(sortedBy())
                && (language == null || !sortedBy().type().isText() || isLarge(tx));
    }

    private Query ordered(Tx tx, boolean backwards) {
        return isByKey(tx) ? byKey(tx, backwards) : by(tx, sortedBy(), backwards);
    }

    /** A PostgreSQL that was built without ICU has no languages. */
    private String sortValue(Tx tx, Field field) {
        return Optional.ofNullable(language)
                .filter(any -> field.type().isText())
                .flatMap(own -> tx.query("""
                                select quote_ident(collname) from pg_collation where collname in (:own, 'und-x-icu')
                                order by collname = :own desc limit 1""")
                        .bind("own", own + "-x-icu")
                        .mapTo(String.class)
                        .findOne())
                .map(collation ->
                        "(%s collate %s)".formatted(Values.escapedSql(Integer.toString(field.slot())), collation))
                .orElseGet(field::sortSql);
    }

    /** Of all that it finds, in their own order. */
    public List<UUID> ids(Tx tx) {
        Activity.keeps(BYTES_PER_ID * RecordCounts.of(tx).in(table));
        List<UUID> ids = new ArrayList<>(query(tx, "select id from record where %s")
                .setFetchSize(10_000)
                .mapTo(UUID.class)
                .list());
        ids.sort(Ids.ORDER);
        return ids;
    }

    private List<DataRecord> rows(Tx tx, long offset, long limit, boolean backwards) {
        Parts.draw(limit * Parts.weightOfOne(tx, table));
        return read(
                tx,
                isByKey(tx) ? isCostly(tx) : isLarge(tx),
                () -> ordered(tx, backwards)
                        .bind("offset", offset)
                        .bind("limit", limit)
                        .map(new RecordColumns(table))
                        .list());
    }

    private Query byKey(Tx tx, boolean backwards) {
        String column = KeyOrder.of(table).column();
        String statement = "select %s from record where %%s order by %s %s offset :offset limit :limit"
                .formatted(RecordColumns.ALL, column, direction(backwards));
        return query(tx, statement, column);
    }

    /** It sorts only the value and the row's place, which is a quarter faster than sorting whole rows. */
    private Query by(Tx tx, Field field, boolean backwards) {
        String order = "value %1$s nulls %2$s, tie %1$s".formatted(direction(backwards), backwards ? "first" : "last");
        String statement =
                """
                select %4$s from (
                    select ctid as place, %1$s as value, %2$s as tie from record where %%s
                    order by %3$s offset :offset limit :limit) as found
                join record on record.ctid = found.place order by %3$s""".formatted(sortValue(tx, field), KeyOrder.of(table).column(), order, RecordColumns.ALL);
        return query(tx, statement);
    }

    private String direction(boolean backwards) {
        return descending == backwards ? "asc" : "desc";
    }

    private static <T> T read(Tx tx, boolean inParallel, Supplier<T> read) {
        return inParallel ? tx.inParallel(read) : read.get();
    }

    /** The record with a key, if the search finds it. Without a text, it takes no planning. */
    public List<DataRecord> withKey(Tx tx, String key) {
        if (!text.isEmpty()) {
            return query(tx, "select " + RecordColumns.ALL + " from record where %s and key = :key")
                    .bind("key", key)
                    .map(new RecordColumns(table))
                    .list();
        }
        return Records.byKeys(tx, table, List.of(key)).values().stream()
                .filter(record -> record.status() == status && filter.matches(record.values()))
                .toList();
    }

    /** A slice by key, which stays right while records come and go. It also ends when it has grown large. */
    public Slice<DataRecord> slice(Tx tx, Slice.Request page) {
        Parts.draw(Math.min(Slice.MOST_BYTES, page.limit() * Parts.weightOfOne(tx, table)));
        return !text.isEmpty() && isCostly(tx)
                ? sliceInParallel(tx, page)
                : after(tx, RecordColumns.ALL, page)
                        .setFetchSize(fetchSize(tx))
                        .map(new RecordColumns(table))
                        .withIterator(rows -> page.take(
                                rows, record -> record.values().weight(), record -> cursor(record.liveKey())));
    }

    /** A statement that is fetched bit by bit keeps to one core, and whole records may be too many at once. So keys are found first. */
    private Slice<DataRecord> sliceInParallel(Tx tx, Slice.Request page) {
        record Found(String key, long bytes) {}
        List<Found> found = tx.inParallel(() -> after(tx, "key, octet_length(vals) as bytes", page)
                .mapTo(Found.class)
                .list());
        Slice<String> keys = page.take(
                        found.iterator(),
                        one -> Values.weight(one.bytes, table.fields().size()),
                        one -> cursor(one.key))
                .map(Found::key);
        return new Slice<>(
                query(tx, """
                        select r.* from unnest(:keys) as wanted (one), lateral (
                            select %s from record where %%s and key = wanted.one limit 1) r
                        order by r.key""".formatted(RecordColumns.ALL))
                        .bindArray("keys", String.class, keys.items())
                        .map(new RecordColumns(table))
                        .list(),
                keys.next());
    }

    private Query after(Tx tx, String columns, Slice.Request page) {
        String after;
        try {
            after = page.after() == null
                    ? ""
                    : new String(Base64.getUrlDecoder().decode(page.after()), UTF_8);
        } catch (IllegalArgumentException e) {
            throw page.unknownCursor();
        }
        if (!Text.isStorable(after)) {
            throw page.unknownCursor();
        }
        return query(tx, "select " + columns + " from record where %s and key > :after order by key limit :limit")
                .bind("after", after)
                .bind("limit", page.fetch());
    }

    private static String cursor(String key) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(key.getBytes(UTF_8));
    }

    private Query query(Tx tx, String statement) {
        return query(tx, statement, "key");
    }

    /**
     * @param indexed {@code key} or {@code sort_key}. Naming only one keeps the planner from taking the other's index and sorting the
     *     whole table.
     */
    private Query query(Tx tx, String statement, String indexed) {
        Map<String, String> bound = new HashMap<>();
        UnaryOperator<String> bind = value -> {
            String name = "p" + bound.size();
            bound.put(name, value);
            return ":" + name;
        };
        String where =
                "company_id = :company and table_id = :table and %s is not null and status = cast(:status as \"char\") and %s"
                        .formatted(indexed, filter.sql(bind));
        if (!text.isEmpty()) {
            where += " and " + TextSearch.sql(text, bind);
        }
        return tx.planEach()
                .query(statement.formatted(where))
                .bind("table", table.id())
                .bind("status", RecordColumns.letter(status))
                .bindMap(bound);
    }
}
