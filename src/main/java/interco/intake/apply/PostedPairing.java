package interco.intake.apply;

import static java.util.Objects.requireNonNull;

import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Ownership;
import interco.data.write.Validation;
import interco.intake.held.Hold;
import interco.intake.held.PostedOffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an outside system's post makes of the record with its key, which is and stays the company's own. */
final class PostedPairing {
    private PostedPairing() {}

    static Pairing.Result revise(Incoming one, @Nullable DataRecord record, Map<Long, Source> sources) {
        Table table = one.table();
        DataRecord present = record != null && record.isActive() ? record : null;
        Values before = present == null ? Values.EMPTY : present.values();
        Values values = before.with(one.values());
        boolean deletes = ((PostedOffer) one.offer()).deletes();
        List<Validation.Problem> problems = new ArrayList<>(one.problems());
        if (!deletes) {
            problems.addAll(Validation.check(table, before, values));
        }
        if (!problems.isEmpty()) {
            return new Pairing.Result(null, one.invalid(problems));
        }
        Set<Integer> changed = values.differingFrom(before).keySet();
        Ownership ownership = Ownership.of(table, present, sources);
        Optional<String> owner = deletes
                ? ownership.owner()
                : table.fields().stream()
                        .filter(field -> changed.contains(field.slot()))
                        .flatMap(field -> ownership.ownerOf(field).stream())
                        .findFirst();
        if (owner.isPresent()) {
            return new Pairing.Result(null, one.hold(Hold.Reason.OTHER_SOURCE, "it belongs to " + owner.get()));
        }
        if (deletes) {
            return new Pairing.Result(
                    Revision.keeping(
                            table,
                            requireNonNull(record),
                            DataRecord.Status.DELETED,
                            record.provenance(),
                            one.offer().changedAt()),
                    null);
        }
        Provenance provenance =
                present != null && (ownership.source() != null || changed.isEmpty()) ? present.provenance() : null;
        return new Pairing.Result(
                Revision.of(
                        table,
                        record,
                        DataRecord.Status.ACTIVE,
                        values,
                        provenance,
                        one.offer().changedAt(),
                        changed),
                null);
    }
}
