package interco.sync.run;

import interco.data.table.Slots;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.FieldLink;
import interco.sync.state.Sent;
import interco.sync.state.SyncMapping;
import interco.sync.state.Theirs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what became of writes whose reply was lost. Someone may have worked on a record since, so only what is just as it was sent
 * counts as the sync's own doing. Any other difference is left to be held.
 */
final class Recovery {
    private Recovery() {}

    /** Returns the records that it was about. */
    static List<UUID> run(Sides sides, Turn turn) {
        List<Sent> all = sides.read(tx -> Sent.all(tx, sides.sync().id()));
        if (all.isEmpty()) {
            return List.of();
        }
        // A folder's lines are stored along with the baselines, so nothing of it was done.
        List<Sent> sent = sides.remote().isLive() ? all : List.of();
        Map<UUID, Theirs> found = Sends.lookUp(sides, sent);
        turn.store(tx -> {
            Baselines baselines = sides.baselines(tx);
            Map<UUID, Baseline> stored =
                    baselines.byRecords(sent.stream().map(Sent::recordId).toList());
            Map<String, Baseline> linked =
                    baselines.byTheirIds(found.values().stream().map(Theirs::id).toList());
            List<Baseline> moved = new ArrayList<>();
            for (Sent one : sent) {
                Theirs now = found.get(one.recordId());
                Baseline baseline = stored.get(one.recordId());
                if (now != null
                        && now.record().problem() == null
                        && (!linked.containsKey(now.id()) || now.id().equals(one.theirId()))) {
                    after(
                                    sides.mapping(),
                                    one,
                                    one.kind() == Sent.Kind.CREATE
                                            ? Baseline.unknown(one.recordId(), now.id(), sides.mapping().version)
                                            : baseline,
                                    now)
                            .ifPresent(moved::add);
                }
            }
            baselines.remove(sent.stream()
                    .filter(one -> one.kind() == Sent.Kind.DELETE && !found.containsKey(one.recordId()))
                    .map(Sent::recordId)
                    .toList());
            baselines.save(moved);
            Sent.note(tx, sides.sync().id(), List.of());
        });
        return all.stream().map(Sent::recordId).toList();
    }

    private static Optional<Baseline> after(SyncMapping mapping, Sent sent, @Nullable Baseline baseline, Theirs now) {
        if (baseline == null || sent.kind() == Sent.Kind.DELETE) {
            return Optional.empty();
        }
        if (sent.kind() == Sent.Kind.BLOCK) {
            return Optional.ofNullable(mapping.blocking)
                    .filter(blocking ->
                            blocking.value().equals(now.record().values().get(blocking.property())))
                    .map(blocking -> baseline.asBlocked(sent.blockedBefore()));
        }
        Map<Integer, @Nullable String> ourHalf = new Slots();
        Map<Integer, @Nullable String> theirHalf = new Slots();
        for (FieldLink link : mapping.links) {
            String ours = sent.ours().get(link.slot());
            boolean leftBlank = sent.kind() == Sent.Kind.CREATE && ours == null && !mapping.direction.reads();
            if (sent.slots().contains(link.slot()) && (leftBlank || link.keeps(link.toTheirs(ours), now.record()))) {
                ourHalf.put(link.slot(), ours);
                theirHalf.put(link.slot(), now.get(link));
            }
        }
        if (ourHalf.isEmpty() && sent.kind() == Sent.Kind.CHANGE) {
            return Optional.empty();
        }
        // A write can clear other fields, and that must not be taken for someone's edit.
        mapping.links.stream()
                .filter(link -> !sent.slots().contains(link.slot())
                        && now.get(link) == null
                        && mapping.hasChangedThere(link, baseline.theirs(), now))
                .forEach(link -> ourHalf.put(link.slot(), null));
        Baseline next = baseline.with(ourHalf, theirHalf);
        return Optional.of(new Baseline(
                next.recordId(),
                now.id(),
                next.ours(),
                next.theirs(),
                next.version(),
                next.removed(),
                next.blocked(),
                next.blockedBefore(),
                next.erased(),
                next.removal()));
    }
}
