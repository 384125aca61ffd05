package interco.broker.spi;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A record as an outside system has it.
 *
 * @param values by property. One that is absent is not known, and is neither taken nor written.
 * @param tag its version, where the system has one
 * @param blanks the properties whose value the system has put in the place of a blank
 * @param problem why it can't be taken, as the end of a sentence
 */
public record RemoteRecord(
        Map<String, @Nullable String> values,
        @Nullable String tag,
        Set<String> blanks,
        @Nullable String problem) {
    public static RemoteRecord of(Map<String, @Nullable String> values) {
        return new RemoteRecord(values, null, Set.of(), null);
    }
}
