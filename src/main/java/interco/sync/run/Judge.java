package interco.sync.run;

import static java.util.stream.Collectors.joining;

import interco.broker.spi.EntityShape;
import interco.data.record.DataRecord;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.write.Ownership;
import interco.data.write.Validation;
import interco.intake.held.Decision;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.SyncedOffer;
import interco.sync.state.Baseline;
import interco.sync.state.SyncMapping;
import interco.sync.state.SyncSpec;
import interco.sync.state.Theirs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides a case, and writes nothing. A decision or a policy only says which side counts as changed; from there on all goes one way. */
final class Judge {
    private final SyncMapping mapping;
    private final Map<Long, Source> otherSources;
    private final String system;
    private final boolean reads;
    private final boolean writes;
    private final boolean restores;
    private final FieldJudge fields;

    Judge(SyncMapping mapping, Map<Long, Source> otherSources) {
        this.mapping = mapping;
        this.otherSources = otherSources;
        system = mapping.system;
        fields = new FieldJudge(mapping, otherSources);
        reads = mapping.direction.reads();
        writes = mapping.direction.writes();
        restores = writes && mapping.spec.onDrift() == SyncSpec.OnDrift.RESTORE;
    }

    Verdict judge(Case at) {
        Verdict verdict = new Verdict(at);
        verdict.decision = decision(at);
        Baseline baseline = at.baseline();
        Theirs theirs = at.theirs();
        boolean due = mapping.isDue(at.record());
        if (theirs != null
                && theirs.record().problem() != null
                && (due || (baseline == null ? reads : !baseline.removed()))) {
            return verdict.hold(mapping, Hold.Reason.INVALID, theirs.record().problem());
        }
        if (theirs == null) {
            onlyHere(verdict, due);
        } else if (!due
                && !(baseline != null
                        && at.record() != null
                        && at.record().isActive()
                        && mapping.returns(baseline, theirs))) {
            onlyThere(verdict, theirs);
        } else if (baseline == null) {
            fields.firstContact(verdict, theirs);
        } else {
            fields.linked(verdict, baseline, theirs);
        }
        checkTakes(verdict);
        checkSends(verdict);
        return verdict;
    }

    /** A decision is about the values that were shown, and lapses if those that it would replace have changed. */
    private Decision.@Nullable Kind decision(Case at) {
        for (Held held : at.held()) {
            SyncedOffer offer = held.synced();
            Decision.Kind kind =
                    offer.decision() == null ? null : offer.decision().kind();
            if (kind != null
                    && offer.values().equals(at.theirs() == null ? Map.of() : mapping.asOurs(at.theirs()))
                    && (kind == Decision.Kind.OURS || !reads || offer.ours().equals(shown(mapping, at.record())))) {
                return kind;
            }
        }
        return null;
    }

    static Map<Integer, @Nullable String> shown(SyncMapping mapping, @Nullable DataRecord record) {
        return record != null && mapping.isDue(record) ? mapping.mapped(record.values()) : Map.of();
    }

    private Ownership ownership(Verdict verdict) {
        return Ownership.of(mapping.table, verdict.at.record(), otherSources);
    }

    private void onlyHere(Verdict verdict, boolean due) {
        Baseline baseline = verdict.baseline;
        if (baseline != null && !baseline.removed() && due) {
            goneThere(verdict, baseline);
            return;
        }
        verdict.baseline = null;
        if (due && writes) {
            create(verdict);
        }
    }

    private void create(Verdict verdict) {
        if (verdict.at.rival() != null) {
            verdict.hold(
                    mapping,
                    Hold.Reason.REJECTED,
                    "to %s its key is that of %s, which is linked already"
                            .formatted(system, mapping.table.title(verdict.at.rival())));
        } else if (verdict.decision == null
                ? verdict.at.held().stream()
                        .anyMatch(held -> held.offer().named() == SyncedOffer.UNSEEN
                                && held.key().equals(verdict.key(mapping)))
                : verdict.decision != Decision.Kind.OURS) {
            verdict.holdAsUnseen(mapping);
        } else {
            verdict.there = Verdict.Action.CREATE;
            verdict.sends.addAll(mapping.links);
            if (reads) {
                Ownership ownership = ownership(verdict);
                mapping.links.stream()
                        .filter(link -> !verdict.ours.isFilled(link.slot())
                                && ownership.objection(link.field(), false).isEmpty())
                        .forEach(link -> verdict.takesDefault.add(link.slot()));
            }
        }
    }

