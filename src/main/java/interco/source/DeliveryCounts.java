package interco.source;

import interco.base.Text;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.intake.inbox.Posts;
import interco.source.format.Events;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What became of one delivery's records. */
final class DeliveryCounts {
    private final Posts.Post post;
    private final Map<UUID, Mark.Turn> turns = new HashMap<>();
    private final Set<Integer> filled = new HashSet<>();
    private boolean versioned;
    private int records;
    private int repeats;
    private int outdated;
    private int faulty;
    private int ignored;
    private int overruled;
    private @Nullable Posted firstFaulty;
    private final Set<String> keysOfEvent = new HashSet<>();
    private final Set<String> repeatedKeys = new LinkedHashSet<>();

    DeliveryCounts(Posts.Post post) {
        this.post = post;
    }

    long position() {
        return post.position();
    }

    Optional<String> id() {
        return Optional.ofNullable(post.headers().values().get(Events.ID_HEADER));
    }

    /** It is judged once for each key, since the delivery's own changes move the mark. */
    Mark.Turn turn(UUID origin, Mark mark) {
        return turns.computeIfAbsent(origin, unused -> mark.turnOf(post.position(), post.forced()));
    }

    long receivedAt() {
        return post.receivedAt().toEpochMilli();
    }

    /** Several events about one record are its history. One event that lists it twice has lost one of the two. */
    void startEvent() {
        keysOfEvent.clear();
    }

    void count(Posted row) {
        records++;
        if (row.key() != null && !row.deletes()) {
            filled.addAll(row.isWhollyInDoubt() ? Set.of() : row.values().keySet());
            versioned |= row.version() != null;
            if (!keysOfEvent.add(PlainKey.of(row.key()))) {
                repeatedKeys.add(Text.quote(Table.showKey(row.key())));
            }
        }
    }

    void countFaulty(Posted row) {
        firstFaulty = faulty++ == 0 ? row : firstFaulty;
    }

    void countIgnored() {
        ignored++;
    }

    void countOverruled() {
        overruled++;
    }

    void countRepeat() {
        repeats++;
    }

    void countOutdated() {
        outdated++;
    }

    /** The one row that is held for all whose key or version can't be read, with a whole sentence as its problem. */
    Optional<Posted> faulty() {
        String which = records == 1
                ? "Delivery %d is held".formatted(position())
                : "%s of delivery %d %s"
                        .formatted(
                                Text.count(faulty, "record"),
                                position(),
                                faulty == 1 ? "is held" : "are held. The first");
        return Optional.ofNullable(firstFaulty)
                .map(row -> row.refused("%s: %s.".formatted(which, row.problem()), row.doubts()));
    }

    Posts.Result result(Extraction extraction) {
        StringJoiner remark = new StringJoiner(" ");
        if (repeats > 0) {
            remark.add(
                    records == 0
                            ? "A repeat, and ignored."
                            : "Ignored as repeats: %s.".formatted(Text.count(repeats, "event")));
        }
        if (outdated > 0) {
            remark.add("Passed over, since the same or something newer has come: %s."
                    .formatted(Text.count(outdated, "record")));
        }
        if (ignored > 0) {
            remark.add("Passed over, as the source is set up to: %s.".formatted(Text.count(ignored, "event")));
        }
        if (overruled > 0) {
            remark.add("Left as people have changed them since: %s.".formatted(Text.count(overruled, "record")));
        }
        if (!repeatedKeys.isEmpty()) {
            remark.add("Several of its records have the same key, and the last of them counts: %s."
                    .formatted(Text.some(List.copyOf(repeatedKeys))));
        }
        List<String> unfound = filled.isEmpty() ? List.of() : extraction.unfound(filled, versioned);
        if (!unfound.isEmpty()) {
            remark.add("Nothing was found at %s.".formatted(Text.some(unfound)));
        }
        return new Posts.Result(position(), records, remark.length() == 0 ? null : remark.toString());
    }
}
