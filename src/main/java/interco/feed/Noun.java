package interco.feed;

import interco.source.format.Version;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One record as a document states it.
 *
 * @param values by field code, with the empty text for one that is cleared. A field that the document leaves out is not among them.
 * @param version spelled for {@link Version#compare}
 * @param problem why it can't be applied; it completes "... is held: "
 */
public record Noun(
        Map<String, String> values,
        Effect effect,
        @Nullable String entity,
        @Nullable String version,
        @Nullable String problem) {
    public enum Effect {
        UPSERT,
        DELETE,
        /** Its document only deletes a part of it. */
        NONE
    }

    public boolean deletes() {
        return effect == Effect.DELETE;
    }
}
