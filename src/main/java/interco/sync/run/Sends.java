package interco.sync.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.broker.spi.RemoteRecord;
import interco.broker.spi.Write;
import interco.broker.spi.Written;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Slots;
import interco.data.table.Values;
import interco.intake.held.Hold;
import interco.intake.held.SyncedOffer;
import interco.sync.state.Baseline;
import interco.sync.state.FieldLink;
import interco.sync.state.Sent;
import interco.sync.state.SyncMapping;
import interco.sync.state.Theirs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a chunk's verdicts to the outside system, and reads from its replies how each record now stands. */
final class Sends {
    private final Sides sides;
    private final SyncMapping mapping;
    private final Turn turn;
    private final UnaryOperator<String> words;

    Sends(Sides sides, Turn turn, UnaryOperator<String> words) {
        this.sides = sides;
        this.turn = turn;
        this.words = words;
        mapping = sides.mapping();
    }

    /**
     * Returns the writes that were done, by record.
     *
     * @param resent the records whose dropped values have been sent once more already
     * @param last whether nothing may be put off
     */
    Map<UUID, Write> send(List<Verdict> unordered, Set<UUID> resent, boolean last) {
        List<Verdict> verdicts = referredFirst(unordered);
        List<Write> writes = verdicts.stream().map(this::write).toList();
        List<Sent> sent = verdicts.stream().map(this::sent).toList();
        turn.store(tx -> Sent.note(tx, sides.sync().id(), sent));
        List<Written> replies = sides.remote().write(writes);
        Map<UUID, Theirs> readBack = lookUp(
                sides,
                IntStream.range(0, sent.size())
                        .filter(i -> replies.get(i) instanceof Written.Done done
                                && done.record() == null
                                && sent.get(i).kind() != Sent.Kind.DELETE)
                        .mapToObj(sent::get)
                        .toList());
        Map<UUID, Write> done = new LinkedHashMap<>();
        for (int i = 0; i < verdicts.size(); i++) {
            Verdict verdict = verdicts.get(i);
            UUID id = sent.get(i).recordId();
            if (replies.get(i) instanceof Written.Done reply) {
                done.put(id, writes.get(i));
                done(
                        verdict,
                        sent.get(i),
                        reply.record() != null ? mapping.theirs(reply.record()) : readBack.get(id),
                        last || resent.contains(id));
                if (verdict.again) {
                    resent.add(id);
                }
            } else {
                verdict.there = Verdict.Action.NONE;
                notDone(verdict, replies.get(i), last);
            }
        }
        return done;
    }

    /** Within a table that refers to itself. Removals go first, since they free keys. */
    private List<Verdict> referredFirst(List<Verdict> verdicts) {
        List<Reference> own = sides.read(tx -> Catalog.of(tx).referencesFrom(mapping.table)).stream()
                .filter(reference -> reference.to().id() == mapping.table.id())
                .toList();
        Map<String, Verdict> byKey = new HashMap<>();
        Set<Verdict> ordered =
                new LinkedHashSet<>(verdicts.stream().filter(Verdict::removes).toList());
        verdicts.stream()
                .filter(verdict -> !own.isEmpty() && !verdict.removes())
                .forEach(verdict -> byKey.put(mapping.table.keyOf(verdict.ours), verdict));
        Set<Verdict> begun = new HashSet<>();
        Deque<Verdict> open = new ArrayDeque<>(verdicts);
        while (!open.isEmpty()) {
            Verdict verdict = open.peek();
            if (begun.add(verdict)) {
                own.stream()
                        .map(reference -> byKey.get(reference.keyIn(verdict.ours)))
                        .filter(referred -> referred != null && !begun.contains(referred))
                        .forEach(open::push);
            } else {
                ordered.add(open.pop());
            }
        }
        return List.copyOf(ordered);
    }