    private void goneThere(Verdict verdict, Baseline baseline) {
        Decision.Kind decision = verdict.decision;
        Optional<String> owner = ownership(verdict).owner();
        boolean mayDelete = reads && owner.isEmpty();
        boolean edited = mapping.links.stream()
                .anyMatch(link ->
                        baseline.version() >= link.since() && !baseline.ours().agreesWith(verdict.ours, link.slot()));
        if (writes && (decision == Decision.Kind.OURS || (restores && !mayDelete))) {
            create(verdict);
        } else if (decision == Decision.Kind.OURS) {
            verdict.baseline = null;
        } else if (mayDelete && (decision == Decision.Kind.THEIRS || !writes || !edited)) {
            verdict.here = Verdict.Action.REMOVE;
        } else if (mayDelete) {
            verdict.hold(mapping, Hold.Reason.CONFLICT, "it was changed here, and deleted in " + system);
        } else if (decision == Decision.Kind.THEIRS || verdict.at.isIgnored()) {
            verdict.hold(
                    mapping,
                    Hold.Reason.IGNORED,
                    "it was deleted in %s, and is not created there again".formatted(system));
        } else {
            verdict.hold(
                    mapping,
                    Hold.Reason.DRIFT,
                    "it was deleted in " + system + (reads ? ", and here it belongs to " + owner.orElseThrow() : ""));
        }
    }

    private void onlyThere(Verdict verdict, Theirs theirs) {
        Baseline baseline = verdict.baseline;
        DataRecord record = verdict.at.record();
        if (baseline != null) {
            goneHere(verdict, baseline, theirs);
        } else if (reads && (record == null || !record.isActive()) && mapping.admits(theirs)) {
            takeWhole(verdict, theirs);
        }
    }

    private void takeWhole(Verdict verdict, Theirs theirs) {
        verdict.here = verdict.at.record() != null && verdict.at.record().isActive()
                ? Verdict.Action.CHANGE
                : Verdict.Action.CREATE;
        verdict.takes.putAll(mapping.asOurs(theirs));
    }

    private void goneHere(Verdict verdict, Baseline baseline, Theirs theirs) {
        EntityShape.Blocking blocking = mapping.blocking;
        boolean nothingToDo = baseline.removed()
                || !writes
                || mapping.spec.onRemove() == SyncSpec.OnRemove.LEAVE
                || (blocks(mapping)
                        && (blocking == null
                                || blocking.value()
                                        .equals(theirs.record().values().get(blocking.property()))));
        if (nothingToDo) {
            verdict.baseline = baseline.asRemoved();
            return;
        }
        boolean edited = !baseline.erased()
                && mapping.links.stream()
                        .anyMatch(link -> baseline.version() >= link.since()
                                && mapping.hasChangedThere(link, baseline.theirs(), theirs));
        DataRecord record = verdict.at.record();
        if (!edited || verdict.decision == Decision.Kind.OURS || (restores && !reads)) {
            verdict.there = Verdict.Action.REMOVE;
        } else if (verdict.decision != Decision.Kind.THEIRS) {
            verdict.hold(
                    mapping,
                    Hold.Reason.CONFLICT,
                    "it was %s here, and changed in %s"
                            .formatted(
                                    record == null || record.key() == null
                                            ? "deleted"
                                            : record.isActive() ? "filtered out" : "withdrawn",
                                    system));
        } else if (reads
                && (record == null || record.provenance() == null)
                && mapping.admits(theirs)
                && (record == null || !record.isActive())) {
            takeWhole(verdict, theirs);
        } else {
            verdict.baseline = baseline.asRemoved();
        }
    }

    /** A file can't block a record. It says that it is deleted, and its reader decides. */
    static boolean blocks(SyncMapping mapping) {
        return mapping.spec.onRemove() == SyncSpec.OnRemove.BLOCK && !mapping.hasFiles();
    }

    private void checkTakes(Verdict verdict) {
        if (verdict.here != Verdict.Action.CREATE && verdict.here != Verdict.Action.CHANGE) {
            return;
        }
        Table table = mapping.table;
        Validation.Spelled spelled = Validation.spell(
                table,
                verdict.takes,
                field -> verdict.takes.containsKey(field.slot())
                        || (verdict.here == Verdict.Action.CREATE && table.isKey(field)));
        List<Validation.Problem> problems = new ArrayList<>(spelled.problems());
        problems.addAll(Validation.check(table, verdict.ours, verdict.ours.with(spelled.values())));
        verdict.takes.putAll(spelled.values());
        if (!problems.isEmpty()) {
            verdict.here = Verdict.Action.NONE;
            verdict.hold(
                    mapping,
                    Hold.Reason.INVALID,
                    problems.stream().map(Validation.Problem::text).distinct().collect(joining("; ")));
        }
    }

    private void checkSends(Verdict verdict) {
        List<String> objections = verdict.sends.stream()
                .flatMap(link -> link.objection(link.toTheirs(verdict.ours.get(link.slot()))).stream())
                .toList();
        if (!objections.isEmpty()) {
            verdict.there = Verdict.Action.NONE;
            verdict.hold(
                    mapping,
                    Hold.Reason.REJECTED,
                    "%s would not take it: %s".formatted(system, String.join("; ", objections)));
        }
    }
}
