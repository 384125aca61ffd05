package interco.data.rule;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import interco.base.Faults;
import interco.base.Text;
import interco.data.search.Filter;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Rule;
import interco.data.table.Table;
import interco.data.table.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges values by their fields' rules, each value by itself. {@link Uniqueness} judges them beside other records. */
public final class Rules {
    private static final int LONGEST_PATTERN = 500;

    /** Counted repetitions within each other multiply, and a pattern is compiled to as many steps. */
    private static final int MOST_STEPS = 5000;

    /** A value that breaks its field's rule. The text is a sentence without its full stop. */
    public record Breach(Field field, String text, boolean refuses) {}

    private record Expression(FieldType type, String text) {}

    private static final LoadingCache<String, Pattern> PATTERNS =
            Caffeine.newBuilder().maximumSize(200).build(Pattern::compile);
    private static final LoadingCache<Expression, Predicate<@Nullable String>> CONDITIONS =
            Caffeine.newBuilder().maximumSize(1000).build(is -> Filter.ofValue(is.type, is.text));

    private Rules() {}

    /** Of all a record's fields. */
    public static List<Breach> breaches(Table table, Values values) {
        return breaches(table, Values.EMPTY, values);
    }

    /** Only of the fields that differ from before, so that old data blocks no other edit. */
    public static List<Breach> breaches(Table table, Values before, Values values) {
        List<Breach> breaches = new ArrayList<>(0);
        table.control().rules().forEach((slot, rule) -> {
            String value = values.agreesWith(before, slot) ? null : values.get(slot);
            if (value != null) {
                Field field = table.fieldAt(slot).orElseThrow();
                objection(field, rule, value)
                        .ifPresent(why -> breaches.add(new Breach(
                                field,
                                "%s is %s, which %s".formatted(field.label(), Text.quote(value), why),
                                rule.refuses())));
            }
        });
        return breaches;
    }

    private static Optional<String> objection(Field field, Rule rule, String value) {
        if (rule.format() != null && !Formats.fits(rule.format(), value)) {
            return Optional.of("is not a valid " + rule.format().label()
                    + (rule.format() == Rule.Format.VAT ? " with its country's letters in front" : ""));
        }
        if (rule.pattern() != null && !PATTERNS.get(rule.pattern()).matches(value)) {
            return Optional.of("does not follow the pattern " + Text.quote(rule.pattern()));
        }
        return Optional.ofNullable(rule.is())
                .filter(is ->
                        !CONDITIONS.get(new Expression(plain(field.type()), is)).test(value))
                .map(is -> "does not meet the condition " + Text.quote(is));
    }

    /** An option that a condition names may go. */
    private static FieldType plain(FieldType type) {
        return type == FieldType.CHOICE ? FieldType.TEXT : type;
    }

    public static void checkSetup(Table.Layout layout, Faults faults) {
        for (int i = 0; i < layout.fields().size(); i++) {
            Field field = layout.fields().get(i);
            Rule rule = layout.control().rules().get(field.slot());
            String at = "fields[" + i + "].rule.";
            if (rule == null) {
                continue;
            }
            if (rule.format() != null && field.type() != FieldType.TEXT) {
                faults.add(at + "format", field.label() + " can't have a format, since it is not text.");
            }
            Optional.ofNullable(rule.pattern())
                    .flatMap(Rules::flaw)
                    .ifPresent(flaw -> faults.add(
                            at + "pattern", "The pattern of %s is wrong: %s.".formatted(field.label(), flaw)));
            Optional.ofNullable(rule.is())
                    .flatMap(is -> Filter.mistake(plain(field.type()), is).or(() -> Filter.formattedBound(is)))
                    .ifPresent(flaw ->
                            faults.add(at + "is", "The condition of %s is wrong: %s.".formatted(field.label(), flaw)));
        }
    }

    private static Optional<String> flaw(String pattern) {
        if (pattern.isEmpty() || pattern.length() > LONGEST_PATTERN || !Text.isOneLine(pattern)) {
            return Optional.of("it must be one line of 1 to %d characters".formatted(LONGEST_PATTERN));
        }
        double repeats = java.util.regex.Pattern.compile("\\)\\{(?:\\d*,)?(\\d{1,9}),?}")
                .matcher(pattern)
                .results()
                .mapToDouble(count -> Math.max(1, Integer.parseInt(count.group(1))))
                .reduce(1, (one, other) -> one * other);
        try {
            return repeats > MOST_STEPS / 10.0 || Pattern.compile(pattern).programSize() > MOST_STEPS
                    ? Optional.of("it repeats too much")
                    : Optional.empty();
        } catch (PatternSyntaxException e) {
            return Optional.of(e.getDescription());
        }
    }
}