    private Write write(Verdict verdict) {
        Map<String, @Nullable String> values = new HashMap<>();
        if (verdict.there == Verdict.Action.CREATE) {
            values.putAll(mapping.constants);
            verdict.sends.forEach(link -> values.put(link.name(), link.toTheirs(verdict.ours.get(link.slot()))));
            return new Write.Create(values);
        }
        RemoteRecord seen = requireNonNull(verdict.at.theirs()).record();
        if (verdict.there == Verdict.Action.REMOVE && !Judge.blocks(mapping)) {
            return new Write.Delete(seen);
        }
        values.putAll(mapping.unmetConstants(seen));
        Baseline baseline = requireNonNull(verdict.baseline);
        if (verdict.there == Verdict.Action.REMOVE) {
            values.put(requireNonNull(mapping.blocking).property(), mapping.blocking.value());
        } else if (baseline.blocked()) {
            values.put(requireNonNull(mapping.blocking).property(), baseline.blockedBefore());
        }
        verdict.sends.forEach(link -> values.put(
                link.name(),
                Optional.ofNullable(link.toTheirs(verdict.ours.get(link.slot())))
                        .orElse(link.property().blank())));
        return new Write.Change(seen, values);
    }

    private Sent sent(Verdict verdict) {
        Theirs theirs = verdict.at.theirs();
        Set<Integer> slots = verdict.sends.stream().map(FieldLink::slot).collect(toSet());
        Sent.Kind kind = verdict.there == Verdict.Action.CREATE
                ? Sent.Kind.CREATE
                : verdict.there == Verdict.Action.CHANGE
                        ? Sent.Kind.CHANGE
                        : Judge.blocks(mapping) ? Sent.Kind.BLOCK : Sent.Kind.DELETE;
        Map<Integer, @Nullable String> key = new Slots();
        mapping.keyLinks.forEach(link -> key.put(
                link.slot(),
                theirs == null || slots.contains(link.slot())
                        ? verdict.ours.get(link.slot())
                        : link.toOurs(theirs.get(link))));
        return new Sent(
                requireNonNull(verdict.at.recordId()),
                kind,
                theirs == null ? null : theirs.id(),
                Values.EMPTY.with(key),
                List.copyOf(slots),
                verdict.ours.only(slots),
                kind == Sent.Kind.BLOCK
                        ? requireNonNull(theirs)
                                .record()
                                .values()
                                .get(requireNonNull(mapping.blocking).property())
                        : null);
    }

    /** Their records as they now are, by our record: by their id, or by the key that a create or a rename has given them. */
    static Map<UUID, Theirs> lookUp(Sides sides, List<Sent> sent) {
        Map<String, Theirs> byId = KeySearch.byIds(
                sides, sent.stream().map(Sent::theirId).filter(Objects::nonNull).toList());
        Map<UUID, Theirs> found = new HashMap<>();
        List<Sent> rest = new ArrayList<>();
        for (Sent one : sent) {
            Theirs theirs = one.theirId() == null ? null : byId.get(one.theirId());
            if (theirs != null) {
                found.put(one.recordId(), theirs);
            } else if (one.kind() == Sent.Kind.CREATE
                    || sides.mapping().keyLinks.stream()
                            .anyMatch(link -> one.slots().contains(link.slot()))) {
                rest.add(one);
            }
        }
        KeySearch.find(
                        sides,
                        rest.stream()
                                .map(one -> sides.mapping().theirKey(one.key()))
                                .toList())
                .forEach((i, theirs) -> found.put(rest.get(i).recordId(), theirs));
        return found;
    }

