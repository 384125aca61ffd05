package interco.files;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Fault;
import interco.base.Json;
import interco.base.Refusal;
import interco.files.plan.Choices;
import interco.files.plan.Survey;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An import that outlasts a request.
 *
 * @param size about how many bytes it has once unpacked
 * @param revision counts the changes of its choices, so that what is confirmed is what was reviewed
 * @param guided whether a person takes it through the wizard, and may go back
 * @param reviewed stands for the changes that its review showed
 * @param outdated whether it is back in review, since a confirmation would have made others
 * @param survey null until the file has been read with the present choices
 */
public record StagedImport(
        long number,
        UUID id,
        long size,
        Instant createdAt,
        String author,
        boolean guided,
        State state,
        int revision,
        int progress,
        long reviewed,
        boolean outdated,
        Choices choices,
        @Nullable Survey survey,
        @Nullable ImportReport report,
        @Nullable Problem problem) {
    public enum State {
        DRAFT,
        CHECKING,
        CHECKED,
        APPLYING,
        DONE,
        FAILED
    }

    /** The refusal that ended a step. */
    @Json.Stored
    public record Problem(
            int status,
            String detail,
            List<Fault> errors,

            @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
            List<?> doubts) {
        static Problem of(Refusal refusal) {
            return new Problem(refusal.kind().status(), refusal.detail(), refusal.faults(), refusal.doubts());
        }
    }

    public boolean isRunning() {
        return state == State.CHECKING || state == State.APPLYING;
    }

    /** Whether its choices can be changed. */
    public boolean isOpen() {
        return guided && !isRunning() && state != State.DONE;
    }
}
