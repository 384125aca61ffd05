package interco.base;

import java.time.Duration;
import java.time.format.DateTimeParseException;

/** Reads intervals such as PT15M. */
public final class Intervals {
    private Intervals() {}

    /** {@code bounds} completes "The interval is from". */
    public static Duration between(String field, String text, Duration shortest, Duration longest, String bounds) {
        String rule = "The interval is from %s, written as PT5M, PT1H or P1D.".formatted(bounds);
        try {
            Duration interval = Duration.parse(text);
            if (interval.compareTo(shortest) < 0 || interval.compareTo(longest) > 0) {
                throw Refusal.invalid(field, rule);
            }
            return interval;
        } catch (DateTimeParseException e) {
            throw Refusal.invalid(field, rule);
        }
    }
}
