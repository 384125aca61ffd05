package interco.sync.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Keys;
import interco.data.record.Records;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.SyncedOffer;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.SyncMapping;
import interco.sync.state.Theirs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the cases of one chunk. Records pair by their baseline, and else by key. Where one side of a baseline is gone and a new record
 * has its key, that takes its place.
 */
final class Pairing {
    private final Sides sides;
    private final SyncMapping mapping;
    private final Seeds seeds;

    private final Map<String, Theirs> theirs = new LinkedHashMap<>();
    private final Set<String> listed = new HashSet<>();
    private final Map<UUID, DataRecord> records = new LinkedHashMap<>();
    private final Map<UUID, Baseline> baselines = new LinkedHashMap<>();
    private final Map<String, Baseline> baselinesByTheirs = new HashMap<>();

    /** For each of theirs without a baseline, our record of its key. */
    private final Map<String, DataRecord> namesakes = new HashMap<>();

    private final Map<UUID, Theirs> partners = new HashMap<>();
    private final Set<String> claimed = new HashSet<>();
    private final Map<UUID, String> rivals = new HashMap<>();
    private final Set<UUID> succeeded = new HashSet<>();

    private Pairing(Sides sides, Seeds seeds) {
        this.sides = sides;
        this.seeds = seeds;
        mapping = sides.mapping();
    }

    static List<Case> of(Sides sides, Seeds seeds) {
        return new Pairing(sides, seeds).gather();
    }

    private List<Case> gather() {
        seeds.listed().forEach(one -> theirs.put(one.id(), one));
        listed.addAll(theirs.keySet());
        fetch(seeds.theirIds());
        sides.read(this::lookUpOurs);
        Set<String> renamed = theirs.values().stream()
                .map(Theirs::formerId)
                .filter(Objects::nonNull)
                .collect(toSet());
        fetch(baselines.values().stream()
                .map(Baseline::theirId)
                .filter(id -> !seeds.theirIds().contains(id) && !renamed.contains(id))
                .toList());
        theirs.values().forEach(one -> {
            Baseline baseline = baselineOf(one);
            if (baseline != null && !mapping.hides(one)) {
                pair(baseline.recordId(), one);
            }
        });
        theirs.values().forEach(one -> {
            DataRecord namesake = namesakes.get(one.id());
            if (namesake != null
                    && namesake.isActive()
                    && !mapping.hides(one)
                    && !partners.containsKey(namesake.id())) {
                pair(namesake.id(), one);
            }
        });
        searchByKey();
        return sides.read(this::cases);
    }

    private void fetch(Collection<String> ids) {
        theirs.putAll(KeySearch.byIds(
                sides, ids.stream().filter(id -> !theirs.containsKey(id)).toList()));
    }

    private @Nullable Baseline baselineOf(Theirs one) {
        Baseline own = baselinesByTheirs.get(one.id());
        return own != null || one.formerId() == null ? own : baselinesByTheirs.get(one.formerId());
    }

    private void pair(UUID record, Theirs one) {
        partners.put(record, one);
        claimed.add(one.id());
    }

    private void add(Collection<Baseline> more) {
        for (Baseline baseline : more) {
            baselines.put(baseline.recordId(), baseline);
            baselinesByTheirs.put(baseline.theirId(), baseline);
        }
    }

    private boolean lookUpOurs(Tx tx) {
        Baselines stored = sides.baselines(tx);
        Set<String> ids = new HashSet<>(seeds.theirIds());
        theirs.values()
                .forEach(one -> Stream.of(one.id(), one.formerId())
                        .filter(Objects::nonNull)
                        .forEach(ids::add));
        add(stored.byTheirIds(ids).values());
        findNamesakes(
                tx,
                theirs.values().stream().filter(one -> baselineOf(one) == null).toList());
        Set<UUID> wanted = new LinkedHashSet<>(seeds.records());
        namesakes.values().forEach(record -> wanted.add(record.id()));
        add(stored.byRecords(wanted).values());
        wanted.addAll(baselines.keySet());
        Map<UUID, DataRecord> found = Records.byIds(tx, mapping.table, wanted);
        wanted.stream().filter(found::containsKey).forEach(id -> records.put(id, found.get(id)));
        Map<String, DataRecord> successors = Records.byKeys(
                tx,
                mapping.table,
                baselines.values().stream()
                        .filter(baseline -> !baseline.removed() && !mapping.isDue(records.get(baseline.recordId())))
                        .map(baseline -> mapping.table.keyOf(baseline.ours()))
                        .filter(Text::isStorable)
                        .toList());
        successors.values().forEach(record -> records.putIfAbsent(record.id(), record));
        add(stored.byRecords(successors.values().stream().map(DataRecord::id).toList())
                .values());
        return true;
    }

