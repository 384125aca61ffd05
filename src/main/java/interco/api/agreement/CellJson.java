package interco.api.agreement;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import interco.agreement.check.Cell;
import interco.agreement.check.Result;
import interco.agreement.closing.Closing;
import interco.agreement.compare.Counts;
import interco.agreement.compare.Finding;
import interco.api.ApiCall;
import interco.base.Slice;
import interco.broker.AgreementCalls;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cell of the matrix, now or in a closing. */
record CellJson(
        String party,
        String topic,
        String table,
        @Nullable Instant checkedAt,
        Result.State state,
        @Nullable String reason,
        @JsonUnwrapped Counts counts,
        long local,
        AgreementCalls.@Nullable Erp erp,
        AgreementCalls.@Nullable Onward onward,
        @Nullable Instant differsSince,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String explanation) {

    record RecordJson(
            UUID id,
            List<String> key,
            AgreementCalls.Standing standing,
            String detail,
            boolean inFlight,
            Finding.Step next,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String explanation) {}

    static CellJson of(Cell cell, Closing.@Nullable Explanation explanation) {
        Result result = cell.result();
        return new CellJson(
                cell.party(),
                cell.topic(),
                cell.table(),
                result.checkedAt(),
                result.state(),
                result.reason().isEmpty() ? null : result.reason(),
                result.counts(),
                result.local(),
                result.erp(),
                result.onward(),
                cell.differsSince(),
                explanation == null ? null : explanation.text());
    }

    static Slice<RecordJson> records(
            ApiCall call, List<Finding> findings, Function<UUID, Closing.@Nullable Explanation> explanations) {
        return call.page()
                .of(findings, finding -> finding.id().toString())
                .map(finding -> new RecordJson(
                        finding.id(),
                        finding.key(),
                        finding.standing(),
                        finding.why(),
                        finding.inFlight(),
                        finding.step(),
                        Optional.ofNullable(explanations.apply(finding.id()))
                                .map(Closing.Explanation::text)
                                .orElse(null)));
    }
}
