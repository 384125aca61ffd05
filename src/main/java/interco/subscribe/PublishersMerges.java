package interco.subscribe;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.broker.spi.Entry;
import interco.data.log.Author;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.write.Writing;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Follows a publisher's merges: what refers here to a loser's copy comes to refer to the winner's. */
final class PublishersMerges {
    private PublishersMerges() {}

    /** Before a message is processed, so that a loser can be deleted, and after it, which may have brought the winner. */
    static void follow(Writing writing, Subscription subscription, List<Entry> entries) {
        entries.stream()
                .filter(entry -> entry.mergedInto() != null)
                .forEach(entry -> subscription
                        .mapping()
                        .of(entry.table())
                        .flatMap(map -> writing.catalog().find(map.tableId()))
                        .ifPresent(table -> follow(
                                writing, subscription.id(), table, entry.id(), requireNonNull(entry.mergedInto()))));
    }

    private static void follow(Writing writing, long source, Table table, UUID loserOrigin, UUID winnerOrigin) {
        Map<UUID, DataRecord> copies = Records.byOrigins(writing.tx(), table, List.of(loserOrigin, winnerOrigin));
        DataRecord loser = copies.get(loserOrigin);
        DataRecord winner = copies.get(winnerOrigin);
        if (loser == null
                || loser.key() == null
                || !Objects.equals(loser.source(), source)
                || loserOrigin.equals(winnerOrigin)) {
            return;
        }
        writing.noteMerge(loser.id(), winnerOrigin);
        if (winner != null && winner.isActive() && Objects.equals(winner.source(), source)) {
            String owner = requireNonNull(Source.all(writing.tx()).get(source)).owner();
            writing.by(
                    new Author(writing.tx().company(), Text.capital(owner), Author.Via.SUBSCRIPTION, null, null, null));
            writing.repoint(table, Map.of(loser.liveKey(), winner.liveKey()));
        }
    }
}
