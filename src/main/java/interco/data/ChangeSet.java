package interco.data;

import interco.base.Text;
import java.time.Instant;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One act of writing. */
public record ChangeSet(
        long number,
        Instant at,
        String author,
        Author.Via via,
        @Nullable String note,
        @Nullable Long reverts,
        long created,
        long updated,
        long withdrawn,
        long deleted) {
    public String summary() {
        StringJoiner parts = new StringJoiner(", ").setEmptyValue("no visible change");
        BiConsumer<Long, String> part = (count, verb) -> {
            if (count > 0) {
                parts.add(Text.number(count) + " " + verb);
            }
        };
        part.accept(created, "created");
        part.accept(updated, "changed");
        part.accept(withdrawn, "withdrawn");
        part.accept(deleted, "deleted");
        return parts.toString();
    }
}
