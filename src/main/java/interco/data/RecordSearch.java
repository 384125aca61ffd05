package interco.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import interco.base.Slice;
import interco.base.Text;
import interco.db.Tx;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/**
 * Lists a table's records. The one place where SQL is put together: filters and sorting are the user's to choose.
 *
 * @param text what some value must contain, in any case
 * @param sort null for the key
 */
public record RecordSearch(
        Table table,
        DataRecord.Status status,
        String text,
        Filter filter,
        @Nullable Field sort,
        boolean descending) {
    /** From here on, starting helper processes costs less than they save. */
    private static final int LARGE = 50_000;

    public static RecordSearch of(Table table, Filter filter) {
        return new RecordSearch(table, DataRecord.Status.ACTIVE, "", filter, null, false);
    }

    public long count(Tx tx) {
        return query(tx, "select count(*) from record where %s")
                .mapTo(Long.class)
                .one();
    }

    public record Page(long number, List<DataRecord> records, long total) {}

    /** The page with a number, or else the nearest. Counting what is narrowed reads the table again, so a short first page does without. */
    public Page numbered(Tx tx, long wanted, int size, boolean narrowed) {
        boolean readsAll = narrowed || (sort != null && !table.keyFields().equals(List.of(sort)));
        return readsAll && table.recordCount() >= LARGE
                ? tx.inParallel(() -> nearest(tx, wanted, size, narrowed))
                : nearest(tx, wanted, size, narrowed);
    }

    private Page nearest(Tx tx, long wanted, int size, boolean narrowed) {
        List<DataRecord> first = wanted <= 1 ? page(tx, 0, size) : null;
        if (first != null && first.size() < size) {
            return new Page(1, first, first.size());
        }
        long total = narrowed || status != DataRecord.Status.ACTIVE ? count(tx) : table.recordCount();
        long number = Math.max(1, Math.min(wanted, (total + size - 1) / size));
        return new Page(number, first != null ? first : page(tx, (number - 1) * size, size), total);
    }

    /** A page in the chosen order. */
    public List<DataRecord> page(Tx tx, long offset, int limit) {
        String direction = descending ? " desc" : "";
        List<Field> fields = sort != null ? List.of(sort) : table.keyFields();
        String order = fields.equals(table.keyFields())
                        && fields.stream().allMatch(field -> field.type().isText())
                ? ""
                : fields.stream()
                        .map(field -> field.type().sql((field.type().isText() ? "lower" : "") + "(" + field.sql() + ")")
                                + direction + " nulls last, ")
                        .collect(joining());
        return query(
                        tx,
                        "select ctid, * from record where %s order by " + order + "key" + direction
                                + " offset :offset limit :limit")
                .bind("offset", offset)
                .bind("limit", limit)
                .map(Records.MAPPER)
                .list();
    }

    /** A slice by key, which stays right while records come and go. It also ends when it has grown large. */
    public Slice<DataRecord> slice(Tx tx, Slice.Request page) {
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
        return query(tx, "select ctid, * from record where %s and key > :after order by key limit :limit")
                .bind("after", after)
                .bind("limit", page.fetch())
                .setFetchSize(Records.FETCH)
                .map(Records.MAPPER)
                .withIterator(rows -> page.take(
                        rows,
                        record -> record.values().bytes(),
                        record -> Base64.getUrlEncoder()
                                .withoutPadding()
                                .encodeToString(record.liveKey().getBytes(UTF_8))));
    }

    private Query query(Tx tx, String statement) {
        Map<String, String> bound = new HashMap<>();
        UnaryOperator<String> bind = value -> {
            String name = "p" + bound.size();
            bound.put(name, value);
            return ":" + name;
        };
        String where = "company_id = :company and table_id = :table and key is not null and status = :status and "
                + filter.sql(bind);
        if (!text.isEmpty()) {
            where += " and " + Values.containsSql(text, bind);
        }
        return tx.planEach()
                .query(statement.formatted(where))
                .bind("table", table.id())
                .bind("status", status)
                .bindMap(bound);
    }
}