    private void findNamesakes(Tx tx, List<Theirs> loose) {
        boolean caseless =
                mapping.keyLinks.stream().anyMatch(link -> link.property().caseless());
        Map<String, List<String>> spellings = new HashMap<>();
        for (Theirs one : loose) {
            String key = mapping.ourKey(one);
            if (Text.isStorable(key)) {
                spellings.put(one.id(), caseless ? List.of(key, key.toLowerCase(Locale.ROOT)) : List.of(key));
            }
        }
        Map<String, List<String>> alike = Keys.storedSpellings(
                tx,
                mapping.table,
                spellings.values().stream().map(keys -> keys.get(0)).toList());
        Map<String, DataRecord> found = Records.byKeys(
                tx,
                mapping.table,
                Stream.concat(spellings.values().stream(), alike.values().stream())
                        .flatMap(List::stream)
                        .collect(toSet()));
        if (!found.isEmpty()) {
            spellings.forEach((id, keys) -> Stream.concat(
                            keys.stream(), alike.getOrDefault(keys.get(0), List.of()).stream())
                    .map(found::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(record -> namesakes.put(id, record)));
        }
    }

    /** For our records that have none of theirs yet, or no longer. */
    private void searchByKey() {
        List<DataRecord> seeking = records.values().stream()
                .filter(record -> mapping.isDue(record) && !partners.containsKey(record.id()))
                .toList();
        Map<Integer, Theirs> found = KeySearch.find(
                sides,
                seeking.stream()
                        .map(record -> mapping.theirKey(record.values()))
                        .toList());
        if (found.isEmpty()) {
            return;
        }
        record Links(Map<String, Baseline> baselines, Map<UUID, DataRecord> records) {}
        Links links = sides.read(tx -> {
            Map<String, Baseline> linked = sides.baselines(tx)
                    .byTheirIds(found.values().stream().map(Theirs::id).toList());
            return new Links(
                    linked,
                    Records.byIds(
                            tx,
                            mapping.table,
                            linked.values().stream().map(Baseline::recordId).toList()));
        });
        Map<String, DataRecord> takers = new HashMap<>();
        partners.forEach((id, one) -> Optional.ofNullable(records.get(id))
                .filter(mapping::isDue)
                .ifPresent(record -> takers.put(one.id(), record)));
        for (int i = 0; i < seeking.size(); i++) {
            DataRecord record = seeking.get(i);
            Theirs one = found.get(i);
            if (one == null || mapping.hides(one)) {
                continue;
            }
            Baseline other = links.baselines.get(one.id());
            DataRecord taker =
                    takers.getOrDefault(one.id(), other == null ? null : links.records.get(other.recordId()));
            if (taker != null && !taker.id().equals(record.id()) && mapping.isDue(taker)) {
                rivals.put(record.id(), taker.liveKey());
                continue;
            }
            if (other != null && !other.recordId().equals(record.id())) {
                succeeded.add(other.recordId());
                baselines.put(record.id(), other);
            }
            takers.put(one.id(), record);
            // A folder answers from memory, which the file at hand is newer than.
            boolean newer = !sides.remote().isLive() && theirs.containsKey(one.id());
            pair(record.id(), newer ? requireNonNull(theirs.get(one.id())) : one);
            if (!newer) {
                listed.remove(one.id());
            }
        }
    }

    private List<Case> cases(Tx tx) {
        Set<UUID> ours = new LinkedHashSet<>(records.keySet());
        ours.addAll(baselines.keySet());
        ours.addAll(seeds.records());
        Set<String> ids = new LinkedHashSet<>(theirs.keySet());
        ids.addAll(seeds.theirIds());
        Map<UUID, Held> held = new HashMap<>(sides.held(
                tx,
                Stream.concat(ours.stream(), succeeded.stream()).toList(),
                Stream.concat(ids.stream(), claimed.stream()).toList()));
        List<Case> cases = new ArrayList<>();
        for (UUID id : ours) {
            Theirs partner = partners.get(id);
            if (!succeeded.contains(id)) {
                cases.add(new Case(
                        baselines.get(id),
                        records.get(id),
                        partner,
                        partner == null || !listed.contains(partner.id()),
                        rivals.get(id),
                        take(held, id, partner == null ? null : partner.id())));
            }
        }
        for (String id : ids) {
            Theirs one = theirs.get(id);
            if (!claimed.contains(id) && one != null && !mapping.hides(one)) {
                DataRecord withdrawn = Optional.ofNullable(namesakes.get(id))
                        .filter(record -> !record.isActive() && record.provenance() == null)
                        .orElse(null);
                cases.add(new Case(null, withdrawn, one, !listed.contains(id), null, take(held, null, id)));
            }
        }
        if (!held.isEmpty()) {
            // What is left is held for a record that is on neither side any longer.
            cases.add(new Case(null, null, null, true, null, List.copyOf(held.values())));
        }
        return cases;
    }

    private static List<Held> take(Map<UUID, Held> held, @Nullable UUID record, @Nullable String theirId) {
        return held.isEmpty()
                ? List.of()
                : Stream.of(
                                record == null ? null : SyncedOffer.originOf(record),
                                theirId == null ? null : SyncedOffer.originOf(theirId))
                        .filter(Objects::nonNull)
                        .map(held::remove)
                        .filter(Objects::nonNull)
                        .toList();
    }
}
