package interco.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Slice;
import interco.data.log.RecordView;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.http.Parameters;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.RecordOffer;
import interco.intake.held.SyncedOffer;
import interco.source.Mend;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A held record as the API shows it. */
public record HeldJson(
        UUID id,
        String table,
        List<String> key,
        Hold.Reason reason,
        String detail,
        List<UUID> candidates,
        Map<String, @Nullable Object> values,
        Instant since,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Mend> mends,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, @Nullable Object> ours) {
    public static Slice<HeldJson> list(ApiCall call, Tx tx, long source) {
        return list(call, tx, source, offer -> List.of());
    }

    static Slice<HeldJson> list(ApiCall call, Tx tx, long source, Function<RecordOffer, List<Mend>> mends) {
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
                            held.since(),
                            mends.apply(held.offer()),
                            held.offer() instanceof SyncedOffer synced
                                    ? RecordView.values(table.fields(), Values.EMPTY.with(synced.ours()))
                                    : null);
                });
    }
}
