package interco.work;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a job wants after a step. */
public record Next(@Nullable Duration delay, boolean failed) {
    public static final Next DONE = new Next(null, false);

    /** There is more to do, once others have had their turn. */
    public static final Next AGAIN = new Next(Duration.ZERO, false);

    /** The step failed for a reason that may pass. */
    public static final Next RETRY = new Next(null, true);

    /** As {@link #RETRY}, but no sooner than this. */
    public static Next retryAfter(Duration pause) {
        return new Next(pause, true);
    }

    public static Next in(Duration delay) {
        return new Next(delay, false);
    }

    /** One step of one kind of job. */
    public interface Step {
        Next run(int company, long subject);
    }
}
