package interco.subscribe;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Refusal;
import interco.broker.Broker;
import interco.broker.Protocol;
import interco.broker.spi.Entry;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Table;
import interco.data.write.Erasure;
import interco.data.write.FormerOrigin;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.inbox.Inbox;
import interco.intake.mapping.Mapping;
import interco.party.Party;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** What an erasure means to a subscription: its copy goes, and its inbox is cleared. */
public final class SubscriptionErasure {
    private static final int AT_ONCE = 10;
    private static final String ERASED = "The publisher has erased the record that ";

    private SubscriptionErasure() {}

    /**
     * After the entries have been applied, as the withdrawals that they are. It happens whatever the processing has made of them, but
     * only to what this party has supplied.
     */
    static void follow(Writing writing, Subscription subscription, List<Entry> entries) {
        Tx tx = writing.tx();
        List<Entry> erased = entries.stream().filter(Entry::erased).toList();
        if (erased.isEmpty()) {
            return;
        }
        Erasure.ofInbox(tx, subscription.id(), erased.stream().map(Entry::id).toList());
        Party party = subscription.party(tx);
        for (Table table : writing.catalog().all()) {
            // Any other table may have been a target once.
            Optional<String> from = subscription.mapping().tables().stream()
                    .filter(map -> map.tableId() == table.id())
                    .map(Mapping.TableMap::source)
                    .findFirst();
            Map<UUID, Boolean> atOrigin = erased.stream()
                    .filter(entry -> from.map(entry.table()::equals).orElse(true))
                    .collect(Collectors.toMap(Entry::id, Entry::deletedAtOrigin, Boolean::logicalOr));
            Records.byOrigins(tx, table, atOrigin.keySet()).forEach((origin, record) -> {
                if (record.offeredAs() != null
                        ? !Objects.equals(record.source(), subscription.id())
                        : !record.supplier().equals(party.peer())) {
                    return;
                }
                if (requireNonNull(record.provenance()).deviations().beforeAdoption() != null) {
                    noteOwn(tx, subscription, table, record);
                } else {
                    Erasure.passedOn(writing, table, record, requireNonNull(atOrigin.get(origin)), party.name());
                }
            });
            for (FormerOrigin former : FormerOrigin.take(tx, table, atOrigin.keySet(), party.peer())) {
                Records.find(tx, table, former.recordId().toString()).ifPresent(record -> {
                    if (record.provenance() == null) {
                        noteOwn(tx, subscription, table, record);
                    } else {
                        Erasure.ofPast(
                                writing,
                                table,
                                record,
                                former,
                                requireNonNull(atOrigin.get(former.origin())),
                                party.name());
                    }
                });
            }
        }
    }

    /** How many of a subscription's notes are about an erased record of which this company still has a copy. */
    public static long keptCopies(Subscription subscription) {
        return subscription.notes().stream()
                .filter(note -> note.startsWith(ERASED))
                .count();
    }

    private static void noteOwn(Tx tx, Subscription subscription, Table table, DataRecord record) {
        String note = ERASED
                + "%s followed. That one is this company's own: erase it here if it must go too."
                        .formatted(table.title(record.id().toString()));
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
                    .flatMap(message -> cleared(tx, broker, message, origins))
                    .ifPresent(body -> Inbox.rewrite(tx, subscription.id(), at, body));
        }
        return last > after ? OptionalLong.of(last) : OptionalLong.empty();
    }

    /** One that can't be read may hold anything, so it loses its body. */
    private static Optional<byte[]> cleared(Tx tx, Broker broker, Protocol.Message message, Set<UUID> origins) {
        try {
            return broker.withdrawing(tx, message, origins);
        } catch (Refusal unreadable) {
            return Optional.of(new byte[0]);
        }
    }
}
