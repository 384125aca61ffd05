package interco.intake.held;

import static java.util.stream.Collectors.toSet;

import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.db.Tx;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What people have done to some of a table's records since a time. That stands, whatever is replayed or released later. */
public final class LaterEdits {
    /**
     * What they have done under one key.
     *
     * @param gone whether they have deleted its record, or renamed it
     * @param slots the fields that they have set, outside the key
     */
    public record Done(boolean any, boolean gone, Set<Integer> slots) {
        /** Whether nothing is left of a delivery: it would bring a record back, or delete one that someone has worked on. */
        public boolean overrules(boolean deletes) {
            return gone || (deletes && any);
        }
    }

    private record Edit(long at, boolean gone, Set<Integer> slots) {}

    private record Batch(long number, Instant at) {}

    private final Map<String, List<Edit>> byKey = new HashMap<>();
    private final boolean anyInTable;

    /** Times are in milliseconds since 1970. A record that was deleted or renamed can't be looked up, so this reads the log. */
    public LaterEdits(Tx tx, Table table, Set<String> keys, long since) {
        List<Batch> batches = tx.query("""
                select b.number, s.at from change_set s, lateral (
                    select number from change_batch where company_id = :company and change_set = s.number and table_id = :table offset 0) b
                where s.company_id = :company and s.at >= :since and s.via not in ('subscription', 'webhook', 'feed')""")
                .bind("table", table.id())
                .bind("since", Instant.ofEpochMilli(since + 1))
                .mapTo(Batch.class)
                .list();
        anyInTable = !batches.isEmpty();
        Set<String> wanted = anyInTable ? keys.stream().map(PlainKey::of).collect(toSet()) : Set.of();
        for (Batch batch : batches) {
            ChangeLog.batch(tx, batch.number).stream()
                    .flatMap(found -> found.changes().stream())
                    .filter(change -> change.event() != Change.Event.NONE)
                    .forEach(change -> note(table, change, batch.at.toEpochMilli(), wanted));
        }
    }

    private void note(Table table, Change change, long at, Set<String> keys) {
        String key = PlainKey.of(table.keyOf(change.values()));
        String before = PlainKey.of(table.keyOf(change.oldValues()));
        if (!before.equals(key) && keys.contains(before)) {
            byKey.computeIfAbsent(before, unseen -> new ArrayList<>()).add(new Edit(at, true, Set.of()));
        }
        if (keys.contains(key)) {
            Set<Integer> slots = table.fields().stream()
                    .filter(field -> !table.isKey(field)
                            && (change.event() == Change.Event.CREATED
                                    ? change.values().isFilled(field.slot())
                                    : change.replaced().containsKey(field.slot())))
                    .map(Field::slot)
                    .collect(toSet());
            byKey.computeIfAbsent(key, unseen -> new ArrayList<>())
                    .add(new Edit(at, change.event() == Change.Event.DELETED, slots));
        }
    }

    /** Under any of the keys that a delivery may mean, however they are spelled. */
    public Done since(long time, Stream<@Nullable String> keys) {
        List<Edit> edits = keys.filter(Objects::nonNull)
                .flatMap(one -> byKey.getOrDefault(PlainKey.of(one), List.of()).stream())
                .filter(edit -> edit.at > time)
                .toList();
        return new Done(
                !edits.isEmpty(),
                edits.stream().anyMatch(Edit::gone),
                edits.stream().flatMap(edit -> edit.slots.stream()).collect(toSet()));
    }

    /** What is left of each held post that has a key. It is then as of now, so that no part of the log is read for it twice. */
    public static Map<Offer.Id, Optional<RecordOffer>> leftOf(Tx tx, Collection<Held> held) {
        Map<Offer.Id, Optional<RecordOffer>> left = new HashMap<>();
        held.stream()
                .filter(row -> row.offer() instanceof PostedOffer && row.offer().problem() == null)
                .collect(Collectors.groupingBy(row -> row.offer().tableId()))
                .forEach((table, rows) -> {
                    LaterEdits edits = new LaterEdits(
                            tx,
                            Catalog.of(tx).find(table).orElseThrow(),
                            rows.stream()
                                    .flatMap(row ->
                                            Stream.of(row.key(), row.posted().formerKey()))
                                    .filter(Objects::nonNull)
                                    .collect(toSet()),
                            rows.stream()
                                    .mapToLong(row -> row.offer().changedAt())
                                    .min()
                                    .orElseThrow());
                    for (Held row : edits.anyInTable ? rows : List.<Held>of()) {
                        PostedOffer offer = row.posted();
                        Done done = edits.since(offer.changedAt(), Stream.of(row.key(), offer.formerKey()));
                        left.put(
                                offer.id(),
                                done.overrules(offer.deletes())
                                        ? Optional.empty()
                                        : Optional.of(offer.without(
                                                done.slots, tx.now().toEpochMilli())));
                    }
                });
        return left;
    }
}
