package interco.sync.state;

import interco.data.table.Values;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a sync last knew of one record: for each mapped field, by its slot, our value and theirs as they stood when the two last agreed.
 * Each side is compared only with its own half.
 *
 * @param version that of the mapping; see {@link Described}
 * @param removed whether the record is gone here, and that has been carried out there
 * @param blocked whether this sync has blocked it there, in the place of {@code blockedBefore}
 * @param erased whether the record was erased here, which has emptied both halves
 */
public record Baseline(
        UUID recordId,
        String theirId,
        Values ours,
        Values theirs,
        int version,
        boolean removed,
        boolean blocked,
        @Nullable String blockedBefore,
        boolean erased,
        @Nullable Removal removal) {
    /** A removal's way past the brake. */
    public enum Removal {
        /** The record seems to be gone on one side. */
        SUSPECTED,
        /** It is gone, and its removal on the other side is counted by the brake. */
        WAITING,
        CONFIRMED,
        /** It was confirmed, and is held for another reason. */
        TRIED
    }

    public static Baseline unknown(UUID recordId, String theirId, int version) {
        return new Baseline(recordId, theirId, Values.EMPTY, Values.EMPTY, version, false, false, null, false, null);
    }

    public Baseline with(Map<Integer, @Nullable String> newOurs, Map<Integer, @Nullable String> newTheirs) {
        return new Baseline(
                recordId,
                theirId,
                ours.with(newOurs),
                theirs.with(newTheirs),
                version,
                removed,
                blocked,
                blockedBefore,
                erased,
                removal);
    }

    /** As the link of two records that are both there. */
    public Baseline linking(UUID newRecordId, String newTheirId, int newVersion) {
        return new Baseline(
                newRecordId, newTheirId, ours, theirs, newVersion, false, blocked, blockedBefore, false, null);
    }

    public Baseline with(@Nullable Removal newRemoval) {
        return new Baseline(
                recordId, theirId, ours, theirs, version, removed, blocked, blockedBefore, erased, newRemoval);
    }

    public Baseline asRemoved() {
        return new Baseline(recordId, theirId, ours, theirs, version, true, blocked, blockedBefore, erased, null);
    }

    public Baseline asBlocked(@Nullable String before) {
        return new Baseline(recordId, theirId, ours, theirs, version, true, true, before, erased, null);
    }

    public Baseline asUnblocked() {
        return new Baseline(recordId, theirId, ours, theirs, version, removed, false, null, erased, removal);
    }

    public boolean mayBeRemoved() {
        return removal == Removal.CONFIRMED || removal == Removal.TRIED;
    }
}