    private void notDone(Verdict verdict, Written reply, boolean last) {
        if (reply instanceof Written.NotYet notYet) {
            verdict.again = !last;
            verdict.mark = SyncedOffer.PASSING;
            verdict.hold(
                    mapping,
                    Hold.Reason.REJECTED,
                    "%s says: %s".formatted(mapping.system, words.apply(notYet.words())));
        } else if (reply instanceof Written.MissingReference missing) {
            verdict.mark = SyncedOffer.PASSING;
            verdict.hold(
                    mapping,
                    Hold.Reason.MISSING_REFERENCE,
                    "it refers to something that %s lacks. %s".formatted(mapping.system, words.apply(missing.words())));
        } else {
            verdict.hold(
                    mapping,
                    Hold.Reason.REJECTED,
                    "%s refuses it: %s".formatted(mapping.system, words.apply(((Written.Refused) reply).words())));
        }
    }

    private void done(Verdict verdict, Sent sent, @Nullable Theirs now, boolean last) {
        if (sent.kind() == Sent.Kind.DELETE) {
            verdict.baseline = null;
        } else if (now == null && sent.kind() == Sent.Kind.CREATE) {
            verdict.holdAsUnseen(mapping);
        } else if (now == null || now.record().problem() != null) {
            verdict.hold(
                    mapping,
                    Hold.Reason.REJECTED,
                    "%s took it, and then %s"
                            .formatted(
                                    mapping.system,
                                    now == null
                                            ? "did not show it"
                                            : now.record().problem()));
        } else if (sent.kind() != Sent.Kind.BLOCK) {
            settle(verdict, sent, now, last);
        } else if (requireNonNull(mapping.blocking)
                .value()
                .equalsIgnoreCase(now.record().values().get(mapping.blocking.property()))) {
            verdict.baseline = requireNonNull(verdict.baseline).asBlocked(sent.blockedBefore());
        } else {
            verdict.hold(mapping, Hold.Reason.REJECTED, mapping.system + " was told to block it, and has not");
        }
    }

    /** Their half is taken from the reply. A value that is not as it should be counts as changed here, so that it is sent again. */
    private void settle(Verdict verdict, Sent sent, Theirs now, boolean last) {
        Theirs before = verdict.at.theirs() == null
                ? null
                : FieldJudge.unblocked(mapping, verdict.baseline, verdict.at.theirs());
        Baseline baseline = (before == null
                        ? Baseline.unknown(sent.recordId(), now.id(), mapping.version)
                        : requireNonNull(verdict.baseline))
                .linking(sent.recordId(), now.id(), mapping.version)
                .asUnblocked();
        Map<Integer, @Nullable String> ourHalf = new Slots();
        Map<Integer, @Nullable String> theirHalf = new Slots();
        FieldLink dropped = null;
        for (FieldLink link : mapping.links) {
            String ours = verdict.ours.get(link.slot());
            boolean wasSent = sent.slots().contains(link.slot());
            if (!now.has(link)
                    || verdict.disputed.contains(link.slot())
                    || (!wasSent && link.sameThere(requireNonNull(before).get(link), now.get(link)))) {
                continue;
            }
            String wanted = link.toTheirs(ours);
            if (wanted == null && verdict.takesDefault.contains(link.slot()) && !link.keeps(null, now.record())) {
                // It counts as a change there, and the next pass takes it.
                verdict.again = !last;
                continue;
            }
            // What was left blank is the system's to fill.
            boolean kept = link.keeps(wanted, now.record()) || (wanted == null && (before == null || !wasSent));
            ourHalf.put(link.slot(), kept ? ours : link.toOurs(now.get(link)));
            theirHalf.put(link.slot(), now.get(link));
            dropped = kept || dropped != null ? dropped : link;
        }
        verdict.baseline = baseline.with(ourHalf, theirHalf);
        if (dropped != null) {
            verdict.again = !last;
            verdict.hold(
                    mapping,
                    Hold.Reason.REJECTED,
                    "%s does not keep %s. It should be %s, and is %s there"
                            .formatted(
                                    mapping.system,
                                    dropped.field().label(),
                                    FieldJudge.quoted(dropped.toTheirs(verdict.ours.get(dropped.slot()))),
                                    FieldJudge.quoted(now.get(dropped))));
        }
    }
}
