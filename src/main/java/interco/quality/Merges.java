package interco.quality;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Fault;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Draft;
import interco.data.write.Editing;
import interco.data.write.Outcome;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Tx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes one record of two, in one change set: the winner gets the chosen values, what referred to the loser follows, and the loser is deleted. */
public final class Merges {
    private static final Draft.Place PLACE = (field, detail) -> Fault.of(detail);

    private final Writer writer;

    public Merges(Writer writer) {
        this.writer = writer;
    }

    /** Stands for both records as they were shown. */
    public static String tagOf(DataRecord loser, DataRecord winner) {
        return Expected.tagOf(List.of(loser.version(), winner.version()));
    }

    /** How many references would follow. */
    public static long referrers(Tx tx, Table table, DataRecord loser) {
        LongAdder count = new LongAdder();
        Catalog.of(tx)
                .referencesTo(table)
                .forEach(reference -> Scans.referrers(
                        tx,
                        reference,
                        Set.of(loser.liveKey()),
                        page -> count.add(
                                page.stream().filter(DataRecord::isActive).count())));
        return count.sum();
    }

    /** {@code values} gives those that the winner is to get, from the table and the loser. */
    public Outcome merge(
            Actor actor,
            String tableCode,
            String loserId,
            String winnerId,
            Expected shown,
            BiFunction<Table, DataRecord, Draft> values) {
        actor.require(Permission.EDIT_RECORDS);
        return writer.write(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            Table table = writing.catalog().get(tableCode);
            DataRecord loser = Records.get(tx, table, loserId);
            DataRecord winner = Records.get(tx, table, winnerId);
            if (loser.id().equals(winner.id()) || !loser.isActive() || !winner.isActive()) {
                throw Refusal.conflict("A merge needs two different records, and neither withdrawn.");
            }
            if (!shown.allows(tagOf(loser, winner))) {
                throw new Refusal(
                        Refusal.Kind.STALE,
                        "Someone changed one of the records since you opened them, so nothing was merged.");
            }
            Draft chosen = values.apply(table, loser);
            if (table.keyFields().stream()
                    .anyMatch(field -> chosen.values().containsKey(field.slot())
                            && !Objects.equals(
                                    chosen.values().get(field.slot()),
                                    winner.values().get(field)))) {
                throw Refusal.invalid(
                        "values", "The record that stays keeps its key. Merge the other way round to keep the other.");
            }
            Editing editing = new Editing(writing, Author.of(actor, Author.Via.MERGE), true);
            editing.update(
                    table,
                    winner,
                    new Draft(
                            followed(
                                    writing,
                                    table,
                                    winner.values().with(chosen.values()),
                                    chosen.values(),
                                    loser,
                                    winner),
                            chosen.place()));
            Optional.ofNullable(winner.offeredAs()).ifPresent(offered -> writing.noteMerge(loser.id(), offered));
            editing.delete(table, loser, PLACE);
            editing.flush();
            writing.catalog().referencesTo(table).stream()
                    .collect(Collectors.groupingBy(reference -> reference.from().id()))
                    .values()
                    .forEach(references -> repoint(writing, editing, references, loser, winner));
            return editing.finish();
        });
    }

    /** Some changes of a record, with those that make it refer to the winner wherever it would refer to the loser. */
    private static Map<Integer, @Nullable String> followed(
            Writing writing,
            Table table,
            Values values,
            Map<Integer, @Nullable String> changes,
            DataRecord loser,
            DataRecord winner) {
        Map<Integer, @Nullable String> all = new HashMap<>(changes);
        writing.catalog().referencesFrom(table).stream()
                .filter(reference ->
                        reference.to().id() == table.id() && loser.liveKey().equals(reference.keyIn(values)))
                .forEach(reference -> all.putAll(reference.pointingAt(winner.liveKey())));
        return all;
    }

    /** A record that refers to the loser twice is changed once. */
    private static void repoint(
            Writing writing, Editing editing, List<Reference> references, DataRecord loser, DataRecord winner) {
        for (Reference found : references) {
            Scans.referrers(writing.tx(), found, Set.of(loser.liveKey()), page -> {
                page.stream().filter(DataRecord::isActive).forEach(record -> {
                    Map<Integer, @Nullable String> values = new HashMap<>();
                    references.stream()
                            .filter(reference -> loser.liveKey().equals(reference.keyIn(record.values())))
                            .forEach(reference -> values.putAll(reference.pointingAt(winner.liveKey())));
                    editing.update(found.from(), record, new Draft(values, PLACE));
                });
                editing.flush();
            });
        }
    }
}
