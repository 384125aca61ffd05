package interco.sync.run;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.broker.spi.EntityShape;
import interco.data.record.Source;
import interco.data.table.Slots;
import interco.data.write.Ownership;
import interco.intake.held.Decision;
import interco.intake.held.Hold;
import interco.sync.state.Baseline;
import interco.sync.state.FieldLink;
import interco.sync.state.SyncMapping;
import interco.sync.state.SyncSpec;
import interco.sync.state.Theirs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides, for a record that both sides have, which way each of its fields goes. */
final class FieldJudge {
    private final SyncMapping mapping;
    private final Map<Long, Source> otherSources;
    private final String system;
    private final boolean reads;
    private final boolean writes;
    private final boolean restores;

    FieldJudge(SyncMapping mapping, Map<Long, Source> otherSources) {
        this.mapping = mapping;
        this.otherSources = otherSources;
        system = mapping.system;
        reads = mapping.direction.reads();
        writes = mapping.direction.writes();
        restores = writes && mapping.spec.onDrift() == SyncSpec.OnDrift.RESTORE;
    }

    private Ownership ownership(Verdict verdict) {
        return Ownership.of(mapping.table, verdict.at.record(), otherSources);
    }

    void firstContact(Verdict verdict, Theirs theirs) {
        List<FieldLink> differing = mapping.links.stream()
                .filter(link -> theirs.has(link) && !link.agrees(verdict.ours.get(link.slot()), theirs.record()))
                .toList();
        Decision.Kind decision =
                verdict.decision == null && !verdict.at.isIgnored() && mapping.spec.onMatch() == SyncSpec.OnMatch.ADOPT
                        ? Decision.Kind.ADOPT
                        : verdict.decision;
        if (!differing.isEmpty()
                && (decision == null || decision == Decision.Kind.REVIEW || decision == Decision.Kind.IGNORE)) {
            verdict.hold(
                    mapping,
                    decision == Decision.Kind.IGNORE || verdict.at.isIgnored()
                            ? Hold.Reason.IGNORED
                            : Hold.Reason.MATCH,
                    "%s has a record with that key, which differs in %s".formatted(system, labels(differing)));
            return;
        }
        Halves halves = new Halves(
                Baseline.unknown(requireNonNull(verdict.at.record()).id(), theirs.id(), mapping.version),
                verdict,
                theirs);
        Ownership ownership = ownership(verdict);
        List<FieldLink> drifted = new ArrayList<>();
        for (FieldLink link : mapping.links) {
            boolean mayTake = reads && ownership.objection(link.field(), false).isEmpty();
            boolean oursStands = decision == Decision.Kind.OURS
                    || (decision == Decision.Kind.ADOPT && writes && (!mayTake || verdict.ours.isFilled(link.slot())));
            if (!differing.contains(link) || (oursStands ? !writes : !reads)) {
                halves.settle(link);
            } else if (oursStands) {
                halves.send(link);
            } else if (mayTake) {
                halves.take(link);
            } else {
                drifted.add(link);
            }
        }
        halves.finish();
        dispute(verdict, Hold.Reason.DRIFT, drifted, theirs);
    }

