package interco.markup;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks the paths that set-up names. */
public final class BodyPaths {
    private static final int LONGEST = 500;

    private BodyPaths() {}

    /** What is wrong with the one of them that is given. */
    public static Optional<String> objection(
            @Nullable String xpath, @Nullable String pointer, Function<String, Optional<String>> toXPath) {
        String path = requireNonNull(xpath != null ? xpath : pointer);
        if (path.length() > LONGEST || !Text.isOneLine(path)) {
            return Optional.of("A path is one line of up to %d characters.".formatted(LONGEST));
        }
        return xpath != null
                ? toXPath.apply(xpath)
                : Optional.of("%s is not a JSON Pointer, such as /order/total.".formatted(Text.quote(path)))
                        .filter(unused -> !path.startsWith("/"));
    }
}
