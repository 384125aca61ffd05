package interco.webhook;

import interco.base.Text;
import interco.intake.Posts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What became of one delivery's records. */
final class Tally {
    private final Posts.Post post;
    private final Map<UUID, Mark.Turn> turns = new HashMap<>();
    private final Set<Integer> filled = new HashSet<>();
    private boolean versioned;
    private int records;
    private int repeats;
    private int outdated;
    private int faulty;
    private Extraction.@Nullable Row firstFaulty;

    Tally(Posts.Post post) {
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

    void count(Extraction.Row row) {
        records++;
        if (row.problem() != null) {
            firstFaulty = faulty++ == 0 ? row : firstFaulty;
        } else if (!row.deletes()) {
            filled.addAll(row.values().keySet());
            versioned |= row.version() != null;
        }
    }

    void countRepeat() {
        repeats++;
    }

    void countOutdated() {
        outdated++;
    }

    /** The one row that is held for all whose key or version can't be read, with a whole sentence as its problem. */
    Optional<Extraction.Row> faulty() {
        String which = records == 1
                ? "Delivery %d is held".formatted(position())
                : "%s of delivery %d %s"
                        .formatted(
                                Text.count(faulty, "record"),
                                position(),
                                faulty == 1 ? "is held" : "are held. The first");
        return Optional.ofNullable(firstFaulty)
                .map(row -> new Extraction.Row(
                        row.values(), null, row.deletes(), null, "%s: %s.".formatted(which, row.problem())));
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
        List<String> unfound = filled.isEmpty() ? List.of() : extraction.unfound(filled, versioned);
        if (!unfound.isEmpty()) {
            remark.add("Nothing was found at %s.".formatted(Text.some(unfound)));
        }
        return new Posts.Result(position(), records, remark.length() == 0 ? null : remark.toString());
    }
}