    void linked(Verdict verdict, Baseline stored, Theirs listed) {
        Theirs theirs = unblocked(mapping, stored, listed);
        Map<Integer, @Nullable String> outdated = new Slots();
        // A field that is mapped anew is simply yet to be sent, if they still have what was agreed, as a folder always
        // does.
        mapping.links.stream()
                .filter(link -> stored.version() < link.since())
                .forEach(link -> outdated.put(link.slot(), null));
        Map<Integer, @Nullable String> unknownThere = new Slots();
        mapping.links.stream()
                .filter(link -> outdated.containsKey(link.slot())
                        && !(mapping.hasFiles() && writes)
                        && mapping.hasChangedThere(link, stored.theirs(), theirs))
                .forEach(link -> unknownThere.put(link.slot(), null));
        Baseline baseline = stored.with(outdated, unknownThere)
                .linking(requireNonNull(verdict.at.record()).id(), theirs.id(), mapping.version);
        Halves halves = new Halves(theirs.equals(listed) ? baseline.asUnblocked() : baseline, verdict, theirs);
        Ownership ownership = ownership(verdict);
        List<FieldLink> drifted = new ArrayList<>();
        List<FieldLink> conflicting = new ArrayList<>();
        // Only the first sync that reads a record locks its fields, so another's may have been edited.
        Long reader = verdict.at.record().readBy();
        boolean locks = !writes && (reader == null || !otherSources.containsKey(reader));
        for (FieldLink link : mapping.links) {
            String ours = verdict.ours.get(link.slot());
            boolean there = mapping.hasChangedThere(link, baseline.theirs(), theirs);
            boolean here = !baseline.ours().agreesWith(verdict.ours, link.slot())
                    || (outdated.containsKey(link.slot()) && (mapping.hasFiles() || !there));
            if (!here && !there) {
                continue;
            }
            boolean mayTake = reads && ownership.objection(link.field(), false).isEmpty();
            if (!theirs.has(link)
                    || ((!there && writes)
                            ? link.sameThere(link.toTheirs(ours), theirs.get(link))
                            : link.agrees(ours, theirs.record()))) {
                halves.settle(link);
            } else if (writes && (!there || verdict.decision == Decision.Kind.OURS || (restores && !mayTake))) {
                halves.send(link);
            } else if (mayTake
                    && (!here
                            || locks
                            || (!writes && outdated.containsKey(link.slot()))
                            || verdict.decision == Decision.Kind.THEIRS)) {
                halves.take(link);
            } else if (verdict.decision == Decision.Kind.OURS || verdict.decision == Decision.Kind.THEIRS) {
                halves.settle(link);
            } else {
                (mayTake ? conflicting : drifted).add(link);
            }
        }
        halves.finish();
        boolean constantsDue = writes
                && (stored.version() < mapping.version || verdict.at.isHeldAs(Hold.Reason.REJECTED))
                && !mapping.unmetConstants(theirs.record()).isEmpty();
        if (requireNonNull(verdict.baseline).blocked() || constantsDue) {
            verdict.there = Verdict.Action.CHANGE;
        }
        dispute(verdict, Hold.Reason.CONFLICT, conflicting, theirs);
        dispute(verdict, Hold.Reason.DRIFT, drifted, theirs);
    }

    /** A record that returns is judged as if this sync had never blocked it. */
    static Theirs unblocked(SyncMapping mapping, @Nullable Baseline baseline, Theirs theirs) {
        EntityShape.Blocking blocking = mapping.blocking;
        return baseline != null
                        && baseline.blocked()
                        && blocking != null
                        && blocking.value().equals(theirs.record().values().get(blocking.property()))
                ? theirs.with(blocking.property(), baseline.blockedBefore())
                : theirs;
    }

    private void dispute(Verdict verdict, Hold.Reason reason, List<FieldLink> links, Theirs theirs) {
        if (links.isEmpty()) {
            return;
        }
        links.forEach(link -> verdict.disputed.add(link.slot()));
        FieldLink first = links.get(0);
        verdict.hold(
                mapping,
                reason,
                "%s %s changed in %s%s. %s is %s there, and %s here"
                        .formatted(
                                labels(links),
                                links.size() == 1 ? "was" : "were",
                                system,
                                reason == Hold.Reason.CONFLICT
                                        ? " and here"
                                        : ownership(verdict)
                                                .ownerOf(first.field())
                                                .filter(owner -> reads)
                                                .map(owner -> ", though it belongs to " + owner)
                                                .orElse(""),
                                links.size() == 1 ? "It" : first.field().label(),
                                quoted(first.toOurs(theirs.get(first))),
                                quoted(verdict.ours.get(first.slot()))));
    }

    static String quoted(@Nullable String value) {
        return value == null ? "empty" : Text.quote(value);
    }

    private static String labels(List<FieldLink> links) {
        return Text.some(links.stream().map(link -> link.field().label()).toList());
    }
}
