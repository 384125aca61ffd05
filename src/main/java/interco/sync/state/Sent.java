package interco.sync.state;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Json;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One write whose outcome is not stored yet. If its reply is lost, this tells the sync's own doing from someone else's.
 *
 * @param theirId null for a create
 * @param key our key, as the record there is to have it
 * @param ours our values in the slots that were sent
 * @param blockedBefore for a block, the value that it replaces
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Sent(
        UUID recordId,
        Kind kind,
        @Nullable String theirId,
        Values key,
        List<Integer> slots,
        Values ours,
        @Nullable String blockedBefore) {
    public enum Kind {
        CREATE,
        CHANGE,
        BLOCK,
        DELETE
    }

    public static List<Sent> all(Tx tx, long sync) {
        return tx.query("select sent from sync_sending where company_id = :company and sync_id = :sync")
                .bind("sync", sync)
                .mapTo(String.class)
                .findOne()
                .map(json -> List.of(Json.read(json, Sent[].class)))
                .orElse(List.of());
    }

    /** In the place of those that were noted before. */
    public static void note(Tx tx, long sync, List<Sent> sent) {
        tx.update("delete from sync_sending where company_id = :company and sync_id = :sync")
                .bind("sync", sync)
                .execute();
        if (!sent.isEmpty()) {
            tx.update("insert into sync_sending (company_id, sync_id, sent) values (:company, :sync, :sent)")
                    .bind("sync", sync)
                    .bind("sent", Json.write(sent))
                    .execute();
        }
    }

    /** With no more than finds the record there. */
    public Sent withoutValues() {
        return new Sent(recordId, kind, theirId, key, List.of(), Values.EMPTY, blockedBefore);
    }
}
