package interco.source;

import interco.data.table.Table;
import interco.intake.held.PostedOffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One record of a delivery. A field that the event doesn't mention is not among its values, and is left alone.
 *
 * @param key null where it has a problem, and for a delete that names its record only by the sender's id
 * @param formerKey the key that it had before, where that was another
 */
public record Posted(
        Map<Integer, @Nullable String> values,
        @Nullable String key,
        @Nullable String formerKey,
        boolean deletes,
        @Nullable String version,
        SenderIds ids,
        List<PostedOffer.Doubted> doubts,
        @Nullable String problem) {
    /**
     * How the sender itself tells the record.
     *
     * @param pointer where its id was found
     * @param parent the id of what lists it, such as a variant's product
     * @param update whether the sender says that the row was there before
     * @param keyMadeUp for a delete: whether the key may be only what Debezium puts where the database tells nothing
     * @param idAlone for a delete: whether the id is all that it has
     */
    public record SenderIds(
            @Nullable String pointer,
            @Nullable String id,
            @Nullable String parent,
            boolean update,
            boolean keyMadeUp,
            boolean idAlone) {
        static final SenderIds NONE = new SenderIds(null, null, null, false, false, false);
    }

    static Posted unreadable(String problem) {
        return new Posted(Map.of(), null, null, false, null, SenderIds.NONE, List.of(), problem);
    }

    /** Held with the rest of its delivery's unreadable records, where no later one for its key can release it. */
    Posted refused(String why, List<PostedOffer.Doubted> answerable) {
        return new Posted(values, null, null, deletes, null, ids, answerable, why);
    }

    Posted under(Table table, String newKey, @Nullable String newFormerKey) {
        Map<Integer, @Nullable String> keyed = new HashMap<>(values);
        keyed.putAll(table.keyValues(newKey));
        return new Posted(
                keyed, newKey, newKey.equals(newFormerKey) ? null : newFormerKey, deletes, version, ids, doubts, null);
    }

    Posted doubting(PostedOffer.Doubted doubt) {
        return new Posted(
                values,
                key,
                formerKey,
                deletes,
                version,
                ids,
                Stream.concat(doubts.stream(), Stream.of(doubt)).toList(),
                problem);
    }

    /** Whether it is not even known what it does, or to which record. */
    boolean isWhollyInDoubt() {
        return doubts.stream().anyMatch(doubt -> doubt.slot() == null);
    }
}
