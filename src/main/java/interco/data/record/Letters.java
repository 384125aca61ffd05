package interco.data.record;

import com.ibm.icu.lang.UCharacter;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Letters as a search sees them: without case and accents. */
final class Letters {
    /** The accents that may follow a letter as characters of their own. */
    static final String MARKS = "[\u0300-\u036f]";

    private static final Pattern MARK = Pattern.compile(MARKS);

    private static final Map<String, String> STROKED =
            Map.of("ø", "o", "ł", "l", "đ", "d", "ð", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th");
    private static final @Nullable String[] PLAIN = new String[Character.MAX_VALUE + 1];

    /** For a plain letter or pair, the other characters that come to it. */
    private static final Map<String, String> SPELLINGS = new HashMap<>();

    static {
        for (int c = 0; c < PLAIN.length; c++) {
            String plain = reduce(c);
            PLAIN[c] = plain;
            if (plain != null) {
                SPELLINGS.merge(plain, Character.toString(c), String::concat);
            }
        }
    }

    private Letters() {}

    /** Null for one that stays as it is. */
    private static @Nullable String reduce(int character) {
        String own = Character.toString(character);
        if (Character.getType(character) == Character.OTHER_LETTER
                || !(Character.isLetter(character) || MARK.matcher(own).matches())) {
            return null;
        }
        String folded = MARK.matcher(Normalizer.normalize(UCharacter.foldCase(own, true), Normalizer.Form.NFD))
                .replaceAll("");
        String plain = STROKED.getOrDefault(folded, folded);
        return plain.equals(own) ? null : plain;
    }

    static String plain(String text) {
        StringBuilder plain = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (PLAIN[c] == null) {
                plain.append(c);
            } else {
                plain.append(PLAIN[c]);
            }
        }
        return plain.toString();
    }

    /** A regular expression, for Java and PostgreSQL alike, that finds every spelling of a plain text. */
    static String pattern(String plain) {
        int[] letters = plain.codePoints().toArray();
        StringBuilder pattern = new StringBuilder();
        for (int i = 0; i < letters.length; i++) {
            String joined = i + 1 < letters.length ? SPELLINGS.get(new String(letters, i, 2)) : null;
            pattern.append(
                    joined == null
                            ? one(letters[i])
                            : "(?:%s%s|[%s]%s*)".formatted(one(letters[i]), one(letters[++i]), joined, MARKS));
        }
        return pattern.toString();
    }

    private static String one(int letter) {
        String own = letter < 128 && !Character.isLetterOrDigit(letter)
                ? "\\u%04x".formatted(letter)
                : Character.toString(letter);
        return "[%s%s]%s*".formatted(own, SPELLINGS.getOrDefault(Character.toString(letter), ""), MARKS);
    }
}
