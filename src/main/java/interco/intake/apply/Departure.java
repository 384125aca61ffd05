package interco.intake.apply;

import static java.util.Objects.requireNonNull;

import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.table.Table;
import interco.intake.mapping.Policy;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record whose source has withdrawn it, unless another offer takes it over.
 *
 * @param cancellation given where it was deleted at its origin
 * @param released whether it becomes wholly the company's own, so that it is still published
 */
record Departure(
        Table table,
        DataRecord record,
        Policy.OnWithdraw policy,
        long at,
        Provenance.@Nullable Cancellation cancellation,
        boolean released) {
    /** An adopted record was the company's before, and is again. */
    boolean staysLocal() {
        return policy == Policy.OnWithdraw.KEEP
                || requireNonNull(record.provenance()).deviations().beforeAdoption() != null;
    }

    boolean asksForDelete() {
        return policy == Policy.OnWithdraw.DELETE && !staysLocal();
    }

    /** Where it is to be deleted it is first planned as retired, since something may turn out to refer to it. */
    Revision revision() {
        if (released && staysLocal()) {
            return Revision.keeping(table, record, DataRecord.Status.ACTIVE, null, at);
        }
        Provenance was = requireNonNull(record.provenance());
        Provenance.Deviations deviations = was.deviations();
        return Revision.keeping(
                table,
                record,
                staysLocal() ? DataRecord.Status.ACTIVE : DataRecord.Status.WITHDRAWN,
                new Provenance(
                        staysLocal() ? null : was.source(),
                        was.origin(),
                        was.path(),
                        was.named(),
                        was.alias(),
                        false,
                        new Provenance.Deviations(
                                deviations.offered(), deviations.pins(), deviations.beforeAdoption(), cancellation)),
                at);
    }

    Revision deletion() {
        Provenance was = requireNonNull(record.provenance());
        return Revision.keeping(
                table,
                record,
                DataRecord.Status.DELETED,
                new Provenance(
                        null,
                        was.origin(),
                        was.path(),
                        was.named(),
                        null,
                        false,
                        new Provenance.Deviations(Map.of(), record.pins(), null, cancellation)),
                at);
    }
}
