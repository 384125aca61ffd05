package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Slots;
import interco.data.table.Values;
import interco.data.write.KeyCheck;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.Offer;
import interco.intake.held.PostedOffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns references by a source's keys into references by this company's, where a record keeps a key of its own. */
final class Translations {
    /** What the round itself has settled: the records that it has claimed, their new aliases, and its holds. */
    record News(
            Set<UUID> claimed,
            Map<KeyCheck.TableKey, String> keysByAlias,
            Map<KeyCheck.TableKey, Hold> holds,
            Set<Offer.Id> judged) {
        static final News NONE = new News(Set.of(), Map.of(), Map.of(), Set.of());
    }

    /** An offer's values, and the reference that can't be followed yet, if one can't. */
    record Translated(
            Map<Integer, @Nullable String> values, @Nullable String obstacle) {}

    private final Catalog catalog;
    private final Map<KeyCheck.TableKey, Optional<DataRecord>> byKey;
    private final Map<KeyCheck.TableKey, List<DataRecord>> byAlias = new HashMap<>();
    private final Map<KeyCheck.TableKey, List<Held.Brief>> heldByKey = new HashMap<>();

    Translations(Tx tx, List<Incoming> incoming, Map<KeyCheck.TableKey, Optional<DataRecord>> byKey, boolean anyHeld) {
        this.catalog = Catalog.of(tx);
        this.byKey = byKey;
        Set<KeyCheck.TableKey> tableKeys = new HashSet<>();
        incoming.forEach(one -> targets(one).values().forEach(tableKeys::add));
        KeyCheck.look(tx, tableKeys, byKey);
        tableKeys.stream()
                .collect(Collectors.groupingBy(
                        KeyCheck.TableKey::table, Collectors.mapping(KeyCheck.TableKey::key, toSet())))
                .forEach((table, keys) -> {
                    for (DataRecord record :
                            Records.byAliases(tx, catalog.find(table).orElseThrow(), keys)) {
                        if (record.key() != null) {
                            byAlias.computeIfAbsent(
                                            new KeyCheck.TableKey(table, requireNonNull(record.alias())),
                                            at -> new ArrayList<>())
                                    .add(record);
                        }
                    }
                    for (Held.Brief row : anyHeld ? Held.briefsByKeys(tx, table, keys) : List.<Held.Brief>of()) {
                        heldByKey
                                .computeIfAbsent(new KeyCheck.TableKey(table, row.key()), at -> new ArrayList<>())
                                .add(row);
                    }
                });
    }

    /** The references that the offer states in full. */
    IdentityHashMap<Reference, KeyCheck.TableKey> targets(Incoming one) {
        IdentityHashMap<Reference, KeyCheck.TableKey> targets = new IdentityHashMap<>(2);
        for (Reference reference : catalog.referencesFrom(one.table())) {
            boolean whole = reference.parts().stream()
                    .allMatch(part -> part.constant() != null
                            || (one.values().containsKey(part.slot()) && !one.hasProblemAt(part.slot())));
            String key = whole ? reference.keyIn(Values.EMPTY.with(one.values())) : null;
            if (key != null) {
                targets.put(reference, new KeyCheck.TableKey(reference.to().id(), key));
            }
        }
        return targets;
    }

    Translated translate(Incoming one, News news) {
        if (one.offer() instanceof PostedOffer
                || catalog.referencesFrom(one.table()).isEmpty()) {
            return new Translated(one.values(), null);
        }
        Map<Integer, @Nullable String> values = new Slots();
        one.values().forEach(values::put);
        IdentityHashMap<Reference, KeyCheck.TableKey> targets = targets(one);
        String obstacle = null;
        for (Reference reference : catalog.referencesFrom(one.table())) {
            KeyCheck.TableKey at = targets.get(reference);
            String key = at == null ? null : resolve(at, one.source().id(), news);
            if (key != null) {
                values.putAll(reference.pointingAt(key));
            } else if (at != null) {
                obstacle = "%s refers to the publisher's %s, and it is not settled which record that is here"
                        .formatted(reference.field().label(), reference.to().title(at.key()));
            }
        }
        return new Translated(values, obstacle);
    }

    /** Null where the record with that key here may be another thing: following it would be silently wrong. */
    private @Nullable String resolve(KeyCheck.TableKey at, long source, News news) {
        if (news.keysByAlias.containsKey(at)) {
            return news.keysByAlias.get(at);
        }
        DataRecord holder = requireNonNull(byKey.get(at)).orElse(null);
        boolean sameThing = holder != null && holder.isActive() && holder.source() != null && holder.alias() == null;
        Optional<DataRecord> aliased = byAlias.getOrDefault(at, List.of()).stream()
                .filter(record -> !news.claimed.contains(record.id()))
                .filter(record -> !sameThing || (record.isActive() && Objects.equals(record.source(), source)))
                .min(Comparator.comparing(record -> !Objects.equals(record.source(), source)));
        if (aliased.isPresent()) {
            return aliased.get().key();
        }
        if (holder == null || sameThing) {
            return at.key();
        }
        boolean doubted = (holder.source() != null && holder.alias() != null && holder.isActive())
                || Stream.concat(
                                Stream.ofNullable(news.holds.get(at)),
                                heldByKey.getOrDefault(at, List.of()).stream()
                                        .filter(row -> !news.judged.contains(row.id()))
                                        .map(Held.Brief::hold))
                        .anyMatch(hold -> hold.castsDoubtOn(holder));
        return doubted ? null : at.key();
    }
}
