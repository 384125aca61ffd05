package interco.data.write;

import static java.util.Objects.requireNonNull;

import interco.base.Fault;
import interco.base.Faults;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Scans;
import interco.data.table.Reference;
import interco.data.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries renames over to the records that refer to the renamed ones. */
final class Renames {
    private final Writing writing;
    private final Map<String, Map<String, String>> newKeysByTable = new LinkedHashMap<>();
    private final Trail trail;

    /**
     * What all the passes of one act have done. Each value moves once, or keys that swap would swap back.
     *
     * @param stated by record, the slots that the author set
     * @param moved by record, the slots that have followed a rename
     */
    private record Trail(Map<UUID, Set<Integer>> stated, Map<UUID, Set<Integer>> moved, Faults problems) {
        boolean leaves(DataRecord record, Reference reference) {
            return stated.getOrDefault(record.id(), Set.of())
                            .contains(reference.field().slot())
                    || reference.readsAny(moved.getOrDefault(record.id(), Set.of()));
        }
    }

    /** Tells which records could not follow, or have followed with a value that their field does not allow. */
    static List<Fault> carryOver(Writing writing, List<Revision> revisions) {
        if (revisions.stream().noneMatch(Revision::leavesKey)) {
            return List.of();
        }
        Trail trail = new Trail(new HashMap<>(), new HashMap<>(), new Faults());
        revisions.forEach(revision -> trail.stated.put(revision.id(), revision.stated()));
        new Renames(writing, revisions, trail).carryOver();
        return trail.problems.listed();
    }

    /** One that can't follow stays as it is. */
    static void repoint(Writing writing, Table table, Map<String, String> newKeys) {
        Renames renames = new Renames(writing, List.of(), new Trail(new HashMap<>(), new HashMap<>(), new Faults()));
        renames.newKeysByTable.put(table.code(), newKeys);
        renames.carryOver();
    }

    private Renames(Writing writing, List<Revision> revisions, Trail trail) {
        this.writing = writing;
        this.trail = trail;
        for (Revision revision : revisions) {
            if (revision.leavesKey() && revision.key() != null) {
                newKeysByTable
                        .computeIfAbsent(revision.table().code(), code -> new HashMap<>())
                        .put(requireNonNull(revision.oldKey()), revision.key());
            }
        }
    }

    private void carryOver() {
        newKeysByTable.forEach((code, newKeys) -> {
            for (Reference reference :
                    writing.catalog().referencesTo(writing.catalog().get(code))) {
                Scans.referrers(
                        writing.tx(),
                        reference,
                        newKeys.keySet(),
                        referrers -> carry(referrers.stream()
                                .filter(record -> !trail.leaves(record, reference))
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
        KeyCheck check = new KeyCheck(writing.tx(), revisions);
        check.dropClashes()
                .forEach(clash -> cannotFollow(
                        clash.revision().table(),
                        requireNonNull(clash.revision().before()),
                        "its new key is taken"));
        List<Revision> carried = check.remaining(writing.now());
        writing.store(carried, true);
        new Renames(writing, carried, trail).carryOver();
    }

    private void cannotFollow(Table table, DataRecord record, String why) {
        if (record.isActive()) {
            trail.problems.add(Fault.of("%s refers to a renamed record, and can't follow it: %s."
                    .formatted(table.title(record.liveKey()), why)));
        }
    }

    private Revision follow(Reference reference, DataRecord record, String newKey) {
        Map<Integer, @Nullable String> moved = reference.pointingAt(newKey);
        Table table = reference.from();
        if (moved.isEmpty()) {
            cannotFollow(
                    table,
                    record,
                    "%s can't refer to %s"
                            .formatted(reference.field().label(), reference.to().title(newKey)));
        }
        Stream.of(
                        Validation.spell(table, moved).problems(),
                        Validation.check(table, record.values(), record.values().with(moved)))
                .flatMap(List::stream)
                .forEach(problem -> cannotFollow(table, record, problem.text()));
        trail.moved
                .computeIfAbsent(record.id(), id -> new HashSet<>(2))
                .addAll(record.values()
                        .with(moved)
                        .differingFrom(record.values())
                        .keySet());

        return Revision.of(
                reference.from(),
                record,
                record.status(),
                record.values().with(moved),
                Ownership.afterRename(record, moved.keySet()),
                writing.now(),
                Set.of());
    }
}
