package interco.sync.run;

import static java.util.stream.Collectors.toSet;

import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.db.Database;
import interco.db.Tx;
import interco.intake.held.Held;
import interco.intake.held.SyncedOffer;
import interco.sync.remote.Remote;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.Sync;
import interco.sync.state.SyncMapping;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A sync's two sides, and the way to each. For a preview the sync, and even its table, need not be stored. */
public record Sides(Database database, int company, Sync sync, SyncMapping mapping, Remote remote) {
    private static final int FEW = 10;

    <T> T read(Function<Tx, T> query) {
        return database.in(company, tx -> {
            if (mapping.table.id() < 0) {
                Catalog.of(tx).put(mapping.table);
            }
            return query.apply(tx);
        });
    }

    Baselines baselines(Tx tx) {
        return new Baselines(tx, sync.id());
    }

    /** Those that have a say on a record's fields, but for this sync itself. */
    Map<Long, Source> otherSources(Tx tx) {
        Map<Long, Source> sources = new HashMap<>(Source.all(tx));
        sources.remove(sync.id());
        return sources;
    }

    /** Hands over our active and withdrawn records. */
    void eachOfOurs(Consumer<List<DataRecord>> reader) {
        int size = chunk();
        Function<UUID, List<DataRecord>> next = after -> read(tx -> Records.page(tx, mapping.table, after, size));
        for (List<DataRecord> page = next.apply(Records.FIRST_ID);
                !page.isEmpty();
                page = next.apply(page.get(page.size() - 1).id())) {
            reader.accept(page);
        }
    }

    void eachBaseline(Consumer<List<Baseline>> reader) {
        int size = chunk();
        Function<UUID, List<Baseline>> next = after -> read(tx -> baselines(tx).page(after, size));
        for (List<Baseline> page = next.apply(Records.FIRST_ID);
                !page.isEmpty();
                page = next.apply(page.get(page.size() - 1).recordId())) {
            reader.accept(page);
        }
    }

    /** What this sync holds of some of our records and some of theirs, by origin. */
    Map<UUID, Held> held(Tx tx, Collection<UUID> records, Collection<String> theirIds) {
        if (!Held.anyOf(tx, sync.id())) {
            return Map.of();
        }
        return Held.byOrigins(
                        tx,
                        mapping.table.id(),
                        Stream.concat(
                                        records.stream().map(SyncedOffer::originOf),
                                        theirIds.stream().map(SyncedOffer::originOf))
                                .collect(toSet()))
                .stream()
                .filter(held -> held.offer().source() == sync.id())
                .collect(Collectors.toMap(held -> held.offer().origin(), held -> held));
    }

    /** How many records are taken together. Each is there several times: ours, theirs and the baseline. */
    int chunk() {
        long weight = 2 * read(tx -> Parts.weightOfOne(tx, mapping.table));
        int size = (int) Math.max(1, Math.min(Baselines.PAGE, Parts.WEIGHT / weight));
        Parts.draw(size * weight);
        return size;
    }

    <T> void inChunks(List<T> all, Consumer<List<T>> reader) {
        int size = all.size() > FEW ? chunk() : FEW;
        for (int start = 0; start < all.size(); start += size) {
            reader.accept(all.subList(start, Math.min(all.size(), start + size)));
        }
    }
}
