package interco.agreement.check;

import interco.base.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One table of one topic at one subscriber, with its last result.
 *
 * @param differsSince the first of the checks in a row that have found a difference
 * @param lasting whether those span long enough to raise an alert
 */
@Json.Stored
public record Cell(
        String party,
        String partyName,
        String topic,
        String topicName,
        String table,
        String tableName,
        Result result,
        @Nullable Instant differsSince,
        boolean lasting,
        @Nullable Instant remindedAt) {
    /** Tells it from the others, in an address too. */
    public String path() {
        return party + "/" + topic + "/" + table;
    }

    public String title() {
        return "%s at %s".formatted(tableName, partyName);
    }

    public Result.State state() {
        return result.state();
    }
}
