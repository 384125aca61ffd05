package interco.intake.mapping;

import interco.base.Json;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.List;
import java.util.Map;

/**
 * What a source's offers may do to the company's records.
 *
 * @param matchOn by table id, the slots by which an incoming record is matched with a local one
 */
@Json.Stored(often = true)
public record Policy(OnMatch onMatch, OnWithdraw onWithdraw, Map<Long, List<Integer>> matchOn) {
    public enum OnMatch {
        HOLD,
        ADOPT
    }

    public enum OnWithdraw {
        RETIRE,
        DELETE,
        KEEP;

        /** A load never deletes: a mistaken filter would cost too much. */
        public OnWithdraw atEndOfLoad() {
            return this == DELETE ? RETIRE : this;
        }
    }

    public List<Integer> matchOn(Table table) {
        return matchOn.getOrDefault(table.id(), List.of());
    }

    public static Map<Long, Policy> all(Tx tx) {
        record Stored(long sourceId, Policy policy) {}
        return tx.query("select source_id, policy from intake where company_id = :company")
                .mapTo(Stored.class)
                .collectToMap(Stored::sourceId, Stored::policy);
    }
}
