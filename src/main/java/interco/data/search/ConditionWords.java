package interco.data.search;

import static java.util.stream.Collectors.joining;

import interco.data.table.Field;
import interco.data.table.FieldType;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says in plain words what a filter expression asks of a field. */
public final class ConditionWords {
    private final Field field;
    private final UnaryOperator<String> show;

    private ConditionWords(Field field, UnaryOperator<String> show) {
        this.field = field;
        this.show = show;
    }

    /** None for an expression that is wrong. {@code show} writes a value for the reader. */
    public static Optional<String> of(Field field, String expression, UnaryOperator<String> show) {
        return parsed(field, expression).map(condition -> new ConditionWords(field, show).words(condition, false));
    }

    /** Whether it only lists values, so that one more can be an alternative. */
    public static boolean listsValues(Field field, String expression) {
        return parsed(field, expression).filter(ConditionWords::listsValues).isPresent();
    }

    private static boolean listsValues(Condition condition) {
        return condition instanceof Condition.Any any
                ? any.parts().stream().allMatch(ConditionWords::listsValues)
                : condition instanceof Condition.Empty
                        || (condition instanceof Condition.Comparison one
                                && one.operator().equals("="));
    }

    private static Optional<Condition> parsed(Field field, String expression) {
        try {
            return Optional.of(ConditionParser.parse(expression, field));
        } catch (ConditionParser.Mistake mistake) {
            return Optional.empty();
        }
    }

    private String words(Condition condition, boolean inner) {
        if (condition instanceof Condition.Any any) {
            String words = any.parts().stream().map(part -> words(part, true)).collect(joining(" or "));
            return inner ? "(" + words + ")" : words;
        }
        if (condition instanceof Condition.All all) {
            return all.parts().stream().map(part -> words(part, true)).collect(joining(" and "));
        }
        if (condition instanceof Condition.Not not) {
            return not.condition() instanceof Condition.Like like
                    ? "does not " + pattern(like.pattern(), false)
                    : words(not.condition(), true).replaceFirst("is", "is not");
        }
        if (condition instanceof Condition.Comparison comparison) {
            return "is " + bound(comparison.operator()) + show.apply(comparison.operand());
        }
        return condition instanceof Condition.Like like ? pattern(like.pattern(), true) : "is empty";
    }

    private String bound(String operator) {
        boolean time = field.type() == FieldType.DATE || field.type() == FieldType.DATETIME;
        return switch (operator) {
            case "<" -> time ? "before " : "less than ";
            case ">" -> time ? "after " : "more than ";
            case "<=" -> time ? "on or before " : "at most ";
            case ">=" -> time ? "on or after " : "at least ";
            default -> "";
        };
    }

    private static String pattern(String pattern, boolean holds) {
        Matcher simple = Pattern.compile("(\\*?)([^*?]+)(\\*?)").matcher(pattern);
        if (!simple.matches()) {
            return (holds ? "matches " : "match ") + pattern;
        }
        String verb =
                simple.group(1).isEmpty() ? "start%s with " : simple.group(3).isEmpty() ? "end%s with " : "contain%s ";
        return verb.replace("%s", holds ? "s" : "") + simple.group(2);
    }
}
