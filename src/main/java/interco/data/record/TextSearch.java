package interco.data.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import interco.data.table.Values;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the rows that have each word of a text in some value, in any order, whatever their case and accents. Cheaper tests come first, which
 * never rule out a row that matches. The trigrams rule out nine in ten rows of ten words, but few of eighty.
 */
public final class TextSearch {
    private static final Pattern WORD = Pattern.compile("[^\\s\\h]{1,100}");
    private static final Pattern DIGITS = Pattern.compile("[0-9]{3,}");

    /** For each byte: its letter's place in the alphabet, or 0. */
    private static final int[] LETTERS = IntStream.range(0, 256)
            .map(one -> (one | 0x20) >= 'a' && (one | 0x20) <= 'z' ? one & 0x1f : 0)
            .toArray();

    /** For each three of those, of five bits each. Looking them up takes a third of the time, and every write does it for every byte. */
    private static final long[] BITS = IntStream.range(0, 0x8000)
            .mapToLong(three -> (three & 0x7c00) == 0 || (three & 0x3e0) == 0 || (three & 0x1f) == 0
                    ? 0
                    : 1L << ((three * 0x9e3779b1) >>> 26))
            .toArray();

    private TextSearch() {}

    /**
     * One of 64 bits for every three letters in a row, of a to z in either case and with any accent. A row that contains a text has all of that text's bits.
     * They are stored with each row, so which bit stands for which letters can't change without a migration.
     */
    public static long trigrams(byte[] utf8) {
        for (byte one : utf8) {
            if (one < 0) {
                return trigramsOfPlain(Letters.plain(new String(utf8, UTF_8)).getBytes(UTF_8));
            }
        }
        return trigramsOfPlain(utf8);
    }

    private static long trigramsOfPlain(byte[] utf8) {
        long bits = 0;
        int lastThree = 0;
        for (byte one : utf8) {
            lastThree = ((lastThree << 5) | LETTERS[one & 0xff]) & 0x7fff;
            bits |= BITS[lastThree];
        }
        return bits;
    }

    /** As they would stand in a row. A very long one is cut into several. */
    private static List<String> words(String text) {
        return WORD.matcher(Letters.plain(text))
                .results()
                .map(MatchResult::group)
                .distinct()
                .map(Values::escape)
                .toList();
    }

    public static boolean hasWords(String text) {
        return !words(text).isEmpty();
    }

    /** A word, and how it is stored if it is a number or a date as some region shows it. */
    private static List<String> spellings(String word) {
        return Stream.of(
                        word,
                        word.matches("-?\\d{1,3}([.'’]\\d{3})*(,\\d+)?|-?\\d+,\\d+")
                                ? word.replaceAll("[.'’]", "").replace(',', '.')
                                : word,
                        word.matches("-?\\d{1,3}([,'’]\\d{2,3})*[,'’]\\d{3}(\\.\\d+)?")
                                ? word.replaceAll("[,'’]", "")
                                : word,
                        word.replaceFirst("^(\\d\\d)[./](\\d\\d)[./](\\d{4})$", "$3-$2-$1"))
                .distinct()
                .toList();
    }

    /** No match begins at the digit of an escape. */
    private static String pattern(String word) {
        return (word.startsWith("0") || word.startsWith("1") ? "(?<!\\u001e)" : "") + Letters.pattern(word);
    }

    /** One for each word. */
    private static Stream<String> patterns(String text) {
        return words(text).stream()
                .map(word -> spellings(word).stream().map(TextSearch::pattern).collect(joining("|")));
    }

    /** The same test as {@link #sql}, for values that are in no row. */
    public static Predicate<Values> matcher(String text) {
        List<Pattern> patterns = patterns(text).map(Pattern::compile).toList();
        return values -> patterns.stream()
                .allMatch(pattern ->
                        pattern.matcher(new String(values.stored(), UTF_8)).find());
    }

    /** A condition on a row of {@code record}. It has no subquery, which would keep a search to one core. */
    public static String sql(String text, UnaryOperator<String> bind) {
        StringJoiner tests = new StringJoiner(" and ").setEmptyValue("true");
        long bits = trigrams(String.join(" ", words(text)).getBytes(UTF_8));
        if (bits != 0) {
            tests.add("(trigrams & cast(%1$s as bigint)) = cast(%1$s as bigint)"
                    .formatted(bind.apply(Long.toString(bits))));
        }
        DIGITS.matcher(text)
                .results()
                .map(MatchResult::group)
                .max(Comparator.comparingInt(String::length))
                .ifPresent(run -> tests.add("strpos(vals, %s) > 0".formatted(bind.apply(run))));
        // The planner takes a pattern for the cheapest test, and would put it first.
        return "case when %s then %s else false end"
                .formatted(
                        tests,
                        Stream.concat(Stream.of("true"), patterns(text).map(pattern -> "vals ~ " + bind.apply(pattern)))
                                .collect(joining(" and ")));
    }
}
