package interco.data.write;

import static java.util.Objects.requireNonNull;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Refusal;
import interco.data.log.Revision;
import interco.data.rule.Uniqueness;
import interco.db.Tx;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** The values that an edit has repeated so far, though they must be unique. A later part of it may yet change the other record. */
final class Twins {
    private static final int MOST_OPEN = 100_000;

    private record Open(Uniqueness.Twin twin, Fault fault) {}

    private final Tx tx;
    private final List<Open> open = new ArrayList<>();

    Twins(Tx tx) {
        this.tx = tx;
    }

    /** Comes before the revisions are stored. */
    void note(List<Revision> revisions, Function<Revision, Draft.Place> places) {
        List<Uniqueness.Twin> found = Uniqueness.refused(tx, revisions);
        Map<UUID, Revision> byId = new HashMap<>();
        if (!found.isEmpty()) {
            revisions.forEach(revision -> byId.put(revision.id(), revision));
        }
        for (Uniqueness.Twin twin : found) {
            Revision revision = requireNonNull(byId.get(twin.record()));
            open.add(new Open(
                    twin,
                    places.apply(revision)
                            .fault(
                                    twin.breach().field(),
                                    "%s was not saved: %s."
                                            .formatted(
                                                    revision.table().title(requireNonNull(revision.key())),
                                                    twin.breach().text()))));
        }
        Activity.keeps(1000L * open.size());
        if (open.size() > MOST_OPEN) {
            throw new Refusal(
                    Refusal.Kind.INVALID, open.get(0).fault.detail() + " More than 100,000 values are repeated.");
        }
    }

    /** Unless the revisions were {@code stored}, each that was noted counts. */
    void check(Faults invalid, boolean stored) {
        open.stream()
                .filter(one -> !stored || one.twin.stands(tx))
                .limit(Faults.MOST_LISTED)
                .forEach(one -> invalid.add(one.fault));
    }
}
