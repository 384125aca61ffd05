package interco.broker.spi;

import org.jspecify.annotations.Nullable;

/** What became of a {@link Write}. */
public sealed interface Written {
    /** With the record as the system now has it, where its reply tells. If it doesn't, the sync reads the record back. */
    record Done(@Nullable RemoteRecord record) implements Written {}

    /** In the system's own words. */
    record Refused(String words) implements Written {}

    /** It refers to something that the system lacks. */
    record MissingReference(String words) implements Written {}

    /** It was not done, and may be once the record is read again: that has changed, or the system had trouble with it. */
    record NotYet(String words) implements Written {}
}
