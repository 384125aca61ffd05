package interco.intake.held;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import interco.doubt.Doubt;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an outside system has posted. It changes the company's own record with its key, in the fields that it has, or deletes it.
 *
 * @param problem a whole sentence
 * @param posts the deliveries that it comes from
 * @param formerKey for one that renames, the key that the record has until then
 */
public record PostedOffer(
        long source,
        long tableId,
        UUID origin,
        long changedAt,
        long named,
        Map<Integer, @Nullable String> values,
        @JsonProperty("cancelled") boolean deletes,
        @Nullable String problem,
        List<Long> posts,
        @Nullable String formerKey,
        List<Doubted> doubts)
        implements RecordOffer {
    private static final int MOST_POSTS = 1000;

    /**
     * A doubt that holds it, until the source is told what to do about such.
     *
     * @param slot the field whose value is in doubt; null where the key or the whole event is
     * @param subject the event, table or pointer that an answer must name
     * @param why completes "... is held: "
     */
    public record Doubted(
            Doubt kind, @Nullable Integer slot, @Nullable String subject, boolean repairable, String why) {}

    public PostedOffer {
        doubts = requireNonNullElse(doubts, List.of());
    }

    /** It may have only some fields, so it keeps the others of the one that it follows. */
    @Override
    public PostedOffer after(RecordOffer earlier) {
        PostedOffer held = (PostedOffer) earlier;
        String stored = held.formerKey != null ? held.formerKey : formerKey;
        if (deletes || held.deletes) {
            return with(changedAt, values, posts, deletes ? stored : formerKey, doubts);
        }
        Map<Integer, @Nullable String> merged = new HashMap<>(held.values);
        merged.putAll(values);
        List<Long> all =
                Stream.concat(held.posts.stream(), posts.stream()).distinct().toList();
        Stream<Doubted> standing =
                held.doubts.stream().filter(doubt -> doubt.slot != null && !values.containsKey(doubt.slot));
        return with(
                changedAt,
                merged,
                all.subList(Math.max(0, all.size() - MOST_POSTS), all.size()),
                stored,
                Stream.concat(standing, doubts.stream()).toList());
    }

    /** Without some of its fields, as of a later time. */
    PostedOffer without(Set<Integer> slots, long now) {
        Map<Integer, @Nullable String> rest = new HashMap<>(values);
        rest.keySet().removeAll(slots);
        return with(
                now,
                rest,
                posts,
                formerKey,
                doubts.stream()
                        .filter(doubt -> doubt.slot == null || rest.containsKey(doubt.slot))
                        .toList());
    }

    private PostedOffer with(
            long at,
            Map<Integer, @Nullable String> newValues,
            List<Long> newPosts,
            @Nullable String newFormerKey,
            List<Doubted> newDoubts) {
        return new PostedOffer(
                source, tableId, origin, at, named, newValues, deletes, problem, newPosts, newFormerKey, newDoubts);
    }
}
