package interco.intake.apply;

import interco.base.Fingerprints;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.rule.ValueIndex;
import interco.data.rule.ValueIndexes;
import interco.data.table.Catalog;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.KeyCheck;
import interco.db.Tx;
import interco.intake.held.Decision;
import interco.intake.held.Hold;
import interco.intake.held.PostedOffer;
import interco.intake.held.RecordOffer;
import interco.intake.held.Waits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The two sides of {@link Waits}: what the outcome of a held offer depends on, and which of those things a write touches. */
final class Causes {
    private Causes() {}

    /** In any spelling, since what people have done to a record counts for a delivery that spells its key otherwise. */
    private static long key(long table, String key) {
        return Fingerprints.print(table, "key " + PlainKey.of(key));
    }

    /** A record's, or that of an origin. */
    private static long id(long table, UUID id) {
        return Fingerprints.print(table, id);
    }

    private static long referenceTo(long table, String key) {
        return Fingerprints.print(table, "reference " + key);
    }

    static List<Waits.Wait> of(Round round, Incoming one, UUID held, Hold hold) {
        if (hold.reason() == Hold.Reason.STANDBY) {
            return List.of();
        }
        Map<Long, Boolean> prints = new HashMap<>();
        needed(round, one, hold).forEach(print -> prints.put(print, false));
        own(round, one).forEach(print -> prints.put(print, true));
        return prints.entrySet().stream()
                .map(print -> new Waits.Wait(held, print.getKey(), print.getValue()))
                .toList();
    }

    private static List<Long> own(Round round, Incoming one) {
        long table = one.table().id();
        RecordOffer offer = one.offer();
        DataRecord copy = round.recordOf(offer);
        List<String> decided =
                offer.decision() == null ? null : offer.decision().key();
        List<Long> prints = new ArrayList<>(List.of(id(table, offer.origin())));
        Stream.of(
                        one.theirKey(),
                        round.keyOf(one),
                        copy == null ? null : copy.key(),
                        decided == null ? null : Table.key(decided),
                        offer instanceof PostedOffer posted ? posted.formerKey() : null)
                .filter(Objects::nonNull)
                .forEach(key -> prints.add(key(table, key)));
        round.matches.printOf(one).ifPresent(prints::add);
        if (offer instanceof PostedOffer posted && posted.deletes()) {
            round.byKey
                    .getOrDefault(new KeyCheck.TableKey(table, round.keyOf(one)), Optional.empty())
                    .ifPresent(record -> prints.addAll(references(Catalog.of(round.tx), one.table(), record.values())));
        }
        return prints;
    }

    private static List<Long> needed(Round round, Incoming one, Hold hold) {
        long table = one.table().id();
        RecordOffer offer = one.offer();
        List<Long> prints = new ArrayList<>();
        round.obstacles.getOrDefault(one.id(), List.of()).forEach(at -> prints.add(key(at.table(), at.key())));
        Optional.ofNullable(round.rivals.get(one.id())).ifPresent(record -> prints.add(id(table, record)));
        if (round.isBlockedChange(one)) {
            // A hold names only its first obstacle. A deadlock over that one can end once the others are gone.
            Values offered = Values.EMPTY.with(one.values());
            ValueIndex.forRules(one.table())
                    .forEach(index -> index.printOf(offered).ifPresent(prints::add));
        }
        Stream.concat(
                        hold.candidates().stream(),
                        Stream.ofNullable(offer.decision())
                                .map(Decision::record)
                                .filter(Objects::nonNull))
                .forEach(record -> prints.add(id(table, record)));
        round.translations.targets(one).forEach((reference, at) -> {
            if (hold.reason() == Hold.Reason.MISSING_REFERENCE || one.table().isKey(reference.field())) {
                prints.add(key(at.table(), at.key()));
            }
        });
        if (offer instanceof PostedOffer posted && posted.deletes()) {
            Stream.of(round.keyOf(one), posted.formerKey())
                    .filter(Objects::nonNull)
                    .forEach(key -> prints.add(referenceTo(table, key)));
        }
        return prints;
    }

    private static List<Long> references(Catalog catalog, Table table, Values values) {
        return catalog.referencesFrom(table).stream()
                .flatMap(reference -> Stream.ofNullable(reference.keyIn(values))
                        .map(key -> referenceTo(reference.to().id(), key)))
                .toList();
    }

    /** As {@link Waits#wake} takes them. An edit that leaves a record's key and owner alone is nothing to those that only refer to it. */
    static Map<Long, Boolean> touchedBy(Tx tx, Table table, List<Revision> revisions) {
        Map<Long, Boolean> touched = new HashMap<>();
        for (Revision revision : revisions) {
            DataRecord before = revision.before();
            Provenance was = before == null ? null : before.provenance();
            Provenance now = revision.provenance();
            boolean plain = before != null
                    && before.status() == revision.status()
                    && Objects.equals(before.key(), revision.key())
                    && Objects.equals(before.source(), revision.source())
                    && Objects.equals(before.alias(), now == null ? null : now.alias());
            touched.put(id(table.id(), revision.id()), false);
            Stream.of(was, now)
                    .filter(Objects::nonNull)
                    .forEach(from -> touched.put(id(table.id(), from.origin()), false));
            Stream.of(
                            revision.oldKey(),
                            revision.key(),
                            was == null ? null : was.alias(),
                            now == null ? null : now.alias())
                    .filter(Objects::nonNull)
                    .forEach(key -> touched.merge(key(table.id(), key), plain, Boolean::logicalAnd));
            if (before != null && before.isActive()) {
                List<Long> kept =
                        revision.isActive() ? references(Catalog.of(tx), table, revision.values()) : List.of();
                references(Catalog.of(tx), table, before.values()).stream()
                        .filter(print -> !kept.contains(print))
                        .forEach(print -> touched.put(print, false));
            }
            for (ValueIndex index : ValueIndexes.of(tx).on(table)) {
                Optional<Long> old = before == null ? Optional.empty() : index.printOf(before.values());
                Optional<Long> fresh = index.printOf(revision.values());
                if (!plain || !old.equals(fresh)) {
                    Stream.concat(old.stream(), fresh.stream()).forEach(print -> touched.put(print, false));
                }
            }
        }
        return touched;
    }
}
