package interco.api.json;

import interco.broker.Broker;
import interco.broker.Protocol;
import interco.db.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message with its content. The path of each entry is left out: its tokens mean nothing to a reader. */
public record MessageJson(
        long number, Instant createdAt, boolean opensLoad, boolean closesLoad, List<EntryJson> entries) {
    public record EntryJson(
            String table,
            UUID id,
            Instant changedAt,
            @Nullable Map<String, @Nullable String> values) {}

    public static MessageJson of(Tx tx, Broker broker, Protocol.Message message) {
        return new MessageJson(
                message.number(),
                message.createdAt(),
                message.opensLoad(),
                message.closesLoad(),
                broker.entries(tx, message).stream()
                        .map(entry -> new EntryJson(entry.table(), entry.id(), entry.changedAt(), entry.values()))
                        .toList());
    }
}
