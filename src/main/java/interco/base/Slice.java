package interco.base;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Part of a list, and the cursor that leads to the rest. */
public record Slice<T>(List<T> items, @Nullable String next) {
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

    public <U> Slice<U> map(Function<T, U> mapper) {
        return new Slice<>(items.stream().map(mapper).toList(), next);
    }
}
