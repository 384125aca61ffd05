package interco.doubt;

import interco.base.Text;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What becomes of a code that a spreadsheet takes for a number. */
final class Digits {
    /** A spreadsheet keeps no more. */
    static final int KEPT = 15;

    /** From so many digits on it shows an exponent, with up to {@link #SHOWN} before it. */
    static final int LONG = 12;

    static final int SHOWN = 6;
    private static final int LONGEST = 60;
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+([.,]\\d*)?|[.,]\\d+)([eE][+-]?\\d{1,2})?");

    private Digits() {}

    /** Without the zeros at its end. Null for a text that is no number. */
    static @Nullable BigDecimal read(String text) {
        return text.length() <= LONGEST
                        && !text.isEmpty()
                        && !Character.isLetter(text.charAt(0))
                        && NUMBER.matcher(text).matches()
                ? new BigDecimal(text.replace(',', '.')).stripTrailingZeros()
                : null;
    }

    static boolean hasExponent(String text) {
        return (text.indexOf('E') > 0 || text.indexOf('e') > 0) && read(text) != null;
    }

    static boolean isLong(String text) {
        return text.length() >= LONG && Text.isWithin(text, '0', '9');
    }

    static boolean isSameNumber(String one, String other) {
        BigDecimal number = read(one);
        BigDecimal second = number == null ? null : read(other);
        return number != null && second != null && number.compareTo(second) == 0;
    }

    /** Whether it has lost digits as in a spreadsheet, and not as when a person rounds a price. */
    static boolean isRounded(String stored, String incoming, boolean hasExponent) {
        BigDecimal whole = hasExponent || stored.length() >= LONG ? read(stored) : null;
        BigDecimal rounded = whole == null ? null : read(incoming);
        if (whole == null || rounded == null || rounded.precision() >= whole.precision()) {
            return false;
        }
        boolean shown = hasExponent || (isLong(stored) && rounded.precision() <= SHOWN && whole.precision() > SHOWN);
        return roundings(whole, shown ? rounded.precision() : KEPT).contains(rounded);
    }

    /** Excel cuts off what is typed past its digits, and rounds what it shows. */
    static List<BigDecimal> roundings(BigDecimal number, int digits) {
        return Stream.of(RoundingMode.HALF_UP, RoundingMode.DOWN)
                .map(mode -> number.round(new MathContext(digits, mode)).stripTrailingZeros())
                .toList();
    }
}
