package interco.data.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.data.table.Values;
import java.util.Comparator;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds the rows that have a text in some value, in any case. Putting a row in lower case costs as much as reading it, so cheaper tests
 * come first, which never rule out a row that matches. The trigrams rule out nine in ten rows of ten words, but few of eighty.
 */
public final class TextSearch {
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
     * One of 64 bits for every three letters in a row, of a to z in either case. A row that contains a text has all of that text's bits.
     * They are stored with each row, so which bit stands for which letters can't change without a migration.
     */
    public static long trigrams(byte[] utf8) {
        long bits = 0;
        int lastThree = 0;
        for (byte one : utf8) {
            lastThree = ((lastThree << 5) | LETTERS[one & 0xff]) & 0x7fff;
            bits |= BITS[lastThree];
        }
        return bits;
    }

    /** A condition on a row of {@code record}. It has no subquery, which would keep a search to one core. */
    public static String sql(String text, UnaryOperator<String> bind) {
        boolean ascii = text.chars().allMatch(c -> c < 128);
        StringJoiner tests = new StringJoiner(" and ");
        // Beyond ASCII, other letters are lowered to these two: the dotted capital I and the sign for kelvin.
        long bits = trigrams((ascii ? text : text.replaceAll("[iIkK]", " ")).getBytes(UTF_8));
        if (bits != 0) {
            tests.add("(trigrams & cast(%1$s as bigint)) = cast(%1$s as bigint)"
                    .formatted(bind.apply(Long.toString(bits))));
        }
        DIGITS.matcher(text)
                .results()
                .map(MatchResult::group)
                .max(Comparator.comparingInt(String::length))
                .ifPresent(run -> tests.add("strpos(vals, %s) > 0".formatted(bind.apply(run))));
        // Lowering by bytes is much faster, and enough to find a text of ASCII.
        String all = ascii ? "lower(vals collate \"C\")" : "lower(vals)";
        String part = "lower(%s)".formatted(bind.apply(Values.escape(text)));
        tests.add("strpos(%s, %s) > 0".formatted(all, part));
        // Only these can match from within an escape, and ruling that out reads each matching row again.
        if (text.startsWith("0") || text.startsWith("1")) {
            tests.add("(strpos(vals, E'\\x1e') = 0 or strpos(%s, %s) > 0)"
                    .formatted(wholeEscapesSql(all), wholeEscapesSql(part)));
        }
        return tests.toString();
    }

    /** Makes each escape one capital, which a lowered text can't have, so that no match begins at an escape's digit. */
    private static String wholeEscapesSql(String lowered) {
        return "replace(replace(%s, E'\\x1e0', 'A'), E'\\x1e1', 'B')".formatted(lowered);
    }
}
