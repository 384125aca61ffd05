package interco.data.search;

import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.FieldType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Reads Business Central's filter syntax. {@code &} binds tighter than {@code |}, and a quote in quotes is doubled. */
final class ConditionParser {
    static final int LONGEST = 2000;
    private static final int DEEPEST = 50;
    private static final Pattern FORMATTED = Pattern.compile(
            "[-+]?(\\d[\\d.]{0,40},\\d[\\d.,]{0,40}|\\d{1,3}(['’\\h]\\d{3}){1,10}([.,]\\d+)?)|[-+]?\\p{Sc}\\h?[-+]?\\d[\\d.,'’\\h]{0,40}|[-+]?\\d[\\d.,'’\\h]{0,40}[\\p{Sc}%]");

    /** Where any text may be compared, these could also be codes. */
    private static final Pattern AMOUNT = Pattern.compile(
            "[-+]?[1-9]\\d{0,2}(\\.\\d{3}){1,10}|[-+]?\\d[\\d.,'’\\h]{0,40}(\\h[A-Z]{3}|[km])|(EUR|USD|GBP|CHF|DKK|SEK|NOK)\\h[-+]?\\d[\\d.,'’\\h]{0,40}");

    static final class Mistake extends RuntimeException {
        Mistake(String message) {
            super(message, null, false, false);
        }
    }

    private record Operand(String text, boolean ignoreCase, int start) {
        boolean isPattern() {
            return text.contains("*") || text.contains("?");
        }
    }

    private final String text;
    private final Field field;
    private int at;

    private ConditionParser(String text, Field field) {
        this.text = text;
        this.field = field;
    }

    static Condition parse(String text, Field field) {
        if (text.length() > LONGEST) {
            throw new Mistake("it is %s characters, and the most is %s"
                    .formatted(Text.number(text.length()), Text.number(LONGEST)));
        }
        if (!Text.isStorable(text)) {
            throw new Mistake("it holds a character that can't be stored");
        }
        ConditionParser parser = new ConditionParser(text, field);
        Condition condition = parser.any(0);
        if (parser.at < text.length()) {
            throw parser.mistake(
                    parser.at, "| or & was expected; put a value in quotes if it holds one of & ( ) = | < >");
        }
        return condition;
    }

    /** Compared as text, 5 is more than 1,000. With {@code amountsToo}, 1.000 is refused as well, which would be read as 1, and so is 5 EUR. */
    static void refuseFormattedBounds(String text, boolean amountsToo) {
        for (String term : text.split("[|&()]", -1)) {
            for (String bound :
                    term.matches("(?s)\\s*(<(?!>)|>).*|.*\\.\\..*") ? term.split("[<>]=?|\\.\\.", -1) : new String[0]) {
                String number = bound.strip().replaceFirst("^@", "");
                if (FORMATTED.matcher(number).matches()
                        || (amountsToo && AMOUNT.matcher(number).matches())) {
                    throw new Mistake(
                            "%s would not be compared as the number that it looks like. Write it without units or thousands marks, and with a point before any decimals, as in 1000.5; or in quotes, if it is a text"
                                    .formatted(Text.quote(number)));
                }
            }
        }
    }

    private Condition any(int depth) {
        List<Condition> alternatives = new ArrayList<>();
        do {
            List<Condition> all = new ArrayList<>();
            do {
                all.add(term(depth));
            } while (take("&"));
            alternatives.add(all.size() == 1 ? all.get(0) : new Condition.All(all));
        } while (take("|"));
        return alternatives.size() == 1 ? alternatives.get(0) : new Condition.Any(alternatives);
    }

    private Condition term(int depth) {
        if (take("(")) {
            int opened = at - 1;
            if (depth == DEEPEST) {
                throw mistake(opened, "brackets can be nested %d deep at most".formatted(DEEPEST));
            }
            Condition inner = any(depth + 1);
            if (!take(")")) {
                throw mistake(opened, "this bracket is not closed");
            }
            return inner;
        }
        if (take("<>")) {
            return new Condition.Not(equal(operand()));
        }
        for (String operator : List.of("<=", ">=", "<", ">")) {
            if (take(operator)) {
                return bound(operator, operand());
            }
        }
        if (take("=")) {
            return equal(operand());
        }
        if (take("..")) {
            return bound("<=", operand());
        }
        Operand first = operand();
        if (!take("..")) {
            return equal(first);
        }
        skipSpaces();
        return at == text.length() || "|&)".indexOf(text.charAt(at)) >= 0
                ? bound(">=", first)
                : new Condition.All(List.of(bound(">=", first), bound("<=", operand())));
    }

    private Condition equal(Operand operand) {
        if (operand.text.isEmpty()) {
            return new Condition.Empty();
        }
        if (!operand.isPattern()) {
            if (field.type() == FieldType.CHOICE
                    && field.options().stream()
                            .noneMatch(option -> operand.ignoreCase
                                    ? option.equalsIgnoreCase(operand.text)
                                    : option.equals(operand.text))) {
                throw mistake(
                        operand.start,
                        "%s is not one of %s".formatted(Text.quote(operand.text), Text.some(field.options())));
            }
            return bound("=", operand);
        }
        if (!field.type().isText()) {
            throw mistake(operand.start, "* and ? work on text only");
        }
        return new Condition.Like(operand.text, operand.ignoreCase);
    }

    private Condition bound(String operator, Operand operand) {
        if (operand.text.isEmpty() || operand.isPattern()) {
            throw mistake(operand.start, "a range or comparison needs a plain value, without * or ?");
        }
        FieldType type = field.type() == FieldType.INTEGER ? FieldType.DECIMAL : field.type();
        String written = type != FieldType.BOOLEAN
                ? operand.text
                : switch (operand.text.toLowerCase(Locale.ROOT)) {
                    case "yes", "true" -> "true";
                    case "no", "false" -> "false";
                    default -> operand.text;
                };
        String value = type.spell(written);
        if (value == null) {
            throw mistake(operand.start, "%s is not %s".formatted(Text.quote(operand.text), type.expectation()));
        }
        return new Condition.Comparison(operator, value, operand.ignoreCase && type.isText());
    }

    private Operand operand() {
        boolean ignoreCase = take("@");
        skipSpaces();
        int start = at;
        if (take("'")) {
            StringBuilder quoted = new StringBuilder();
            while (!text.startsWith("'", at) || text.startsWith("''", at)) {
                if (at == text.length()) {
                    throw mistake(start, "this quote is not closed");
                }
                quoted.append(text.charAt(at));
                at += text.charAt(at) == '\'' ? 2 : 1;
            }
            at++;
            return new Operand(quoted.toString(), ignoreCase, start);
        }
        while (at < text.length() && "|&()=<>".indexOf(text.charAt(at)) < 0 && !text.startsWith("..", at)) {
            at++;
        }
        if (start == at) {
            throw mistake(start, "a value is missing; write '' for empty");
        }
        return new Operand(text.substring(start, at).strip(), ignoreCase, start);
    }

    private boolean take(String token) {
        skipSpaces();
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private void skipSpaces() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private Mistake mistake(int position, String problem) {
        return new Mistake(
                position == text.length()
                        ? "at its end, " + problem
                        : "at character %d (%s), %s"
                                .formatted(position + 1, Text.quote(text.substring(position)), problem));
    }
}
