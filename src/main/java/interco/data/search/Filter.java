package interco.data.search;

import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.table.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Expressions on some of a table's fields, all of which must hold. */
public final class Filter {
    public static final Filter ALL = new Filter(Map.of());

    private final Map<Field, Condition> conditions;

    private Filter(Map<Field, Condition> conditions) {
        this.conditions = conditions;
    }

    /** Adds a fault at {@code at.field} for each expression that is wrong. */
    public static Filter parse(Table table, @Nullable Map<String, String> expressions, String at, Faults faults) {
        return parse(table, expressions, at, faults, true);
    }

    private static Filter parse(
            Table table, @Nullable Map<String, String> expressions, String at, Faults faults, boolean fresh) {
        Map<Field, Condition> conditions = new LinkedHashMap<>();
        requireNonNullElse(expressions, Map.<String, String>of()).forEach((code, expression) -> {
            Field field = table.field(code).orElse(null);
            if (field == null) {
                faults.add(
                        at + "." + code,
                        "The filter names %s, which is not a field of %s.".formatted(Text.quote(code), table.name()));
                return;
            }
            try {
                if (fresh) {
                    ConditionParser.refuseFormattedBounds(expression, field.type() == FieldType.INTEGER);
                }
                conditions.put(field, ConditionParser.parse(expression, field));
            } catch (ConditionParser.Mistake mistake) {
                faults.add(
                        at + "." + code,
                        "The filter on %s is wrong: %s.".formatted(field.label(), mistake.getMessage()));
            }
        });
        return new Filter(conditions);
    }

    public static Filter parse(Table table, @Nullable Map<String, String> expressions) {
        Faults faults = new Faults();
        Filter filter = parse(table, expressions, "filter", faults);
        faults.refuseIfAny();
        return filter;
    }

    /**
     * Parses a filter that was checked when it was saved. An option that it names may be gone since, and then matches
     * nothing.
     */
    public static Filter saved(Table table, @Nullable Map<String, String> expressions) {
        if (expressions == null || expressions.isEmpty()) {
            return ALL;
        }
        List<Field> fields = table.fields().stream()
                .map(f -> f.type() != FieldType.CHOICE
                        ? f
                        : new Field(
                                f.slot(), f.code(), f.label(), FieldType.TEXT, false, null, List.of(), null, Map.of()))
                .toList();
        Faults faults = new Faults();
        Filter filter = parse(
                new Table(
                        table.id(),
                        table.code(),
                        table.name(),
                        new Table.Layout(table.layout().key(), fields, List.of())),
                expressions,
                "filter",
                faults,
                false);
        faults.refuseIfAny();
        return filter;
    }

    /** What is wrong with an expression for values of a type, if anything is. */
    public static Optional<String> mistake(FieldType type, String expression) {
        try {
            ConditionParser.parse(expression, anonymous(type));
            return Optional.empty();
        } catch (ConditionParser.Mistake mistake) {
            return Optional.ofNullable(mistake.getMessage());
        }
    }

    /** For a new condition on values of no known type. */
    public static Optional<String> formattedBound(String expression) {
        try {
            ConditionParser.refuseFormattedBounds(expression, true);
            return Optional.empty();
        } catch (ConditionParser.Mistake mistake) {
            return Optional.ofNullable(mistake.getMessage());
        }
    }

    /** An expression that has been checked, as a test of values that are in no table. */
    public static Predicate<@Nullable String> ofValue(FieldType type, String expression) {
        Condition condition = ConditionParser.parse(expression, anonymous(type));
        return value -> condition.holds(type, value);
    }

    private static Field anonymous(FieldType type) {
        return new Field(0, "", "", type, false, null, List.of(), null, Map.of());
    }

    /** A value as an expression has it. A * or a ? in it still stands for any characters. */
    public static String quoted(String value) {
        return "'" + value.replace("'", "''") + "'";
    }

    public Filter and(Filter other) {
        Map<Field, Condition> both = new LinkedHashMap<>(conditions);
        other.conditions.forEach(
                (field, condition) -> both.merge(field, condition, (one, two) -> new Condition.All(List.of(one, two))));
        return new Filter(both);
    }

    boolean takesAll() {
        return conditions.isEmpty();
    }

    public boolean matches(Values values) {
        if (takesAll()) {
            return true;
        }
        for (Map.Entry<Field, Condition> entry : conditions.entrySet()) {
            if (!entry.getValue().holds(entry.getKey().type(), values.get(entry.getKey()))) {
                return false;
            }
        }
        return true;
    }

    /** A condition on a row of {@code record}. Users' text goes in through {@code bind} only. */
    String sql(UnaryOperator<String> bind) {
        StringJoiner all = new StringJoiner(" and ").setEmptyValue("true");
        conditions.forEach((field, condition) -> all.add(condition.sql(field.type(), field.sql(), bind)));
        return all.toString();
    }
}
