package interco.sync.state;

import static java.util.Objects.requireNonNullElse;

import interco.base.Json;
import interco.broker.spi.Property;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * How far an outside system's changes have been read. A change gets its stamp before it is committed, so one can turn up behind what was
 * seen. The cursor therefore follows the highest stamp only after a delay, which also needs no clock to agree with another.
 *
 * @param safe all up to this stamp has been read; null while everything must be listed
 * @param highest the stamp that is to become safe
 * @param seenAt when that was seen
 */
@Json.Stored
public record Cursor(@Nullable String safe, String highest, Instant seenAt) {
    public static final Duration OVERLAP = Duration.ofMinutes(10);

    /** More than any time zone, or any clock's error, comes to. */
    public static final Duration CLOCKS_DIFFER = Duration.ofDays(1);

    /** After a first listing. Nothing is known of where a number stood ten minutes before. */
    public static Cursor first(Property property, String highest, Instant started, Instant ended) {
        if (!property.type().equals("datetime")) {
            return new Cursor(null, highest, ended);
        }
        Instant stamp = OffsetDateTime.parse(highest).toInstant();
        boolean longAgo = stamp.isBefore(started.minus(CLOCKS_DIFFER));
        return new Cursor(
                longAgo
                        ? highest
                        : stamp.minus(OVERLAP)
                                .minus(Duration.between(started, ended))
                                .truncatedTo(ChronoUnit.SECONDS)
                                .toString(),
                highest,
                ended);
    }

    /** After a listing that has ended well. */
    public Cursor next(@Nullable String newHighest, Instant started, Instant ended) {
        return started.isBefore(seenAt.plus(OVERLAP))
                ? this
                : new Cursor(highest, requireNonNullElse(newHighest, highest), ended);
    }
}
