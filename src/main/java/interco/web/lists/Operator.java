package interco.web.lists;

import static java.util.stream.Collectors.joining;

import interco.base.Refusal;
import interco.base.Text;
import interco.data.search.ConditionWords;
import interco.data.search.Filter;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.web.Form;
import interco.web.Local;
import interco.web.Option;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a condition can ask of a field, and the expression that says so. Text is compared without regard to case, except in a range. */
public enum Operator {
    CONTAINS("contains"),
    IS("is"),
    IS_NOT("is not"),
    STARTS_WITH("starts with"),
    LACKS("does not contain"),
    AT_LEAST("is at least"),
    AT_MOST("is at most"),
    MORE("is more than"),
    LESS("is less than"),
    ON_OR_AFTER("is on or after"),
    ON_OR_BEFORE("is on or before"),
    BETWEEN("is between"),
    EMPTY("is empty"),
    FILLED("is not empty"),
    TYPED("fits the expression");

    private final String label;

    Operator(String label) {
        this.label = label;
    }

    public static List<Option> optionsFor(Field field) {
        List<Operator> own = switch (field.type()) {
            case TEXT -> List.of(CONTAINS, IS, IS_NOT, STARTS_WITH, LACKS, BETWEEN);
            case INTEGER, DECIMAL -> List.of(IS, IS_NOT, AT_LEAST, AT_MOST, MORE, LESS, BETWEEN);
            case DATE -> List.of(IS, ON_OR_AFTER, ON_OR_BEFORE, BETWEEN);
            case DATETIME -> List.of(ON_OR_AFTER, ON_OR_BEFORE, BETWEEN);
            case BOOLEAN, CHOICE -> List.of(IS, IS_NOT);
        };
        return Option.all(
                Stream.concat(own.stream(), Stream.of(EMPTY, FILLED, TYPED)).toList(),
                Text::word,
                operator -> operator.label);
    }

    /** The words of those that take a value, for the page's script. */
    public static String takingValue() {
        return EnumSet.range(CONTAINS, BETWEEN).stream().map(Text::word).collect(joining("|"));
    }

    /** The field's whole expression afterwards. A typed one takes the place of what there was; another value is an alternative; all else must hold too. */
    String addTo(@Nullable String present, Field field, Form form, Local local) {
        String added = expression(field, input -> operand(field, form, local, input), form);
        if (present == null || this == TYPED) {
            return added;
        }
        return (this == IS || this == EMPTY) && ConditionWords.listsValues(field, present)
                ? present + "|" + added
                : "(" + present + ")&" + added;
    }

    private static String operand(Field field, Form form, Local local, String input) {
        FieldType type = field.type() == FieldType.INTEGER ? FieldType.DECIMAL : field.type();
        String value = type.spell(local.read(type, form.get(input)));
        if (value == null || value.isEmpty()) {
            throw Refusal.invalid(
                    input,
                    form.given(input) == null
                            ? "The condition on %s needs a value.".formatted(field.label())
                            : "%s is not %s.".formatted(Text.quote(form.get(input)), type.expectation()));
        }
        return value;
    }

    private String expression(Field field, UnaryOperator<String> operand, Form form) {
        String loosely = field.type() == FieldType.TEXT ? "@" : "";
        Supplier<String> value = () -> Filter.quoted(operand.apply("value"));
        return switch (this) {
            case IS -> loosely + value.get();
            case IS_NOT -> "<>" + loosely + value.get();
            case CONTAINS -> "@" + Filter.quoted("*" + operand.apply("value") + "*");
            case LACKS -> "<>@" + Filter.quoted("*" + operand.apply("value") + "*");
            case STARTS_WITH -> "@" + Filter.quoted(operand.apply("value") + "*");
            case AT_LEAST, ON_OR_AFTER -> ">=" + value.get();
            case AT_MOST, ON_OR_BEFORE -> "<=" + value.get();
            case MORE -> ">" + value.get();
            case LESS -> "<" + value.get();
            case BETWEEN -> value.get() + ".." + Filter.quoted(operand.apply("to"));
            case EMPTY -> "''";
            case FILLED -> "<>''";
            case TYPED -> form.get("expression").strip();
        };
    }
}
