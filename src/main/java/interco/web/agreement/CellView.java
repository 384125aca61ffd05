package interco.web.agreement;

import static java.util.stream.Collectors.toSet;

import interco.agreement.check.Cell;
import interco.agreement.check.Result;
import interco.agreement.compare.Finding;
import interco.agreement.compare.TableComparison;
import interco.base.Slice;
import interco.broker.AgreementCalls;
import interco.http.Parameters;
import interco.web.Visit;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A cell with a page of its records, of one kind or of all. */
public record CellView(
        Cell cell, AgreementCalls.@Nullable Standing kind, Slice<Finding> records, Set<Finding.Step> steps) {
    static CellView of(Visit visit, Cell cell, List<Finding> findings) {
        AgreementCalls.Standing kind = Parameters.choice(visit.ctx(), "kind", AgreementCalls.Standing.class)
                .orElse(null);
        List<Finding> chosen = findings.stream()
                .filter(finding -> kind == null || finding.standing() == kind)
                .toList();
        int start = (int) Math.min(chosen.size(), visit.slice().afterOr(0));
        int end = Math.min(chosen.size(), start + Visit.PAGE_SIZE);
        return new CellView(
                cell,
                kind,
                new Slice<>(chosen.subList(start, end), end < chosen.size() ? Integer.toString(end) : null),
                findings.stream().map(Finding::step).collect(toSet()));
    }

    public static String tone(Result.State state) {
        return switch (state) {
            case AGREES -> "good";
            case DIFFERS -> "bad";
            case UNKNOWN -> "warn";
        };
    }

    public static String words(Finding.Step step) {
        return switch (step) {
            case RESYNC -> "Resync";
            case REMIND -> "Remind their stewards";
            case WAIT -> "Wait";
        };
    }

    public boolean listsAll() {
        return Stream.of(AgreementCalls.Standing.values())
                .allMatch(one -> cell.result().counts().of(one) <= TableComparison.MOST_LISTED);
    }
}
