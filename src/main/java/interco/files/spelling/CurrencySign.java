package interco.files.spelling;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The sign that a spreadsheet's currency format puts before or after an amount. */
final class CurrencySign {
    private static final Pattern AMOUNT =
            Pattern.compile("([-−(]?)\\h*(\\p{Sc})\\h*(\\P{Sc}+)|(\\P{Sc}+?)\\h*(\\p{Sc})(\\)?)");
    private static final int LONGEST = 100;

    private CurrencySign() {}

    static @Nullable String of(String text) {
        Matcher amount = match(text);
        return amount == null ? null : requireNonNullElse(amount.group(2), amount.group(5));
    }

    static String without(String text) {
        Matcher amount = match(text);
        return amount == null
                ? text
                : amount.group(2) != null ? amount.group(1) + amount.group(3) : amount.group(4) + amount.group(6);
    }

    private static @Nullable Matcher match(String text) {
        for (int i = 0; text.length() <= LONGEST && i < text.length(); i++) {
            if (Character.getType(text.charAt(i)) == Character.CURRENCY_SYMBOL) {
                Matcher amount = AMOUNT.matcher(text);
                return amount.matches() ? amount : null;
            }
        }
        return null;
    }
}
