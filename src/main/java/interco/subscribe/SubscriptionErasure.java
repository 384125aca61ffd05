package interco.subscribe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.broker.Broker;
import interco.broker.spi.Entry;
import interco.data.Erasure;
import interco.data.Records;
import interco.data.Table;
import interco.data.Writing;
import interco.db.Tx;
import interco.intake.Inbox;
import interco.intake.Mapping;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** What an erasure means to a subscription: its copy goes, and its inbox is cleared. */
public final class SubscriptionErasure {
    private static final int AT_ONCE = 10;

    private SubscriptionErasure() {}

    /** After the entries have been applied, as the withdrawals that they are. It happens whatever the processing has made of them. */
    static void follow(Writing writing, Subscription subscription, List<Entry> entries) {
        Tx tx = writing.tx();
        List<Entry> erased = entries.stream().filter(Entry::erased).toList();
        Erasure.ofInbox(tx, subscription.id(), erased.stream().map(Entry::id).toList());
        for (Mapping.TableMap map : erased.isEmpty()
                ? List.<Mapping.TableMap>of()
                : subscription.mapping().tables()) {
            Table table = writing.catalog().find(map.tableId()).orElseThrow();
            Map<UUID, Entry> ofTable = erased.stream()
                    .filter(entry -> entry.table().equals(map.source()))
                    .collect(Collectors.toMap(Entry::id, entry -> entry, (first, second) -> second));
            Records.byOrigins(tx, table, ofTable.keySet()).forEach((origin, record) -> {
                if (record.source() != null && record.source() != subscription.id() && record.isActive()) {
                    return;
                }
                if (requireNonNull(record.provenance()).deviations().beforeAdoption() != null) {
                    note(
                            tx,
                            subscription,
                            "The publisher has erased the record that %s followed. That one was this company's own, and is again: erase it here if it must go too."
                                    .formatted(table.title(record.id().toString())));
                } else {
                    Erasure.passedOn(
                            writing,
                            table,
                            record,
                            requireNonNull(ofTable.get(origin)).deletedAtOrigin(),
                            subscription.party(tx).name());
                }
            });
        }
    }

    private static void note(Tx tx, Subscription subscription, String note) {
        tx.update(
                        "update subscription set notes = array_append(array_remove(notes, :note), :note) where company_id = :company and id = :id")
                .bind("note", note)
                .bind("id", subscription.id())
                .execute();
    }

    /** Clears the next few processed messages after a position, and returns the last one's. */
    public static OptionalLong clear(
            Tx tx, Broker broker, Subscription subscription, List<Erasure> erasures, long after) {
        Set<UUID> origins = erasures.stream()
                .filter(erasure -> erasure.sourceId() == null || erasure.sourceId() == subscription.id())
                .flatMap(erasure -> erasure.origins().stream())
                .collect(toSet());
        long last = origins.isEmpty()
                ? after
                : Math.min(subscription.donePosition(), Inbox.positionAhead(tx, subscription.id(), after, AT_ONCE));
        for (long position = Math.max(after, last - AT_ONCE) + 1; position <= last; position++) {
            long at = position;
            Inbox.find(tx, subscription.id(), at)
                    .flatMap(message -> broker.withdrawing(tx, message, origins))
                    .ifPresent(body -> Inbox.rewrite(tx, subscription.id(), at, body));
        }
        return last > after ? OptionalLong.of(last) : OptionalLong.empty();
    }
}
