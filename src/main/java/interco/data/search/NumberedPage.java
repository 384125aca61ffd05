package interco.data.search;

import interco.data.record.DataRecord;
import interco.db.Tx;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of what a search finds.
 *
 * @param number from 1
 * @param total null where counting would read a large table once more, which the page does not wait for
 */
public record NumberedPage(
        long number,
        List<DataRecord> records,
        boolean hasNext,
        @Nullable Long total) {
    public static final NumberedPage EMPTY = new NumberedPage(1, List.of(), false, 0L);

    /** The page with a number, or else the last. If that one has lost its records since the count, it is the first. */
    public static NumberedPage of(Tx tx, RecordSearch search, long wanted, int size) {
        NumberedPage page = at(tx, search, Math.max(1, Math.min(wanted, Integer.MAX_VALUE)), size);
        if (page.isPastTheEnd()) {
            page = at(tx, search, pages(search.count(tx), size), size);
        }
        return page.isPastTheEnd() ? at(tx, search, 1, size) : page;
    }

    private static NumberedPage at(Tx tx, RecordSearch search, long number, int size) {
        long before = (number - 1) * size;
        List<DataRecord> found = search.page(tx, before, size + 1);
        return found.size() > size
                ? new NumberedPage(number, found.subList(0, size), true, search.isCostly(tx) ? null : search.count(tx))
                : new NumberedPage(number, found, false, before + found.size());
    }

    private boolean isPastTheEnd() {
        return records.isEmpty() && number > 1;
    }

    /** How many pages so many records fill. */
    public static long pages(long records, int size) {
        return Math.max(1, (records + size - 1) / size);
    }
}
