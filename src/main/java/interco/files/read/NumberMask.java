package interco.files.read;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One section of a spreadsheet's number format. Where it pads a number with zeros or sets marks between its digits, the
 * number is a code, and is read as it is shown. Any other number is an amount, and is read without its decoration.
 */
final class NumberMask {
    /** These stand for 0, # and the decimal point, since a format may hold the same characters as literal text. */
    private static final char ZERO = '\1';

    private static final char DIGIT = '\2';
    private static final char POINT = '\3';

    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[[^\\]]*]|(?i:general)|[eE][+-]|.");
    private static final Pattern CONDITION = Pattern.compile("\\[([<>=]{1,2})(-?\\d+(?:\\.\\d+)?)]");
    private static final Pattern PADDED = Pattern.compile(ZERO + ".*[" + ZERO + DIGIT + "]");
    private static final Pattern PARTED = Pattern.compile("[\1\2][^\1\2]+[\1\2]");
    private static final Pattern GROUPED_BY_HAND = Pattern.compile("\2[ '’.,]\2\2\1");

    private final Predicate<BigDecimal> condition;
    private final String whole;
    private final String suffix;
    private final int decimals;
    private final boolean pointed;
    private final boolean grouped;
    private final boolean code;
    private final boolean decorated;

    /** The sections of a format, in the order in which they are tried. */
    static List<NumberMask> of(String format) {
        List<NumberMask> sections = new ArrayList<>();
        List<String> tokens = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(format); token.find(); ) {
            if (token.group().equals(";")) {
                sections.add(new NumberMask(tokens));
                tokens.clear();
            } else {
                tokens.add(token.group());
            }
        }
        sections.add(new NumberMask(tokens));
        return sections;
    }

    private NumberMask(List<String> tokens) {
        String mask =
                String.join("", tokens.stream().map(NumberMask::shown).toList()).strip();
        // No number has two decimal points, so these part a code.
        mask = mask.indexOf(POINT) == mask.lastIndexOf(POINT) ? mask : mask.replace(POINT, '.');
        boolean scientific = tokens.stream().anyMatch(token -> token.matches("[eE][+-]"));
        boolean fraction = tokens.contains("?") && tokens.contains("/");
        pointed = mask.indexOf(POINT) >= 0;
        whole = pointed ? mask.substring(0, mask.indexOf(POINT)) : mask;
        String rest = mask.substring(whole.length() + (pointed ? 1 : 0));
        suffix = rest.replaceAll("[\1\2]", "");
        decimals = scientific
                ? 0
                : rest.length() - rest.replaceFirst("^\1{1,30}", "").length();
        grouped = tokens.contains(",") || GROUPED_BY_HAND.matcher(whole).find();
        code = !scientific
                && !fraction
                && (PADDED.matcher(whole).find()
                        || (!grouped && PARTED.matcher(whole).find()));
        decorated = !scientific && !mask.matches("[\1\2\3]*");
        condition = tokens.stream()
                .map(CONDITION::matcher)
                .filter(Matcher::matches)
                .map(NumberMask::condition)
                .findFirst()
                .orElse(number -> true);
    }

    private static String shown(String token) {
        return switch (token.charAt(0)) {
            case '0' -> String.valueOf(ZERO);
            case '#', '?' -> String.valueOf(DIGIT);
            case '.' -> String.valueOf(POINT);
            case '"' -> token.replace("\"", "");
            case '\\' -> token.substring(1);
            case '[' -> token.startsWith("[$") ? token.replaceAll("^\\[\\$|(-.*)?]$", "") : "";
            case '_', '*', ',', '@' -> "";
            default -> token.length() > 1 && token.matches("(?i)general|e[+-]") ? "" : token;
        };
    }

    private static Predicate<BigDecimal> condition(Matcher found) {
        String signs = found.group(1);
        BigDecimal bound = new BigDecimal(found.group(2));
        return number -> signs.indexOf("<=>".charAt(1 + number.subtract(bound).signum())) >= 0;
    }

    boolean appliesTo(BigDecimal number) {
        return condition.test(number);
    }

    /** The number has no zeros after its last decimal. */
    Cell cell(BigDecimal number) {
        String plain = number.setScale(Math.max(number.scale(), decimals), RoundingMode.UNNECESSARY)
                .toPlainString();
        if (code && number.signum() >= 0 && (pointed || number.scale() <= 0)) {
            int point = plain.contains(".") ? plain.indexOf('.') : plain.length();
            String shown = filled(plain.substring(0, point)) + plain.substring(point) + suffix;
            return Cell.of(shown, new Cell.Formatted(plain, Cell.trim(shown), !grouped));
        }
        if (!code && !grouped && !decorated) {
            return Cell.of(plain, Cell.Kind.FLOAT);
        }
        // A column of codes is often formatted along with the amounts beside it, and 1000 is not meant to be 1000.00.
        return Cell.of(plain, new Cell.Formatted(plain, number.scale() <= 0 ? number.toPlainString() : plain, false));
    }

    private String filled(String digits) {
        StringBuilder shown = new StringBuilder(whole);
        int left = digits.length();
        int first = 0;
        for (int i = whole.length() - 1; i >= 0; i--) {
            if (whole.charAt(i) == ZERO || whole.charAt(i) == DIGIT) {
                first = i;
                shown.replace(
                        i,
                        i + 1,
                        left > 0 ? String.valueOf(digits.charAt(--left)) : whole.lastIndexOf(ZERO, i) >= 0 ? "0" : "");
            }
        }
        return shown.insert(first, digits, 0, left).toString();
    }
}
