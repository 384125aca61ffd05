package interco.intake.held;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What someone decided about a match, or about a difference from an outside system. It stays with the offer until it can be carried out. */
public record Decision(
        Kind kind, @Nullable UUID record, @Nullable List<String> key) {
    /** {@code REVIEW} leaves it to a person even where matches are adopted unasked. */
    public enum Kind {
        ADOPT,
        CREATE,
        IGNORE,
        REVIEW,
        /** For a sync: this company's values stand. */
        OURS,
        /** For a sync: the outside system's values stand. */
        THEIRS
    }
}
