package interco.intake.apply;

import static java.util.Objects.requireNonNullElse;

import interco.base.Fingerprints;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.table.Values;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A way to look up a table's records by some of their fields, without their case, spaces and punctuation. */
record MatchIndex(long tableId, List<Integer> slots) {
    /** None where one is blank, since a blank matches nothing. */
    Optional<List<String>> folded(Values values) {
        List<String> folded = slots.stream()
                .map(slot -> Text.fold(requireNonNullElse(values.get(slot), "")))
                .toList();
        return Optional.of(folded).filter(all -> !all.isEmpty() && !all.contains(""));
    }

    Optional<Long> printOf(Values values) {
        return folded(values).map(this::printOf);
    }

    long printOf(List<String> folded) {
        return Fingerprints.print(tableId, "match " + slots + folded);
    }

    /** Only the company's own records are in it, and those that were until they were adopted. */
    static boolean takes(DataRecord.Status status, @Nullable Provenance from) {
        return status == DataRecord.Status.ACTIVE
                && (from == null || from.source() == null || from.deviations().beforeAdoption() != null);
    }

    Optional<Long> entryOf(DataRecord.Status status, @Nullable Provenance from, Values values) {
        return takes(status, from) ? printOf(values) : Optional.empty();
    }
}
