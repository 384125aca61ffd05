package interco.data.rule;

import static java.util.Objects.requireNonNullElse;

import interco.base.Fingerprints;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.table.FieldType;
import interco.data.table.PlainKey;
import interco.data.table.Rule;
import interco.data.table.Table;
import interco.data.table.Values;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A way to look up a table's active records by some of their fields. */
public record ValueIndex(long tableId, List<Integer> slots, Kind kind) {
    public enum Kind {
        /** Without case, spaces and punctuation. It has only the company's own records, and those that were until they were adopted. */
        MATCH,
        /** As that, of all records. */
        FOLDED,
        EXACT,
        /** Without the zeros that end the decimals. */
        NUMBER,
        /** As a {@link PlainKey}, for the codes that flows translate. */
        CODE
    }

    public static ValueIndex forMatching(long tableId, List<Integer> slots) {
        return new ValueIndex(tableId, slots, Kind.MATCH);
    }

    /** An IBAN is the same with and without its spaces. */
    public static List<ValueIndex> forRules(Table table) {
        return table.control().rules().entrySet().stream()
                .filter(rule -> rule.getValue().unique() != null)
                .map(rule -> new ValueIndex(
                        table.id(),
                        List.of(rule.getKey()),
                        rule.getValue().format() != null && rule.getValue().format() != Rule.Format.EMAIL
                                ? Kind.FOLDED
                                : table.fieldAt(rule.getKey()).orElseThrow().type() == FieldType.DECIMAL
                                        ? Kind.NUMBER
                                        : Kind.EXACT))
                .toList();
    }

    /** None where one is blank, since a blank matches nothing. */
    public Optional<List<String>> folded(Values values) {
        List<String> folded = slots.stream()
                .map(slot -> fold(requireNonNullElse(values.get(slot), "")))
                .toList();
        return Optional.of(folded).filter(all -> !all.isEmpty() && !all.contains(""));
    }

    private String fold(String value) {
        return switch (kind) {
            case MATCH, FOLDED -> Text.fold(value);
            case EXACT -> value;
            case CODE -> PlainKey.of(value);
            case NUMBER -> value.contains(".") ? value.replaceFirst("\\.?0*$", "") : value;
        };
    }

    public Optional<Long> printOf(Values values) {
        return folded(values).map(this::printOf);
    }

    public long printOf(List<String> folded) {
        return Fingerprints.print(tableId, "match " + slots + folded);
    }

    public boolean takes(DataRecord.Status status, @Nullable Provenance from) {
        return status == DataRecord.Status.ACTIVE
                && (kind != Kind.MATCH
                        || from == null
                        || from.source() == null
                        || from.deviations().beforeAdoption() != null);
    }

    Optional<Long> entryOf(DataRecord.Status status, @Nullable Provenance from, Values values) {
        return takes(status, from) ? printOf(values) : Optional.empty();
    }
}
