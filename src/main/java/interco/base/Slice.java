package interco.base;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Part of a list, and the cursor that leads to the rest. */
public record Slice<T>(List<T> items, @Nullable String next) {
    /** A page ends once its items weigh this much, which keeps a reply within 10 MB. */
    public static final int MOST_BYTES = 8 * 1024 * 1024;

    /** Which part of a list is wanted. */
    public record Request(@Nullable String after, int limit) {
        public static Request first(int limit) {
            return new Request(null, limit);
        }

        /** For lists whose cursor is a number. */
        public long afterOr(long start) {
            if (after == null) {
                return start;
            }
            if (!after.matches("\\d{1,18}")) {
                throw unknownCursor();
            }
            return Long.parseLong(after);
        }

        public Refusal unknownCursor() {
            return Refusal.invalid("after", "\"after\" must be the \"next\" of an earlier page of this list.");
        }

        /** One more than is shown, which tells whether there is a next page. */
        public int fetch() {
            return limit + 1;
        }

        public <T> Slice<T> cut(List<T> fetched, Function<T, Object> cursor) {
            return fetched.size() <= limit
                    ? new Slice<>(fetched, null)
                    : new Slice<>(
                            fetched.subList(0, limit),
                            cursor.apply(fetched.get(limit - 1)).toString());
        }

        /** As {@link #cut}, for items that may be large. */
        public <T> Slice<T> take(Iterator<T> all, ToLongFunction<T> size, Function<T, Object> cursor) {
            List<T> items = new ArrayList<>();
            long bytes = 0;
            while (items.size() < limit && bytes < MOST_BYTES && all.hasNext()) {
                T item = all.next();
                items.add(item);
                bytes += size.applyAsLong(item);
            }
            return new Slice<>(
                    items,
                    all.hasNext() ? cursor.apply(items.get(items.size() - 1)).toString() : null);
        }

        /** Pages a short list that is all in memory. */
        public <T> Slice<T> of(List<T> all, Function<T, String> code) {
            return cut(
                    all.stream()
                            .filter(item -> after == null || code.apply(item).compareTo(after) > 0)
                            .sorted(Comparator.comparing(code))
                            .toList(),
                    code::apply);
        }
    }

    /** Hands over every item of a list, page by page. */
    public static <T> void each(Function<Request, Slice<T>> list, Consumer<T> reader) {
        String after = null;
        do {
            Slice<T> page = list.apply(new Request(after, 1000));
            page.items.forEach(reader);
            after = page.next;
        } while (after != null);
    }

    public <U> Slice<U> map(Function<T, U> mapper) {
        return new Slice<>(items.stream().map(mapper).toList(), next);
    }
}
