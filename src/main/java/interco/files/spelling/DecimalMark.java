package interco.files.spelling;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What stands before a number's decimals. The other mark, a space or an apostrophe may group its thousands. */
public enum DecimalMark {
    POINT('.', ',', "1,234.50"),
    COMMA(',', '.', "1.234,50");

    private static final int LONGEST = 100;

    private final char mark;
    private final Pattern form;
    private final Pattern dashedDecimals;
    private final String example;

    DecimalMark(char mark, char grouping, String example) {
        // Groups of two are India's: 12,34,567.
        String whole = "\\d*|[1-9]\\d{0,2}(?<group>[" + grouping + " '])\\d{3}(?:\\k<group>\\d{3})*"
                + (mark == '.' ? "|[1-9]\\d?(?:,\\d\\d)+,\\d{3}" : "");
        this.form =
                Pattern.compile("(?<whole>" + whole + ")(?:[" + mark + "](?<part>\\d*))?(?<power>[eE][+-]?\\d{1,2})?");
        this.dashedDecimals = Pattern.compile("(?<=\\d[" + mark + "])[-—]{1,2}(?=\\)?$)");
        this.mark = mark;
        this.example = example;
    }

    public String example() {
        return example;
    }

    /** The number with the scale that it was written with, or null if this is none. */
    public @Nullable BigDecimal read(String written) {
        if (written.length() > LONGEST) {
            return null;
        }
        if (isBare(written)) {
            return new BigDecimal(written.replace(mark, '.'));
        }
        // On a price list, –.50 is fifty cents; elsewhere the dash is a minus.
        if (written.startsWith("–" + mark)) {
            return null;
        }
        // 12,- is a price without decimals.
        String text = plain(written);
        if (text.contains("-") || text.contains("—")) {
            text = dashedDecimals.matcher(text).replaceFirst("");
        }
        boolean bracketed = text.startsWith("(") && text.endsWith(")");
        boolean negative = bracketed || text.startsWith("-") || text.endsWith("-");
        if (bracketed) {
            text = text.substring(1, text.length() - 1);
        } else if (text.startsWith("-") || text.startsWith("+")) {
            text = text.substring(1);
        } else if (negative) {
            text = text.substring(0, text.length() - 1).strip();
            if (text.isEmpty() || !Character.isDigit(text.charAt(text.length() - 1))) {
                return null;
            }
        }
        Matcher number = form.matcher(text.strip());
        if (!number.matches()) {
            return null;
        }
        String whole = number.group("whole");
        String part = requireNonNullElse(number.group("part"), "");
        if (whole.isEmpty() && part.isEmpty()) {
            return null;
        }
        StringBuilder digits = new StringBuilder(negative ? "-" : "");
        whole.chars().filter(Character::isDigit).forEach(digits::appendCodePoint);
        return new BigDecimal(digits + "." + part + requireNonNullElse(number.group("power"), ""));
    }

    /** Digits with at most one mark among them, as most numbers are. These need no pattern. */
    private boolean isBare(String text) {
        int at = text.indexOf(mark);
        for (int i = 0; i < text.length(); i++) {
            if (i != at && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
                return false;
            }
        }
        return text.length() > (at < 0 ? 0 : 1);
    }

    /** Full-width digits, typographic signs and no-break spaces as their plain kin. Not NFKC, which makes 10² 102. */
    static String plain(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            char c = characters[i];
            if (c >= 0xff01 && c <= 0xff5e) {
                characters[i] = (char) (c - 0xfee0);
            } else if (c == '−' || c == '–') {
                characters[i] = '-';
            } else if (c == '’') {
                characters[i] = '\'';
            } else if (c > 0x7f && Character.isSpaceChar(c)) {
                characters[i] = ' ';
            }
        }
        return new String(characters);
    }
}
