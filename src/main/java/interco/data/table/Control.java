package interco.data.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a table's records are watched over.
 *
 * @param rules by slot
 * @param approved the slots whose changes need approval, unless all do
 * @param duplicatesBy the slots by which likely duplicates are told
 */
public record Control(
        Map<Integer, Rule> rules, boolean approvesAll, List<Integer> approved, List<Integer> duplicatesBy) {
    public static final Control NONE = new Control(Map.of(), false, List.of(), List.of());

    public boolean asksNothing() {
        return rules.isEmpty() && !hasApproval() && duplicatesBy.isEmpty();
    }

    public boolean hasApproval() {
        return approvesAll || !approved.isEmpty();
    }

    public boolean approves(int slot) {
        return approvesAll || approved.contains(slot);
    }

    /** As a spec states it for some fields, which it has in the same order. */
    static Control of(TableSpec spec, List<Field> fields, Faults faults) {
        Map<String, Integer> slots = fields.stream().collect(Collectors.toMap(Field::code, Field::slot));
        Map<Integer, Rule> rules = new TreeMap<>();
        requireNonNull(spec.fields()).stream()
                .filter(field -> field.rule() != null && !field.rule().asksNothing() && slots.containsKey(field.code()))
                .forEach(field -> rules.put(slots.get(field.code()), field.rule()));
        TableSpec.Approval approval = spec.approval();
        return new Control(
                rules,
                approval != null && approval.fields() == null,
                slots(approval == null ? null : approval.fields(), slots, "approval", faults),
                slots(spec.duplicatesBy(), slots, "duplicatesBy", faults));
    }

    private static List<Integer> slots(
            @Nullable List<String> codes, Map<String, Integer> slots, String at, Faults faults) {
        List<String> given = requireNonNullElse(codes, List.of());
        given.stream()
                .filter(code -> !slots.containsKey(code))
                .forEach(code ->
                        faults.add(at, "\"%s\" names %s, which is not a field.".formatted(at, Text.quote(code))));
        return given.stream()
                .map(slots::get)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }
}
