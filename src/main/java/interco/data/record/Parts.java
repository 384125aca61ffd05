package interco.data.record;

import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.limit.Activity;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Cuts work on records into parts that fit in memory, however wide the table or large its records. */
public final class Parts {
    /** The {@linkplain Values#weight weight} at which a part ends. */
    public static final long WEIGHT = 12 * 1024 * 1024;

    /** Work has a record as it was, as it becomes, and as it is sent to the database. */
    private static final int COPIES = 3;

    private Parts() {}

    /** What one record of a table is taken to weigh, with those that it refers to. */
    public static long weightOfOne(Tx tx, Table table) {
        Catalog catalog = Catalog.of(tx);
        long weight = Values.weight(catalog.largestRecord(table), table.fields().size());
        // A table that is only being previewed may refer to others that don't exist yet.
        for (Field field : table.fields()) {
            weight +=
                    catalog.find(field.references()).map(catalog::largestRecord).orElse(0);
        }
        return weight;
    }

    /** How many of a table's records make a part, up to {@code most}. */
    public static int size(Tx tx, Table table, int most) {
        return (int) Math.max(1, Math.min(most, WEIGHT / weightOfOne(tx, table)));
    }

    /** Draws the memory for work on a part. */
    public static void draw(long weight) {
        Activity.unpacks(COPIES * weight);
    }

    /** Draws the memory for so many records as they are stored. */
    static void drawStored(Tx tx, Table table, int records) {
        draw(records
                * (Catalog.of(tx).largestRecord(table)
                        + 400L
                        + 4L * table.fields().size()));
    }

    /** Hands over things that each stand for one of a table's records. */
    public static <T> void each(Tx tx, Table table, List<T> all, Consumer<List<T>> work) {
        long weight = weightOfOne(tx, table);
        each(all, any -> weight, work);
    }

    public static <T> void each(List<T> all, ToLongFunction<T> weight, Consumer<List<T>> work) {
        for (int start = 0, end = 0; start < all.size(); start = end) {
            long sum = 0;
            while (end < all.size() && sum < WEIGHT) {
                sum += weight.applyAsLong(all.get(end++));
            }
            draw(sum);
            work.accept(all.subList(start, end));
        }
    }
}
