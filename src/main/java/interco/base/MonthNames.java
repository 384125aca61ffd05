package interco.base;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The months, in full and for short, in the languages of Western Europe. */
public final class MonthNames {
    public static final List<String> LANGUAGES = List.of("en", "de", "fr", "es", "it", "nl", "pt", "da", "sv", "nb");

    private static final Map<String, Integer> NUMBERS = numbers();

    private MonthNames() {}

    /** 0 for a word that names none. */
    public static int number(String name) {
        return NUMBERS.getOrDefault(name.toLowerCase(Locale.ROOT), 0);
    }

    private static Map<String, Integer> numbers() {
        Map<String, Integer> months = new HashMap<>(Map.of("sep", 9, "sept", 9, "mrz", 3, "mär", 3));
        for (String language : LANGUAGES) {
            for (Month month : Month.values()) {
                for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT, TextStyle.SHORT_STANDALONE)) {
                    months.putIfAbsent(
                            month.getDisplayName(style, Locale.forLanguageTag(language))
                                    .toLowerCase(Locale.ROOT)
                                    .replace(".", ""),
                            month.getValue());
                }
            }
        }
        return Map.copyOf(months);
    }
}
