package interco.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.data.DataRecord;
import interco.data.Provenance;
import interco.data.Revision;
import interco.data.Source;
import interco.data.Table;
import interco.data.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an outside system's post makes of the record with its key, which is and stays the company's own. */
final class PostedSeat {
    private PostedSeat() {}

    static Seat.Result revise(Incoming one, @Nullable DataRecord record, Map<Long, Source> sources) {
        Table table = one.table();
        DataRecord present = record != null && record.isActive() ? record : null;
        Values before = present == null ? Values.EMPTY : present.values();
        Values values = before.with(one.values());
        List<String> problems = new ArrayList<>(one.problems().values());
        if (!one.offer().cancelled()) {
            table.checkWhole(values, (field, problem) -> problems.add(problem));
        }
        if (!problems.isEmpty()) {
            return new Seat.Result(
                    null,
                    one.hold(Hold.Reason.INVALID, problems.stream().distinct().collect(joining("; "))));
        }
        Set<Integer> changed = values.differingFrom(before).keySet();
        Source owner = present == null ? null : sources.get(present.source());
        if (owner != null
                && (one.offer().cancelled()
                        || changed.stream()
                                .anyMatch(slot -> owner.rulesFor(table).getOrDefault(slot, Source.LocalEdits.FREE)
                                        != Source.LocalEdits.FREE))) {
            return new Seat.Result(null, one.hold(Hold.Reason.OTHER_SOURCE, "it belongs to " + owner.owner()));
        }
        if (one.offer().cancelled()) {
            return new Seat.Result(
                    Revision.keeping(
                            table,
                            requireNonNull(record),
                            DataRecord.Status.DELETED,
                            record.provenance(),
                            one.offer().changedAt()),
                    null);
        }
        Provenance provenance = present != null && (owner != null || changed.isEmpty()) ? present.provenance() : null;
        return new Seat.Result(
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
