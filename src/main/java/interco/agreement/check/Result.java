package interco.agreement.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.agreement.compare.Counts;
import interco.base.Json;
import interco.base.Text;
import interco.broker.AgreementCalls;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one check has found of one table at one subscriber.
 *
 * @param checkedAt null where there has been none
 * @param problem why it could not be checked
 */
@Json.Stored
public record Result(
        @Nullable Instant checkedAt,
        @Nullable String problem,
        Counts counts,
        AgreementCalls.@Nullable TableStatus status) {
    static final Result UNCHECKED = new Result(null, "It has not been checked yet.", Counts.NONE, null);

    public enum State {
        AGREES,
        DIFFERS,
        UNKNOWN
    }

    public AgreementCalls.@Nullable Erp erp() {
        return status == null ? null : status.erp();
    }

    public AgreementCalls.@Nullable Onward onward() {
        return status == null ? null : status.onward();
    }

    public long local() {
        return status == null ? 0 : status.local();
    }

    /** False only where the subscriber has said so. */
    public boolean takesTable() {
        return status == null || status.taken();
    }

    public State state() {
        AgreementCalls.Erp erp = erp();
        if (counts.realDifferences() > 0 || (erp != null && erp.differs())) {
            return State.DIFFERS;
        }
        return doubt() == null ? State.AGREES : State.UNKNOWN;
    }

    /** What keeps it from being known to agree, where nothing is known to differ. */
    private @Nullable String doubt() {
        AgreementCalls.Erp erp = erp();
        if (problem != null) {
            return problem;
        }
        if (counts.inFlight() > 0) {
            return "Changes of %s were on their way.".formatted(Text.count(counts.inFlight(), "record"));
        }
        if (erp != null && erp.checkedAt() == null) {
            return "Its ERP has never been compared.";
        }
        return erp != null && erp.stalled()
                ? "The sync into its ERP is paused or has stopped, with changes waiting."
                : null;
    }

    /** Why it does not agree, or nothing. */
    public String reason() {
        if (state() != State.DIFFERS) {
            return requireNonNullElse(doubt(), "");
        }
        AgreementCalls.Erp erp = erp();
        StringJoiner words = new StringJoiner(" ");
        if (counts.realDifferences() > 0) {
            words.add(listed(counts.missing(), counts.extra(), counts.different(), counts.held()) + ".");
        }
        if (erp != null && erp.differs()) {
            words.add("In its ERP: %s.".formatted(listed(erp.missing(), erp.extra(), erp.different(), erp.held())));
        }
        return words.toString();
    }

    private static String listed(long... counts) {
        List<String> kinds = List.of("missing", "extra", "different", "held");
        return IntStream.range(0, counts.length)
                .filter(i -> counts[i] > 0)
                .mapToObj(i -> Text.number(counts[i]) + " " + kinds.get(i))
                .collect(joining(", "));
    }
}
