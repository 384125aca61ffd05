package interco.db;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a server remembers of companies' set-up, which every change needs and hardly any changes. A transaction that writes to it gives
 * its company a new stamp, and what is remembered under another stamp is not used, so no server acts on set-up that is out of date.
 */
final class Memo {
    /** Set-up that is changed by hand in the database shows after this long. */
    private static final Duration LIFE = Duration.ofMinutes(1);

    private record Key(int company, Object name) {}

    private record Kept(UUID stamp, Object value) {}

    private final Cache<Key, Kept> kept = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(LIFE)
            .maximumSize(5000)
            .softValues()
            .build();

    @SuppressWarnings("unchecked") // A name is always used for the same type.
    <T extends @Nullable Object> T recall(int company, UUID stamp, Object name, Supplier<T> read) {
        Key key = new Key(company, name);
        Kept known = kept.getIfPresent(key);
        if (known != null && known.stamp.equals(stamp)) {
            return (T) known.value;
        }
        T value = read.get();
        if (value != null) {
            kept.put(key, new Kept(stamp, value));
        }
        return value;
    }
}
