package interco.data.search;

import static java.util.stream.Collectors.joining;

import interco.data.table.FieldType;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A parsed filter expression for one field. It can judge a value, and write the SQL that judges alike. */
sealed interface Condition {
    boolean holds(FieldType type, @Nullable String value);

    /** The same test in SQL. {@code bind} takes a text, and gives the placeholder that stands for it. */
    String sql(FieldType type, String value, UnaryOperator<String> bind);

    record Any(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(FieldType type, @Nullable String value) {
            return parts.stream().anyMatch(part -> part.holds(type, value));
        }

        @Override
        public String sql(FieldType type, String value, UnaryOperator<String> bind) {
            return parts.stream().map(part -> part.sql(type, value, bind)).collect(joining(" or ", "(", ")"));
        }
    }

    record All(List<Condition> parts) implements Condition {
        @Override
        public boolean holds(FieldType type, @Nullable String value) {
            return parts.stream().allMatch(part -> part.holds(type, value));
        }

        @Override
        public String sql(FieldType type, String value, UnaryOperator<String> bind) {
            return parts.stream().map(part -> part.sql(type, value, bind)).collect(joining(" and ", "(", ")"));
        }
    }

    record Not(Condition condition) implements Condition {
        @Override
        public boolean holds(FieldType type, @Nullable String value) {
            return !condition.holds(type, value);
        }

        @Override
        public String sql(FieldType type, String value, UnaryOperator<String> bind) {
            return "(not " + condition.sql(type, value, bind) + ")";
        }
    }

    record Empty() implements Condition {
        @Override
        public boolean holds(FieldType type, @Nullable String value) {
            return value == null;
        }

        @Override
        public String sql(FieldType type, String value, UnaryOperator<String> bind) {
            return "(" + value + " is null)";
        }
    }

    /** An empty value is neither equal to, less than nor more than any other. */
    record Comparison(String operator, String operand, boolean ignoreCase) implements Condition {
        @Override
        public boolean holds(FieldType type, @Nullable String value) {
            if (value == null || type.spell(value) == null) {
                return false;
            }
            int order = ignoreCase ? type.compare(lower(value), lower(operand)) : type.compare(value, operand);
            return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        }

        @Override
        public String sql(FieldType type, String value, UnaryOperator<String> bind) {
            return "coalesce(%s %s %s, false)"
                    .formatted(
                            type.sql(cased(value, ignoreCase)),
                            operator,
                            type.sql(cased(bind.apply(operand), ignoreCase)));
        }
    }

    /** A pattern with {@code *} and {@code ?}. An empty value counts as a text of no characters. */
    record Like(String pattern, boolean ignoreCase) implements Condition {
        /** Goes back to the last star only, so its time is bounded by the product of the lengths. */
        @Override
        public boolean holds(FieldType type, @Nullable String value) {
            int[] text = (value == null ? "" : ignoreCase ? lower(value) : value)
                    .codePoints()
                    .toArray();
            int[] wanted = (ignoreCase ? lower(pattern) : pattern).codePoints().toArray();
            int p = 0;
            int star = -1;
            int resume = 0;
            for (int t = 0; t < text.length; ) {
                if (p < wanted.length && wanted[p] == '*') {
                    star = p++;
                    resume = t;
                } else if (p < wanted.length && (wanted[p] == '?' || wanted[p] == text[t])) {
                    p++;
                    t++;
                } else if (star >= 0) {
                    p = star + 1;
                    t = ++resume;
                } else {
                    return false;
                }
            }
            return Arrays.stream(wanted, p, wanted.length).allMatch(c -> c == '*');
        }

        @Override
        public String sql(FieldType type, String value, UnaryOperator<String> bind) {
            String like = pattern.replace("\\", "\\\\")
                    .replace("%", "\\%")
                    .replace("_", "\\_")
                    .replace('*', '%')
                    .replace('?', '_');
            return "(%s like %s)"
                    .formatted(cased("coalesce(" + value + ", '')", ignoreCase), cased(bind.apply(like), ignoreCase));
        }
    }

    /** Character by character, as PostgreSQL does it. */
    private static String lower(String text) {
        return text.codePoints()
                .map(Character::toLowerCase)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private static String cased(String sql, boolean ignoreCase) {
        return ignoreCase ? "lower(" + sql + ")" : sql;
    }
}
