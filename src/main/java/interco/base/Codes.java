package interco.base;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The short names by which set-up is addressed. */
public final class Codes {
    public static final int LONGEST = 64;
    private static final Pattern VALID = Pattern.compile("[a-z0-9_-]{1," + LONGEST + "}");

    private Codes() {}

    public static boolean isValid(String code) {
        return VALID.matcher(code).matches();
    }

    /** Makes a code from a name, so that nobody has to type one; a number sets it apart from those taken. */
    public static String from(String name, char separator, Predicate<String> taken) {
        String words = Normalizer.normalize(name, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", " ")
                .strip();
        String stem = words.isEmpty()
                ? "x"
                : words.substring(0, Math.min(words.length(), LONGEST - 6))
                        .strip()
                        .replace(' ', separator);
        String code = stem;
        for (int n = 2; taken.test(code); n++) {
            code = stem + separator + n;
        }
        return code;
    }

    /** A code for something new. A name that is taken gets the code that has it, so that a form sent twice makes nothing twice. */
    public static <T> String forNew(
            String name, List<T> present, Function<T, String> code, Function<T, String> nameOf) {
        return from(
                name,
                '-',
                taken -> present.stream()
                        .anyMatch(item -> code.apply(item).equals(taken)
                                && !nameOf.apply(item).equals(name.strip())));
    }
}
