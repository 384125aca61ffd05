package interco.files.spelling;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a column's values say about two ways of reading them.
 *
 * @param forFirst how many can be read only the first way
 * @param undecided a value that both ways read, but differently
 */
public record Evidence(
        int forFirst, int forSecond, @Nullable String undecided) {
    public static final Evidence NONE = new Evidence(0, 0, null);

    Evidence with(String text, @Nullable Object first, @Nullable Object second) {
        if ((first == null) != (second == null)) {
            return new Evidence(forFirst + (first == null ? 0 : 1), forSecond + (second == null ? 0 : 1), undecided);
        }
        return undecided == null && !Objects.equals(first, second) ? new Evidence(forFirst, forSecond, text) : this;
    }

    /** The way that the values settle, if they do. Values that contradict each other settle no doubtful one. */
    public <T> Optional<T> verdict(T first, T second) {
        if (forFirst + forSecond == 0 || (forFirst > 0 && forSecond > 0 && undecided != null)) {
            return Optional.empty();
        }
        return Optional.of(forFirst >= forSecond ? first : second);
    }
}
