package interco.work;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a job wants after a step.
 *
 * @param gathering for how long new requests wait, so that they cost one step together
 */
public record Next(@Nullable Duration delay, boolean failed, Duration gathering) {
    public static final Next DONE = new Next(null, false, Duration.ZERO);

    /** There is more to do, once others have had their turn. */
    public static final Next AGAIN = new Next(Duration.ZERO, false, Duration.ZERO);

    /** The step failed for a reason that may pass. */
    public static final Next RETRY = new Next(null, true, Duration.ZERO);

    /** As {@link #RETRY}, but no sooner than this. */
    public static Next retryAfter(Duration pause) {
        return new Next(pause, true, Duration.ZERO);
    }

    public static Next in(Duration delay) {
        return new Next(delay, false, Duration.ZERO);
    }

    public static Next doneAndGather(Duration time) {
        return new Next(null, false, time);
    }

    /** One step of one kind of job. */
    public interface Step {
        Next run(int company, long subject);
    }
}
