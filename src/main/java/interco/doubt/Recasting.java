package interco.doubt;

import interco.base.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What becomes of a code that a spreadsheet takes for an amount, a share, a sum, a time or a truth, and writes in its own way. */
final class Recasting {
    private static final int LONGEST = 30;
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([.,' \\u00a0\\u202f]\\d{3})+");
    private static final Pattern PERCENT = Pattern.compile("(\\d+([.,]\\d+)?) ?%");
    private static final Pattern BRACKETED = Pattern.compile("\\((\\d+)\\)");
    private static final Pattern FRACTION = Pattern.compile("(\\d{1,3})/([1-9]\\d{0,2})");
    private static final Pattern SUM = Pattern.compile("([+-]\\d+)+");
    private static final Pattern TIME = Pattern.compile("0?(\\d{1,2}):(\\d\\d)(:00)?( AM)?");
    private static final Map<String, String> TRUTHS = Stream.of(
                    List.of("true", "wahr", "vrai", "verdadero", "vero", "waar", "sant", "sand", "prawda"),
                    List.of("false", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "fałsz"))
            .flatMap(words -> words.stream().map(word -> Map.entry(word, words.get(0))))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));

    private Recasting() {}

    static boolean isMadeOf(String code, String incoming) {
        return !code.equals(incoming)
                && printOfCode(code)
                        .filter(print -> printsOfResult(incoming).contains(print))
                        .isPresent()
                && (!TIME.matcher(code).matches() || incoming.length() > code.length());
    }

    /** What a spreadsheet takes the code for. */
    static Optional<String> printOfCode(String code) {
        if (code.isEmpty() || code.length() > LONGEST) {
            return Optional.empty();
        }
        if (Character.isLetter(code.charAt(0))) {
            return truth(code);
        }
        if (Text.isWithin(code, '0', '9')) {
            return Optional.of("grouped " + new BigInteger(code));
        }
        return found(PERCENT, code)
                .map(share -> number(new BigDecimal(share.group(1).replace(',', '.')).movePointLeft(2)))
                .or(() -> found(BRACKETED, code).map(amount -> number(new BigDecimal(amount.group(1)).negate())))
                .or(() -> found(FRACTION, code)
                        .map(parts -> number(new BigDecimal(parts.group(1))
                                .divide(new BigDecimal(parts.group(2)), MathContext.DECIMAL32))))
                .or(() -> found(SUM, code)
                        .map(sum -> number(Stream.of(code.split("(?=[+-])"))
                                .map(BigDecimal::new)
                                .reduce(BigDecimal.ZERO, BigDecimal::add))))
                .or(() -> time(code));
    }

    /** Each code that this may have been made of has one of these prints. */
    static List<String> printsOfResult(String incoming) {
        if (incoming.isEmpty() || incoming.length() > LONGEST) {
            return List.of();
        }
        if (Character.isLetter(incoming.charAt(0))) {
            return truth(incoming)
                    .filter(print -> incoming.equals(incoming.toUpperCase(Locale.ROOT)))
                    .map(List::of)
                    .orElse(List.of());
        }
        return Stream.of(
                        Optional.ofNullable(Digits.read(incoming)).map(Recasting::number),
                        time(incoming),
                        found(GROUPED, incoming).map(all -> "grouped " + incoming.replaceAll("\\D", "")))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<String> time(String text) {
        return found(TIME, text).map(time -> time.group(1) + ":" + time.group(2));
    }

    private static Optional<String> truth(String text) {
        return Optional.ofNullable(TRUTHS.get(text.toLowerCase(Locale.ROOT)));
    }

    private static String number(BigDecimal value) {
        return value.stripTrailingZeros().toString();
    }

    private static Optional<Matcher> found(Pattern pattern, String text) {
        return Optional.of(pattern.matcher(text)).filter(Matcher::matches);
    }
}
