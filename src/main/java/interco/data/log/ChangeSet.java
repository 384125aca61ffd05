package interco.data.log;

import interco.base.Text;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One act of writing.
 *
 * @param tables the names of those that it wrote to
 */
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
        long deleted,
        @Nullable String approver,
        @Nullable String reason,
        List<String> tables) {
    public static final String REVIEW = "Review of matches";

    public ChangeSet {
        tables = List.copyOf(tables);
    }

    /** One that is about to be stored. Its tables are read from its batches. */
    public ChangeSet(
            long number,
            Instant at,
            String author,
            Author.Via via,
            @Nullable String note,
            @Nullable Long reverts,
            long created,
            long updated,
            long withdrawn,
            long deleted,
            @Nullable String approver,
            @Nullable String reason) {
        this(number, at, author, via, note, reverts, created, updated, withdrawn, deleted, approver, reason, List.of());
    }

    /** What a subscription wrote is its publisher's to take back. */
    public boolean isRevertible() {
        return via != Author.Via.SUBSCRIPTION || isReview();
    }

    /** Whether it is someone's decision on incoming records that matched the company's own. */
    public boolean isReview() {
        return via == Author.Via.SUBSCRIPTION && REVIEW.equals(note);
    }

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
