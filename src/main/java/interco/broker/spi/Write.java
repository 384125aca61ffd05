package interco.broker.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a sync asks of a system for one record. A null value is the system's blank. */
public sealed interface Write {
    record Create(Map<String, @Nullable String> values) implements Write {}

    /** Only if the record still is as it was {@code seen}. */
    record Change(RemoteRecord seen, Map<String, @Nullable String> values) implements Write {}

    /** Only if the record still is as it was {@code seen}. */
    record Delete(RemoteRecord seen) implements Write {}
}
