package interco.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Random ids and secrets. */
public final class Ids {
    public static final UUID LAST = new UUID(-1, -1);

    /** As PostgreSQL sorts them, and as they are spelled. {@link UUID#compareTo} takes their halves as signed. */
    public static final Comparator<UUID> ORDER =
            (one, other) -> one.getMostSignificantBits() != other.getMostSignificantBits()
                    ? Long.compareUnsigned(one.getMostSignificantBits(), other.getMostSignificantBits())
                    : Long.compareUnsigned(one.getLeastSignificantBits(), other.getLeastSignificantBits());

    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern UUID_FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** The milliseconds of the thread's last id, and in 12 bits its count within them. */
    private static final ThreadLocal<long[]> LAST_TICK = ThreadLocal.withInitial(() -> new long[1]);

    private Ids() {}

    /**
     * A version 7 UUID: random, so that a restore can't repeat one, but led by the time and a count. So a thread's ids rise, which keeps
     * indexes compact and spares the database the sorting of a batch. The count goes in random steps, lest two ids tell how many lie between them.
     */
    public static UUID next() {
        long[] last = LAST_TICK.get();
        long tick = Math.max(
                System.currentTimeMillis() << 12,
                last[0] + 1 + ThreadLocalRandom.current().nextInt(16));
        last[0] = tick;
        return new UUID(
                ((tick >>> 12) << 16) | 0x7000 | (tick & 0xfff),
                (ThreadLocalRandom.current().nextLong() >>> 2) | Long.MIN_VALUE);
    }

    public static Optional<UUID> parse(@Nullable String text) {
        return text != null && UUID_FORM.matcher(text).matches()
                ? Optional.of(UUID.fromString(text))
                : Optional.empty();
    }

    /** A number that names something, or 0, which names nothing. */
    public static long number(String text) {
        return text.matches("\\d{1,18}") ? Long.parseLong(text) : 0;
    }

    public static String secret() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** SHA-256, in hex. Enough for secrets that are random; passwords need Argon2. */
    public static String hash(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static boolean sameSecret(String one, String other) {
        return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
    }
}
