package interco.files;

import interco.doubt.Doubt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A doubt that an import has raised, and that nobody has answered.
 *
 * @param count how often
 * @param repairable how many of those have a known repair
 * @param examples the first few that are about a row
 */
public record ImportDoubt(Doubt kind, String detail, long count, long repairable, List<Example> examples) {
    /** The stored and the incoming value side by side, and what a repair would give. */
    public record Example(
            String table,
            int row,
            @Nullable String key,
            @Nullable String field,
            @Nullable String stored,
            @Nullable String incoming,
            boolean repairable,
            @Nullable String repaired) {}
}
