package interco.files.spelling;

import static java.util.Objects.requireNonNullElse;

import interco.data.table.FieldType;
import interco.doubt.Damage;
import interco.files.read.Cell;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What all the values of a column have in common.
 *
 * @param filled how many values it has, apart from those that spell NULL
 * @param keeping the types other than text that keep each of them as written
 * @param marks for the decimal point against the decimal comma
 * @param orders for day first against month first
 * @param traits an example of each trait that some value has
 */
public record Profile(
        int filled,
        int nulls,
        List<String> examples,
        Set<FieldType> keeping,
        Evidence marks,
        Evidence orders,
        Map<Trait, String> traits) {
    public enum Trait {
        /** 1,234: it can't be taken for Interco's own way of writing a number. */
        DOUBTFUL_COMMA,
        /** 1.000: a whole number either way. */
        DOUBTFUL_WHOLE,
        /** 03/04/2026. With dots, the day comes first wherever they are used. */
        DOUBTFUL_UNDOTTED,
        SHORT_YEAR,
        NO_OFFSET,
        PERCENT,
        CURRENCY,
        SECOND_CURRENCY,
        /** 4.00638E+12: what a spreadsheet leaves of a bar code. */
        SHORTENED,
        /** A dash that stands for zero. */
        ACCOUNTING_ZERO,
        /** A spreadsheet shows the number otherwise than a text field gets it. */
        FORMAT_IGNORED,
        SPREADSHEET_ERROR,
        /** 1,234.50: with both marks, it is no code and has one reading. */
        GROUPED_AMOUNT,
        /** Words, or a code with a leading zero. */
        NO_AMOUNT,
        BEYOND_ASCII
    }

    /** Gathers a profile, value by value. */
    public static final class Tally {
        private static final int EXAMPLES = 3;
        private static final int SHORTEST_DATE = 6;
        private static final int LONGEST_ZERO = 20;

        /** A date that starts with a word says nothing about the order, so a column of names is soon let be. */
        private static final int MOST_WORDS_TRIED = 1000;

        private static final int LONGEST_EXAMPLE = 60;
        private static final Pattern SHORTENED = Pattern.compile("\\d[.,]\\d{1,5}E\\+\\d\\d");
        private static final Pattern GROUPED = Pattern.compile("\\d\\D\\d{3}[.,]\\d");
        private final Set<FieldType> keeping = EnumSet.complementOf(EnumSet.of(FieldType.TEXT, FieldType.CHOICE));
        private final Set<String> examples = new LinkedHashSet<>();
        private final Map<Trait, String> traits = new EnumMap<>(Trait.class);
        private Evidence marks = Evidence.NONE;
        private Evidence orders = Evidence.NONE;
        private String previous = "";
        private int wordsTried;
        private int filled;
        private int nulls;

        public void add(Cell cell) {
            String text = cell.text();
            if (text.isEmpty() || cell.kind() == Cell.Kind.BROKEN) {
                return;
            }
            if (text.equals(Spelling.NULL)) {
                nulls++;
                return;
            }
            filled++;
            if (examples.size() < EXAMPLES) {
                examples.add(shorten(text));
            }
            if (!text.equals(previous)) {
                keeping.removeIf(type -> !text.equals(type.spell(text)));
                previous = text;
            }
            note(Trait.PERCENT, cell.kind() == Cell.Kind.PERCENT, text);
            note(
                    Trait.FORMAT_IGNORED,
                    cell.formatted() != null && !cell.formatted().faithful(),
                    cell.asText());
            if (!cell.isNumber()) {
                note(Trait.ACCOUNTING_ZERO, text.length() <= LONGEST_ZERO && Spelling.isAccountingZero(cell), text);
                weigh(text);
            } else if (!text.equals(cell.asNumber())) {
                // Its format may lay the digits out as a date.
                weighDate(text);
            }
        }

        private void weigh(String text) {
            int digits = 0;
            boolean ascii = true;
            for (int i = 0; i < text.length(); i++) {
                digits += Character.isDigit(text.charAt(i)) ? 1 : 0;
                ascii &= text.charAt(i) < 0x80;
            }
            note(Trait.BEYOND_ASCII, !ascii, text);
            note(Trait.SPREADSHEET_ERROR, Damage.isSpreadsheetError(text), text);
            boolean amount =
                    digits == text.length() || (digits > 0 && !Character.isLetter(text.charAt(0)) && weighNumber(text));
            note(
                    Trait.NO_AMOUNT,
                    !amount || (text.length() > 1 && text.charAt(0) == '0' && Character.isDigit(text.charAt(1))),
                    text);
            if (keeping.contains(FieldType.DATE)) {
                note(Trait.NO_OFFSET, true, text);
            } else if (digits > 2
                    && text.length() >= SHORTEST_DATE
                    && (Character.isDigit(text.charAt(0)) || wordsTried++ < MOST_WORDS_TRIED)) {
                weighDate(text);
            }
        }

        /** Tells whether it is one. */
        private boolean weighNumber(String written) {
            String sign = CurrencySign.of(written);
            String text = sign == null ? written : CurrencySign.without(written);
            if (sign != null) {
                note(Trait.CURRENCY, true, sign);
                note(Trait.SECOND_CURRENCY, !sign.equals(traits.get(Trait.CURRENCY)), sign);
            }
            BigDecimal point = DecimalMark.POINT.read(text);
            BigDecimal comma = DecimalMark.COMMA.read(text);
            marks = marks.with(text, point, comma);
            if (point != null && comma != null && point.scale() != comma.scale()) {
                note(Trait.DOUBTFUL_COMMA, point.scale() < comma.scale(), text);
                note(
                        Trait.DOUBTFUL_WHOLE,
                        point.stripTrailingZeros().scale() <= 0
                                && comma.stripTrailingZeros().scale() <= 0,
                        text);
            }
            note(
                    Trait.SHORTENED,
                    text.indexOf('E') > 0 && SHORTENED.matcher(text).matches(),
                    text);
            note(
                    Trait.GROUPED_AMOUNT,
                    (point == null) != (comma == null)
                            && GROUPED.matcher(text).find()
                            && requireNonNullElse(point, comma).scale() > 0,
                    text);
            return point != null || comma != null;
        }

        private void weighDate(String text) {
            Moment day = Moment.read(text, DateOrder.DAY_FIRST);
            Moment month = Moment.read(text, DateOrder.MONTH_FIRST);
            Moment either = day != null ? day : month;
            if (either != null) {
                orders = orders.with(text, day, month);
                note(
                        Trait.DOUBTFUL_UNDOTTED,
                        day != null && month != null && !day.equals(month) && text.lastIndexOf('.', 2) < 0,
                        text);
                note(Trait.SHORT_YEAR, either.shortYear(), text);
                note(Trait.NO_OFFSET, either.offset() == null, text);
            }
        }

        private void note(Trait trait, boolean present, String text) {
            if (present && !traits.containsKey(trait)) {
                traits.put(trait, shorten(text));
            }
        }

        public Profile profile() {
            return new Profile(filled, nulls, List.copyOf(examples), keeping, marks, orders, traits);
        }

        /** The start of a value, fit to store and show. */
        public static String shorten(String text) {
            String start = text.length() > LONGEST_EXAMPLE ? text.substring(0, LONGEST_EXAMPLE) + "…" : text;
            return start.replaceAll("[\\p{Cc}\\p{Cs}]", " ");
        }
    }

    public boolean isEmpty() {
        return filled + nulls == 0;
    }
}
