package interco.files.spelling;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The usual words for yes and no, in the languages that spreadsheets and ERPs write them in. */
public final class YesNo {
    private static final Set<String> YES = Set.of(
            "true",
            "yes",
            "y",
            "t",
            "1",
            "x",
            "on",
            "✓",
            "✔",
            "ja",
            "j",
            "wahr",
            "waar",
            "sand",
            "sant",
            "sann",
            "oui",
            "vrai",
            "sí",
            "si",
            "sì",
            "sim",
            "verdadero",
            "verdadeiro",
            "vero",
            "kyllä",
            "tosi",
            "tak",
            "prawda");
    private static final Set<String> NO = Set.of(
            "false", "no", "n", "f", "0", "off", "nein", "nee", "nej", "nei", "falsch", "onwaar", "falsk", "falskt",
            "usann", "non", "faux", "não", "falso", "ei", "epätosi", "nie", "fałsz");

    private YesNo() {}

    public static Optional<Boolean> read(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        return YES.contains(word) || NO.contains(word) ? Optional.of(YES.contains(word)) : Optional.empty();
    }
}
