package interco.data.write;

import static java.util.Objects.requireNonNull;

import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How keys and references would stand if some revisions were stored together. Judging the result, not each step, is
 * what lets records swap keys or refer to each other in a circle.
 */
public final class KeyCheck {
    /** A key of a table. */
    public record TableKey(long table, String key) {}

    /** A revision whose key is taken; by a record of that source, or with none by one of the company's own. */
    public record Clash(
            Revision revision, UUID holder, @Nullable Long holderSource) {}

    public record Dangling(Revision revision, Reference reference, String key) {}

    private final Tx tx;
    private final Map<UUID, Revision> live = new LinkedHashMap<>();
    private final Map<TableKey, List<Revision>> claims = new HashMap<>();
    private final Map<TableKey, Optional<DataRecord>> stored = new HashMap<>();
    private final Predicate<TableKey> foreseen;

    /** The revisions, where there is nothing to judge. */
    private final @Nullable List<Revision> clear;

    public KeyCheck(Tx tx, List<Revision> revisions) {
        this(tx, revisions, Map.of(), tableKey -> false);
    }

    /** Reuses the lookups of keys that the caller has made already. A reference may also point at a key that is only {@code foreseen}. */
    public KeyCheck(
            Tx tx, List<Revision> revisions, Map<TableKey, Optional<DataRecord>> known, Predicate<TableKey> foreseen) {
        this.tx = tx;
        this.foreseen = foreseen;
        clear = isClear(Catalog.of(tx), revisions, known) ? revisions : null;
        if (clear != null) {
            return;
        }
        stored.putAll(known);
        Set<TableKey> wanted = new HashSet<>();
        for (Revision revision : revisions) {
            live.put(revision.id(), revision);
            if (revision.oldKey() != null) {
                stored.put(
                        new TableKey(revision.table().id(), revision.oldKey()), Optional.ofNullable(revision.before()));
            }
            if (revision.key() != null) {
                claims.computeIfAbsent(tableKey(revision), tableKey -> new ArrayList<>(1))
                        .add(revision);
                wanted.add(tableKey(revision));
            }
            targets(revision)
                    .forEach(target ->
                            wanted.add(new TableKey(target.reference.to().id(), target.key)));
        }
        look(tx, wanted, stored);
    }

    /** Whether there is nothing to judge: no revision refers to anything, leaves a key or can be dropped for a rule or for approval, and each new key is known to be free. */
    private static boolean isClear(
            Catalog catalog, List<Revision> revisions, Map<TableKey, Optional<DataRecord>> known) {
        Set<String> taken = new HashSet<>(2 * revisions.size());
        for (Revision revision : revisions) {
            if (revision.leavesKey()
                    || !revision.table().control().asksNothing()
                    || !catalog.referencesFrom(revision.table()).isEmpty()
                    || (revision.takesKey()
                            && !(Optional.empty().equals(known.get(tableKey(revision)))
                                    && taken.add(revision.key())))) {
                return false;
            }
        }
        return true;
    }

    /** Adds to a map what stands at those keys that it lacks. */
    public static void look(Tx tx, Collection<TableKey> tableKeys, Map<TableKey, Optional<DataRecord>> found) {
        Map<Long, List<String>> wanted = new HashMap<>();
        for (TableKey tableKey : tableKeys) {
            if (found.putIfAbsent(tableKey, Optional.empty()) == null) {
                wanted.computeIfAbsent(tableKey.table, table -> new ArrayList<>())
                        .add(tableKey.key);
            }
        }
        wanted.forEach((table, keys) -> {
            Records.byKeys(tx, Catalog.of(tx).find(table).orElseThrow(), keys)
                    .forEach((key, record) -> found.put(new TableKey(table, key), Optional.of(record)));
        });
    }

    private static TableKey tableKey(Revision revision) {
        return new TableKey(revision.table().id(), requireNonNull(revision.key()));
    }

    private List<Dangling> targets(Revision revision) {
        List<Dangling> targets = new ArrayList<>(0);
        for (Reference reference : Catalog.of(tx).referencesFrom(revision.table())) {
            String key = reference.keyIn(revision.values());
            if (key != null && revision.isActive() && reference.readsAny(revision.stated())) {
                targets.add(new Dangling(revision, reference, key));
            }
        }
        return targets;
    }

    /** The stored record with a key, unless a revision speaks for it. */
    private Optional<DataRecord> bystander(TableKey tableKey) {
        return stored.getOrDefault(tableKey, Optional.empty()).filter(record -> !live.containsKey(record.id()));
    }

