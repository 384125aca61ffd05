package interco.data.write;

import interco.data.rule.Rules;
import interco.data.table.Field;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The one place that says whether a record's values are valid, on every way in. */
public final class Validation {
    private static final int LARGEST_RECORD = 128 * 1024;

    /** What is wrong: with a field, or with none in particular. */
    public record Problem(@Nullable Field field, String text) {}

    /** Values by slot, each in its stored spelling or, where its field has a problem with it, as it was given. */
    public record Spelled(Map<Integer, @Nullable String> values, List<Problem> problems) {}

    private Validation() {}

    /** Reads each value by its own field. */
    public static Spelled spell(Table table, Map<Integer, @Nullable String> given) {
        return spell(table, given, field -> given.containsKey(field.slot()));
    }

    /** Reads the chosen fields. A part of the key that is chosen must be given. */
    public static Spelled spell(Table table, Map<Integer, @Nullable String> given, Predicate<Field> chosen) {
        Spelled spelled = new Spelled(new Slots(), new ArrayList<>());
        for (Field field : table.fields()) {
            if (chosen.test(field)) {
                Field.Reading reading = field.readKeyPart(given);
                spelled.values.put(field.slot(), reading.problem() == null ? reading.value() : given.get(field.slot()));
                if (reading.problem() != null) {
                    spelled.problems.add(new Problem(field, reading.problem()));
                }
            }
        }
        return spelled;
    }

    /** Judges a whole record as it would be stored, once its values are spelled. Rules count only for what differs from before. */
    public static List<Problem> check(Table table, Values before, Values values) {
        List<Problem> problems = new ArrayList<>();
        for (Rules.Breach breach : Rules.breaches(table, before, values)) {
            if (breach.refuses()) {
                problems.add(new Problem(breach.field(), breach.text()));
            }
        }
        for (Field field : table.fields()) {
            if (field.required() && !values.isFilled(field.slot())) {
                problems.add(new Problem(field, field.label() + " is required"));
            }
        }
        if (table.layout().key().size() > 1
                && table.keyFields().stream().noneMatch(field -> values.isFilled(field.slot()))) {
            problems.add(new Problem(table.keyFields().get(0), "some part of the key must have a value"));
        } else if (!table.isSoundKey(values)) {
            problems.add(new Problem(
                    table.keyFields().get(0),
                    "a key can't hold the control character U+001F, or be longer than %d characters"
                            .formatted(Table.LONGEST_KEY)));
        }
        if (values.bytes() > LARGEST_RECORD) {
            problems.add(new Problem(null, "a record can't be larger than 128 kB"));
        }
        return problems;
    }
}
