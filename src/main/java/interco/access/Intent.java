package interco.access;

import interco.base.Refusal;
import interco.base.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Why someone makes a change, and for when.
 *
 * @param effective null for now
 * @param granted given where a proposal is being carried out
 */
public record Intent(
        @Nullable String reason,
        @Nullable Instant effective,
        @Nullable Granted granted) {
    public static final Intent NONE = new Intent(null, null, null);

    private static final int LONGEST_REASON = 1000;
    private static final Duration FURTHEST = Duration.ofDays(3653);

    /** The approver is null for a dated change that has needed none. */
    public record Granted(
            UUID proposal, String author, @Nullable String approver) {}

    /** A time without an offset is in UTC, and a day is its start. The names are those of the caller's fields. */
    public static Intent of(String reasonField, @Nullable String reason, @Nullable String effective, Instant now) {
        return new Intent(checked(reasonField, reason), effective == null ? null : future(effective, now), null);
    }

    /** A reason or a comment. */
    public static @Nullable String checked(String field, @Nullable String words) {
        if (words != null && (words.length() > LONGEST_REASON || !Text.isStorable(words))) {
            throw Refusal.invalid(field, "A reason or a comment is a text of 1,000 characters at most.");
        }
        return words == null || words.isBlank() ? null : words.strip();
    }

    private static Instant future(String text, Instant now) {
        try {
            // An address turns the plus of an offset into a space.
            String time = text.replaceFirst("(?<=:\\d\\d(\\.\\d{1,9})?) (?=\\d\\d:\\d\\d$)", "+")
                    .replace(' ', 'T');
            Instant at = OffsetDateTime.parse(
                            !time.contains("T") ? time + "T00:00Z" : time.matches(".*T.*[Z+-].*") ? time : time + "Z")
                    .toInstant();
            if (!at.isAfter(now) || at.isAfter(now.plus(FURTHEST))) {
                throw Refusal.invalid(
                        "effective",
                        "A change can take effect within the next ten years, and %s is not."
                                .formatted(Text.quote(text)));
            }
            return at;
        } catch (DateTimeParseException e) {
            throw Refusal.invalid(
                    "effective", "%s is not a time such as 2027-01-01T00:00:00+01:00.".formatted(Text.quote(text)));
        }
    }
}
