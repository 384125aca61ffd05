package interco.data.rule;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** Finds the records that would share a value which must be unique. */
public final class Uniqueness {
    /** Old data may have a value many times, and some of those may be changing too. */
    private static final int MOST_HOLDERS = 20;

    /** A record's value that another has, or takes first. */
    public record Twin(UUID record, Rules.Breach breach, UUID holder, String holderKey, ValueIndex index, long print) {
        /** For when all is stored. */
        public boolean stands(Tx tx) {
            return ValueIndexes.of(tx).find(index, Set.of(print), 2).size() > 1;
        }
    }

    private record Claim(UUID record, String key, Values values) {}

    private Uniqueness() {}

    /** Where a rule refuses, and on the result of all the revisions, so that records can swap values. */
    public static List<Twin> refused(Tx tx, Collection<Revision> revisions) {
        List<Twin> twins = new ArrayList<>();
        revisions.stream()
                .filter(revision -> !revision.table().control().rules().isEmpty())
                .collect(Collectors.groupingBy(revision -> revision.table().id()))
                .values()
                .forEach(ofTable -> {
                    Table table = ofTable.get(0).table();
                    for (ValueIndex index : ValueIndex.forRules(table)) {
                        if (requireNonNull(table.control()
                                        .rules()
                                        .get(index.slots().get(0)))
                                .refuses()) {
                            List<Revision> changing = ofTable.stream()
                                    .filter(revision -> changes(index, revision))
                                    .toList();
                            twins.addAll(among(
                                    tx,
                                    table,
                                    index,
                                    changing.stream()
                                            .filter(Revision::isActive)
                                            .map(one -> new Claim(one.id(), requireNonNull(one.key()), one.values()))
                                            .toList(),
                                    changing.stream().map(Revision::id).collect(toSet())));
                        }
                    }
                });
        return twins;
    }

    private static boolean changes(ValueIndex index, Revision revision) {
        return !revision.wasActive()
                || !revision.isActive()
                || !index.folded(requireNonNull(revision.before()).values()).equals(index.folded(revision.values()));
    }

    /** Of stored records, whatever the rule's severity. */
    public static List<Twin> stored(Tx tx, Table table, List<DataRecord> records) {
        List<Claim> claims = records.stream()
                .filter(DataRecord::isActive)
                .map(record -> new Claim(record.id(), record.liveKey(), record.values()))
                .toList();
        return ValueIndex.forRules(table).stream()
                .flatMap(index -> among(tx, table, index, claims, Set.of()).stream())
                .toList();
    }

    private static List<Twin> among(Tx tx, Table table, ValueIndex index, List<Claim> claims, Set<UUID> leaving) {
        Set<Long> prints = claims.stream()
                .flatMap(claim -> index.printOf(claim.values).stream())
                .collect(toSet());
        if (prints.isEmpty()) {
            return List.of();
        }
        Field field = table.fieldAt(index.slots().get(0)).orElseThrow();
        Map<List<String>, List<Claim>> holders = new HashMap<>();
        Parts.each(
                tx,
                table,
                ValueIndexes.of(tx).find(index, prints, MOST_HOLDERS).stream()
                        .filter(id -> !leaving.contains(id))
                        .toList(),
                ids -> Records.byIds(tx, table, ids).values().stream()
                        .filter(DataRecord::isActive)
                        .forEach(record -> index.folded(record.values())
                                .ifPresent(value -> holders.computeIfAbsent(value, unseen -> new ArrayList<>(1))
                                        .add(new Claim(record.id(), record.liveKey(), Values.EMPTY)))));
        List<Twin> twins = new ArrayList<>();
        for (Claim claim : claims) {
            index.folded(claim.values).ifPresent(value -> {
                List<Claim> others = holders.computeIfAbsent(value, unseen -> new ArrayList<>(1));
                others.stream()
                        .filter(other -> !other.record.equals(claim.record))
                        .min(Comparator.comparing(Claim::key))
                        .ifPresentOrElse(
                                other -> twins.add(new Twin(
                                        claim.record,
                                        new Rules.Breach(
                                                field,
                                                "%s must be unique, and %s has %s too"
                                                        .formatted(
                                                                field.label(),
                                                                table.title(other.key),
                                                                Text.quote(requireNonNull(claim.values.get(field)))),
                                                requireNonNull(table.ruleOf(field))
                                                        .refuses()),
                                        other.record,
                                        other.key,
                                        index,
                                        index.printOf(value))),
                                () -> others.add(claim));
            });
        }
        return twins;
    }
}
