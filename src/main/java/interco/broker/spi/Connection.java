package interco.broker.spi;

import java.io.IOException;
import java.util.Map;

/**
 * A connector at work, on one thread, and never inside a transaction. It fails in words for an admin, which must hold no secret, and with
 * {@link Transfer.Busy} where the system asks for a pause.
 */
public sealed interface Connection extends AutoCloseable permits RecordSystem, FileFolder {
    /** Signs in, and reads as little as shows that it works. */
    void test() throws IOException;

    /** The values for a parameter of the type {@link Parameter.Type#OFFERED}, each with its label. That parameter has none yet. */
    default Map<String, String> offers(String parameter) throws IOException {
        return Map.of();
    }

    @Override
    default void close() {}
}
