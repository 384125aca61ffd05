package interco.broker.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field of an entity. Its values are texts, spelled as a field of its type spells them, or null.
 *
 * @param type one of text, integer, decimal, boolean, date, datetime and choice
 * @param ownType what its connector must remember of it
 * @param blank what the system has in the place of no value, where that is not null
 * @param caseless whether the system takes texts that differ only in case for the same
 * @param respells whether it also stores them in a case of its own
 */
public record Property(
        String name,
        String type,
        String ownType,
        @Nullable Integer maxLength,
        List<String> options,
        @Nullable String blank,
        boolean writable,
        boolean caseless,
        boolean respells) {
    /** For a system that respells whatever it takes for the same. */
    public Property(
            String name,
            String type,
            String ownType,
            @Nullable Integer maxLength,
            List<String> options,
            @Nullable String blank,
            boolean writable,
            boolean caseless) {
        this(name, type, ownType, maxLength, options, blank, writable, caseless, caseless);
    }
}
