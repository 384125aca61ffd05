package interco.source;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.source.format.Version;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What a source has been sent for one key, so that nothing older overwrites it.
 *
 * @param position the last delivery that had the key
 * @param version the newest of a change
 * @param snapshot the newest of a snapshot row
 * @param stamps which delivery last set each field, and which last deleted the record
 * @param link where the sender has ids of its own
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record Mark(
        long position,
        @Nullable String version,
        @Nullable String snapshot,
        List<Stamp> stamps,
        @Nullable Link link) {
    static final Mark NONE = new Mark(0, null, null, List.of(), null);

    /** The key, for an event that has only one of these ids. */
    record Link(String key, @Nullable UUID id, @Nullable UUID parent) {}

    /** One change. One that is {@code undone} was held and is to be read again, so it only keeps earlier deliveries out. */
    record Stamp(long position, @Nullable String version, Set<Integer> slots, boolean deletes, boolean undone) {
        private boolean isOlderThan(Stamp other) {
            int order = Version.compare(version, other.version);
            return order != 0 ? order < 0 : position < other.position;
        }

        private Stamp without(Set<Integer> others) {
            return new Stamp(
                    position,
                    version,
                    slots.stream().filter(slot -> !others.contains(slot)).collect(toSet()),
                    deletes,
                    undone);
        }
    }

    /** How a delivery stands to the key. */
    enum Turn {
        LATEST,
        REPLAYED,
        APPLIED_BEFORE
    }

    Turn turnOf(long delivery, boolean forced) {
        if (delivery > position) {
            return Turn.LATEST;
        }
        return !forced && stamps.stream().anyMatch(stamp -> stamp.position == delivery && !stamp.undone)
                ? Turn.APPLIED_BEFORE
                : Turn.REPLAYED;
    }

    /** The part of a change that nothing newer has overtaken, if any. */
    Optional<Stamp> admit(Stamp change, Turn turn) {
        if (turn != Turn.REPLAYED) {
            return Optional.of(change).filter(unused -> turn == Turn.LATEST && isCurrent(change));
        }
        Set<Integer> overtaken = new HashSet<>();
        for (Stamp stamp : stamps) {
            if (change.isOlderThan(stamp)) {
                if (change.deletes || stamp.deletes) {
                    return Optional.empty();
                }
                overtaken.addAll(stamp.slots);
            }
        }
        return Optional.of(change.without(overtaken)).filter(rest -> !rest.slots.isEmpty());
    }

    boolean isDeleted() {
        return !stamps.isEmpty() && stamps.get(stamps.size() - 1).deletes;
    }

    private boolean isCurrent(Stamp change) {
        if (change.version == null || stamps.isEmpty()) {
            return true;
        }
        Stamp last = stamps.get(stamps.size() - 1);
        if (Version.isOfSnapshot(change.version)) {
            boolean repeated = change.version.equals(snapshot) && !Version.isOfSnapshot(last.version);
            return !repeated
                    && Version.compare(change.version, snapshot) >= 0
                    && Version.compare(Version.unmarked(change.version), version) >= 0;
        }
        // A delete without a version came after the last one that had, so that one again is a late retry.
        return Version.compare(change.version, version) >= 0
                && !(last.deletes && last.version == null && change.version.equals(version));
    }

    Mark linked(@Nullable Link newLink) {
        return new Mark(position, version, snapshot, stamps, newLink);
    }

    Mark with(Stamp admitted) {
        List<Stamp> kept = new ArrayList<>();
        if (!admitted.deletes) {
            stamps.stream()
                    .map(stamp -> stamp.without(admitted.slots))
                    .filter(stamp -> stamp.deletes || !stamp.slots.isEmpty())
                    .forEach(kept::add);
        }
        kept.add(admitted);
        return new Mark(
                Math.max(position, admitted.position),
                Version.isOfSnapshot(admitted.version) ? version : newer(admitted.version, version),
                Version.isOfSnapshot(admitted.version) ? newer(admitted.version, snapshot) : snapshot,
                kept,
                link);
    }

    private static @Nullable String newer(@Nullable String given, @Nullable String known) {
        return given != null && Version.compare(given, known) >= 0 ? given : known;
    }

    /** Lets these deliveries apply again, and no earlier ones. The version stays, to keep late retries out. */
    Mark rewound(Collection<Long> deliveries) {
        return new Mark(
                position,
                version,
                snapshot,
                stamps.stream()
                        .map(stamp -> deliveries.contains(stamp.position)
                                ? new Stamp(Collections.min(deliveries), null, stamp.slots, stamp.deletes, true)
                                : stamp)
                        .toList(),
                link);
    }
}
