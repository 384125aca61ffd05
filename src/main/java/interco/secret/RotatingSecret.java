package interco.secret;

import interco.base.Json;
import interco.db.Tx;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sealed secret, and for a while the one before it, so that the other side has time to change over. */
@Json.Stored(often = true)
public record RotatingSecret(
        String present, @Nullable String old, @Nullable Instant oldUntil) {
    public static final Duration OVERLAP = Duration.ofHours(24);

    public static RotatingSecret of(Tx tx, Vault vault, String secret) {
        return new RotatingSecret(vault.seal(tx, secret), null, null);
    }

    public RotatingSecret rotatedTo(Tx tx, Vault vault, String secret) {
        return new RotatingSecret(vault.seal(tx, secret), present, tx.now().plus(OVERLAP));
    }

    public RotatingSecret withoutOld() {
        return new RotatingSecret(present, null, null);
    }

    /** The secrets that are good now, the present one first. None if the key that sealed them is lost. */
    public List<String> open(Vault vault, int company, Instant now) {
        return Stream.concat(
                        Stream.of(present),
                        oldUntil != null && now.isBefore(oldUntil) ? Stream.ofNullable(old) : Stream.empty())
                .flatMap(text -> vault.open(company, text).stream())
                .toList();
    }
}
