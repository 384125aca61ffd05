package interco.api;

import interco.base.Slice;
import interco.data.Catalog;
import interco.data.RecordView;
import interco.data.Table;
import interco.db.Tx;
import interco.http.Parameters;
import interco.intake.Held;
import interco.intake.Hold;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A held record as the API shows it. */
record HeldJson(
        UUID id,
        String table,
        List<String> key,
        Hold.Reason reason,
        String detail,
        List<UUID> candidates,
        Map<String, @Nullable Object> values,
        Instant since) {
    static Slice<HeldJson> list(ApiCall call, Tx tx, long source) {
        return Held.list(
                        tx,
                        source,
                        Parameters.choice(call.ctx(), "reason", Hold.Reason.class)
                                .orElse(null),
                        null,
                        call.page())
                .map(held -> {
                    Table table = Catalog.of(tx).find(held.offer().tableId()).orElseThrow();
                    return new HeldJson(
                            held.id(),
                            table.code(),
                            Table.keyParts(held.key()),
                            held.reason(),
                            held.detail(),
                            held.candidates(),
                            RecordView.values(table.fields(), held.values()),
                            held.since());
                });
    }
}
