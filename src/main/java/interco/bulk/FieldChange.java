package interco.bulk;

import interco.base.Refusal;
import interco.data.table.Field;
import interco.data.table.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What a change of many records does to one field. */
public sealed interface FieldChange {
    Field field();

    @Nullable
    String apply(@Nullable String value);

    /** Without a value, it clears the field. */
    record Assign(Field field, @Nullable String value) implements FieldChange {
        @Override
        public @Nullable String apply(@Nullable String old) {
            return value;
        }
    }

    record Replace(Field field, String text, String with) implements FieldChange {
        @Override
        public @Nullable String apply(@Nullable String value) {
            return value == null ? null : value.replace(text, with);
        }
    }

    /** The result keeps at least the decimals that the value had. Halves are rounded away from zero, and an empty value stays empty. */
    record Raise(Field field, BigDecimal percent, @Nullable BigDecimal roundTo, boolean toItsDecimals)
            implements FieldChange {
        /** Without a step, each result is rounded to the decimals of its value, and to at least two. */
        public Raise orToItsDecimals() {
            return new Raise(field, percent, roundTo, true);
        }

        @Override
        public @Nullable String apply(@Nullable String value) {
            if (value == null) {
                return null;
            }
            BigDecimal old = new BigDecimal(value);
            BigDecimal exact = old.add(old.multiply(percent).movePointLeft(2));
            BigDecimal raised = roundTo == null
                    ? (toItsDecimals
                            ? exact.setScale(Math.max(2, old.scale()), RoundingMode.HALF_UP)
                            : exact.stripTrailingZeros())
                    : exact.divide(roundTo, 0, RoundingMode.HALF_UP).multiply(roundTo);
            return raised.compareTo(old) == 0
                    ? value
                    : raised.setScale(Math.max(old.scale(), raised.scale())).toPlainString();
        }
    }

    static FieldChange set(Field field, @Nullable String value, String at) {
        Field.Reading reading = field.read(value);
        if (reading.problem() != null) {
            throw Refusal.invalid(at, reading.problem() + ".");
        }
        return new Assign(field, reading.value());
    }

    static FieldChange replace(Field field, String text, String with, String at) {
        if (!field.type().isText() || text.isEmpty()) {
            throw Refusal.invalid(
                    at,
                    text.isEmpty()
                            ? "Say which text is to be replaced in %s.".formatted(field.label())
                            : field.label() + " is no text, so nothing in it can be replaced.");
        }
        return new Replace(field, text, with);
    }

    /** A whole number is rounded to 1, unless to more. */
    static Raise raise(Field field, String percent, @Nullable String roundTo, String percentAt, String roundAt) {
        if (!field.type().isNumber()) {
            throw Refusal.invalid(percentAt, field.label() + " is no number, so it can't be raised.");
        }
        String rate = FieldType.DECIMAL.spell(percent);
        if (rate == null) {
            throw Refusal.invalid(
                    percentAt,
                    "The percentage for %s must be a number. A negative one lowers it.".formatted(field.label()));
        }
        String step = roundTo == null
                ? (field.type() == FieldType.INTEGER ? "1" : null)
                : field.type().spell(roundTo);
        if (roundTo != null && (step == null || new BigDecimal(step).signum() <= 0)) {
            throw Refusal.invalid(
                    roundAt,
                    "%s can only be rounded to a %s above 0."
                            .formatted(field.label(), field.type() == FieldType.INTEGER ? "whole number" : "number"));
        }
        return new Raise(field, new BigDecimal(rate), step == null ? null : new BigDecimal(step), false);
    }
}
