package interco.agreement.compare;

import interco.base.Json;
import interco.base.Text;
import interco.broker.AgreementCalls;
import interco.broker.Protocol;
import interco.data.table.Table;
import interco.publish.Whereabouts;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record that is not simply equal at a subscriber, and what to do about it.
 *
 * @param id by which the topic offers it
 * @param inFlight whether a change of it is on its way, so that it is no real difference
 * @param key the publisher's. It is looked up when it is needed, and empty for a record that is erased or no longer kept.
 */
public record Finding(
        UUID id,
        AgreementCalls.Standing standing,
        Protocol.@Nullable RecordStatus reason,
        boolean inFlight,
        Step step,
        List<String> key) {
    public enum Step {
        RESYNC,
        REMIND,
        WAIT
    }

    @Json.Stored
    public record All(List<Finding> items) {}

    public Finding withKey(List<String> found) {
        return new Finding(id, standing, reason, inFlight, step, found);
    }

    public String shownKey() {
        return key.isEmpty() ? "(erased, or no longer kept)" : Table.showKey(Table.key(key));
    }

    public String why() {
        if (reason != null) {
            return Whereabouts.explain(Text.word(reason));
        }
        if (standing == AgreementCalls.Standing.OVERRIDDEN || standing == AgreementCalls.Standing.HELD) {
            return standing == AgreementCalls.Standing.HELD
                    ? "It is held there."
                    : "Someone there has chosen a value of their own.";
        }
        return switch (step) {
            case WAIT -> inFlight ? "A change is on its way." : "The change comes with their next scheduled fetch.";
            case REMIND -> "Their subscription has not taken the last change.";
            case RESYNC -> "No change that is on its way explains it.";
        };
    }
}
