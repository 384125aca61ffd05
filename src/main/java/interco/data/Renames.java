package interco.data;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries renames over to the records that refer to the renamed ones. */
final class Renames {
    private final Writing writing;
    private final Map<String, Map<String, String>> newKeysByTable = new LinkedHashMap<>();
    private final Map<UUID, Set<Integer>> stated = new HashMap<>();

    Renames(Writing writing, List<Revision> revisions) {
        this.writing = writing;
        for (Revision revision : revisions) {
            stated.put(revision.id(), revision.stated());
            if (revision.leavesKey() && revision.key() != null) {
                newKeysByTable
                        .computeIfAbsent(revision.table().code(), code -> new HashMap<>())
                        .put(requireNonNull(revision.oldKey()), revision.key());
            }
        }
    }

    void carryOver() {
        newKeysByTable.forEach((code, newKeys) -> {
            for (Reference reference :
                    writing.catalog().referencesTo(writing.catalog().get(code))) {
                Records.scanReferrers(
                        writing.tx(),
                        reference,
                        newKeys.keySet(),
                        referrers -> carry(referrers.stream()
                                .filter(record -> !stated.getOrDefault(record.id(), Set.of())
                                        .contains(reference.field().slot()))
                                .map(record -> follow(
                                        reference,
                                        record,
                                        requireNonNull(newKeys.get(reference.keyIn(record.values())))))
                                .toList()));
            }
        });
    }

    /** A reference that is part of a key renames its own record in turn, which goes on from there. */
    private void carry(List<Revision> revisions) {
        Outlook outlook = new Outlook(writing.tx(), revisions);
        outlook.dropClashes();
        List<Revision> carried = outlook.remaining(writing.now());
        writing.store(carried, true);
        Renames next = new Renames(writing, carried);
        next.stated.putAll(stated);
        next.carryOver();
    }

    private Revision follow(Reference reference, DataRecord record, String newKey) {
        Map<Integer, @Nullable String> moved = reference.pointingAt(newKey);
        Provenance provenance = record.provenance();
        if (provenance != null && provenance.source() != null && record.isActive()) {
            Map<Integer, @Nullable String> offered =
                    new HashMap<>(provenance.deviations().offered());
            moved.keySet().forEach(slot -> offered.put(slot, record.offered(slot)));
            provenance = provenance.with(offered, record.pins()).withRecheck(true);
        }
        return Revision.of(
                reference.from(),
                record,
                record.status(),
                record.values().with(moved),
                provenance,
                writing.now(),
                Set.of());
    }
}
