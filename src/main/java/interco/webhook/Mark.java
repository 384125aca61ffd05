package interco.webhook;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a source has been sent for one key, so that nothing older overwrites it.
 *
 * @param position the last delivery that had the key
 * @param version the newest
 * @param stamps which delivery last set each field, and which last deleted the record
 */
record Mark(long position, @Nullable String version, List<Stamp> stamps) {
    static final Mark NONE = new Mark(0, null, List.of());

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
            return Optional.of(change)
                    .filter(unused -> turn == Turn.LATEST && Version.compare(change.version, version) >= 0);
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
                admitted.version != null && Version.compare(admitted.version, version) >= 0
                        ? admitted.version
                        : version,
                kept);
    }

    /** Lets these deliveries apply again, and no earlier ones. The version stays, to keep late retries out. */
    Mark rewound(Collection<Long> deliveries) {
        return new Mark(
                position,
                version,
                stamps.stream()
                        .map(stamp -> deliveries.contains(stamp.position)
                                ? new Stamp(Collections.min(deliveries), null, stamp.slots, stamp.deletes, true)
                                : stamp)
                        .toList());
    }
}
