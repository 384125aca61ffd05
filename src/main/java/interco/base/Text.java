package interco.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Small pieces of wording and checks of text. */
public final class Text {
    private static final int LONGEST_QUOTE = 80;
    private static final int LONGEST_LINE = 500;
    private static final int MOST_NAMED = 10;
    private static final Pattern MARKS = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");
    private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^\\p{L}\\p{N}]+");

    private static final Map<Enum<?>, String> WORDS = new ConcurrentHashMap<>();

    private Text() {}

    /** Quotes a user's text for a message: shortened, and safe to store. */
    public static String quote(String text) {
        return '"' + shortened(text, LONGEST_QUOTE) + '"';
    }

    /** Someone else's words as one line: not too long, and safe to store. */
    public static String line(String text) {
        return shortened(text, LONGEST_LINE);
    }

    /** The bytes as text, if they are UTF-8. */
    public static Optional<String> fromUtf8(byte[] bytes) {
        try {
            return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
        } catch (CharacterCodingException e) {
            return Optional.empty();
        }
    }

    public static String shortened(String text, int longest) {
        StringBuilder safe = new StringBuilder();
        text.codePoints()
                .limit(longest)
                .forEach(c -> safe.appendCodePoint(
                        Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE ? ' ' : c));
        return safe.append(text.codePointCount(0, text.length()) > longest ? "…" : "")
                .toString();
    }

    public static String number(long number) {
        return Math.abs((double) number) < 1000 ? Long.toString(number) : String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long count, String noun) {
        return number(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Names the first few, and counts the rest. */
    public static String some(List<String> names, long total) {
        int named = Math.min(names.size(), MOST_NAMED);
        return String.join(", ", names.subList(0, named))
                + (total > named ? " and " + number(total - named) + " more" : "");
    }

    public static String some(List<String> names) {
        return some(names, names.size());
    }

    /** An address without its path and query, which may hold a token that only admins should see. */
    public static String withoutPath(String url) {
        return url.replaceFirst("^([^/?]*//[^/?]*)[/?].+", "$1/…");
    }

    /** The text without case, spaces and punctuation, for loose matching. */
    public static String fold(String text) {
        return NOT_ALPHANUMERIC
                .matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .replaceAll("")
                .toLowerCase(Locale.ROOT);
    }

    /** As {@link #fold}, without accents too. */
    public static String foldAccents(String text) {
        String bare = isWithin(text, ' ', '~')
                ? text
                : MARKS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                        .replaceAll("")
                        .toUpperCase(Locale.ROOT)
                        .replace('Ø', 'O')
                        .replace('Ł', 'L')
                        .replace('Đ', 'D')
                        .replace("Æ", "AE")
                        .replace("Œ", "OE");
        return fold(bare);
    }

    /** PostgreSQL stores neither NUL nor half a surrogate pair. */
    public static boolean isStorable(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isHighSurrogate(c) && i + 1 < text.length() && Character.isLowSurrogate(text.charAt(i + 1))) {
                i++;
            } else if (c == 0 || Character.isSurrogate(c)) {
                return false;
            }
        }
        return true;
    }

    public static boolean isOneLine(String text) {
        return isStorable(text) && text.chars().noneMatch(Character::isISOControl);
    }

    /** An enum constant as the API and the database spell it: {@code up-to-date}. */
    public static String word(Enum<?> constant) {
        return WORDS.computeIfAbsent(
                constant, unknown -> unknown.name().toLowerCase(Locale.ROOT).replace('_', '-'));
    }

    public static <E extends Enum<E>> Optional<E> constant(Class<E> type, @Nullable String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> word(constant).equals(word))
                .findFirst();
    }

    /** The user or the password of a URL. A plus, and a percent sign that starts no escape, stand for themselves. */
    public static @Nullable String percentDecoded(@Nullable String part) {
        return part == null
                ? null
                : URLDecoder.decode(
                        part.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    /** Whether it has no character outside a range. */
    public static boolean isWithin(String text, char least, char greatest) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < least || text.charAt(i) > greatest) {
                return false;
            }
        }
        return true;
    }

    public static String capital(String text) {
        return text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
    }
}