    private Stream<Revision> claimants(TableKey tableKey) {
        return claims.getOrDefault(tableKey, List.of()).stream().filter(revision -> live.containsKey(revision.id()));
    }

    /** The stated references that would point at nothing. */
    public List<Dangling> dangling() {
        return live.values().stream()
                .flatMap(revision -> targets(revision).stream())
                .filter(this::isMissing)
                .toList();
    }

    private boolean isMissing(Dangling target) {
        TableKey tableKey = new TableKey(target.reference.to().id(), target.key);
        return bystander(tableKey).isEmpty() && claimants(tableKey).findAny().isEmpty() && !foreseen.test(tableKey);
    }

    /** Drops the revisions that refer to nothing, and those that then do. */
    public List<Dangling> dropDangling() {
        List<Dangling> all = live.values().stream()
                .flatMap(revision -> targets(revision).stream())
                .toList();
        List<Dangling> dropped = new ArrayList<>();
        for (int before = -1; before < dropped.size(); ) {
            before = dropped.size();
            for (Dangling target : all) {
                if (live.containsKey(target.revision.id()) && isMissing(target)) {
                    live.remove(target.revision.id());
                    dropped.add(target);
                }
            }
        }
        return dropped;
    }

    /** Drops the revisions whose key an active record would hold. Whoever has a key keeps it; else the first gets it. */
    public List<Clash> dropClashes() {
        List<Clash> dropped = new ArrayList<>();
        for (int before = -1; before < dropped.size(); ) {
            before = dropped.size();
            for (Revision revision : List.copyOf(live.values())) {
                clash(revision).ifPresent(clash -> {
                    live.remove(revision.id());
                    dropped.add(clash);
                });
            }
        }
        return dropped;
    }

    private Optional<Clash> clash(Revision revision) {
        if (!revision.takesKey()) {
            return Optional.empty();
        }
        TableKey tableKey = tableKey(revision);
        Predicate<Revision> counts = other -> other.isActive() || !revision.isActive();
        return bystander(tableKey)
                .filter(record -> record.isActive() || !revision.isActive())
                .map(record -> new Clash(revision, record.id(), record.source()))
                .or(() -> claimants(tableKey)
                        .filter(counts)
                        .min(Comparator.comparing(Revision::takesKey))
                        .filter(first -> !first.id().equals(revision.id()))
                        .map(first -> new Clash(revision, first.id(), first.source())));
    }

    /** For a revision that fails for another reason. */
    public Optional<Revision> drop(UUID id) {
        return Optional.ofNullable(live.remove(id));
    }

    /** The revisions that are left, with a delete for each withdrawn record whose key an active one takes. */
    public List<Revision> remaining(long now) {
        if (clear != null) {
            return clear;
        }
        Map<UUID, Revision> result = new LinkedHashMap<>(live);
        for (Revision revision : live.values()) {
            if (revision.takesKey() && revision.isActive()) {
                bystander(tableKey(revision))
                        .ifPresent(record -> result.put(
                                record.id(),
                                Revision.keeping(
                                        revision.table(),
                                        record,
                                        DataRecord.Status.DELETED,
                                        record.provenance(),
                                        now)));
                claimants(tableKey(revision))
                        .filter(other -> !other.isActive() && other.before() != null)
                        .forEach(other -> result.put(
                                other.id(),
                                Revision.keeping(
                                        other.table(),
                                        requireNonNull(other.before()),
                                        DataRecord.Status.DELETED,
                                        other.provenance(),
                                        now)));
            }
        }
        return List.copyOf(result.values());
    }

    /** Those of a table's keys that an active record would refer to, each with the title of one such record. */
    public Map<String, String> referred(Table table, Set<String> keys) {
        Map<String, String> referred = new HashMap<>();
        for (Reference reference : Catalog.of(tx).referencesTo(table)) {
            Scans.referrers(
                    tx,
                    reference,
                    keys,
                    page -> page.stream()
                            .filter(record -> record.isActive() && !live.containsKey(record.id()))
                            .forEach(record -> referred.putIfAbsent(
                                    requireNonNull(reference.keyIn(record.values())),
                                    reference.from().title(record.liveKey()))));
            for (Revision revision : live.values()) {
                String key = revision.isActive()
                                && revision.table().id() == reference.from().id()
                        ? reference.keyIn(revision.values())
                        : null;
                if (key != null && keys.contains(key)) {
                    referred.putIfAbsent(key, reference.from().title(requireNonNull(revision.key())));
                }
            }
        }
        return referred;
    }
}
