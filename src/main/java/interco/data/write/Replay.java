package interco.data.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.base.Fault;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.proposal.Proposal;
import interco.data.proposal.ProposedChanges;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes a proposal's changes, as edits like any other, if the values that they expect are still there. */
public final class Replay {
    private static final Draft.Place PLACE = (field, detail) -> Fault.of(detail);

    private Replay() {}

    /** Why it can no longer be applied, as far as reading tells. */
    public static Optional<String> whyOutdated(Tx tx, Proposal proposal) {
        if (proposal.tables().stream()
                .anyMatch(table -> Catalog.of(tx).find(table).isEmpty())) {
            return Optional.of("Its table has been removed.");
        }
        List<String> found = new ArrayList<>();
        eachPart(
                tx,
                proposal,
                (table, changes, records) -> changes.stream()
                        .filter(change -> found.isEmpty())
                        .forEach(change -> difference(table, change, records.get(change.id()), proposal)
                                .ifPresent(found::add)));
        return found.stream().findFirst();
    }

    /** The words name no record and no value, since a party may be told them, and they outlast an erasure. */
    private static Optional<String> difference(
            Table table, Change change, @Nullable DataRecord record, Proposal proposal) {
        boolean active = record != null && record.isActive();
        if (change.event() == Change.Event.CREATED) {
            return Optional.of("A record that it creates is there already.").filter(why -> active);
        }
        if (record == null || !active) {
            return Optional.of("A record that it changes is gone.");
        }
        Values old = change.oldValues();
        return (change.event() == Change.Event.UPDATED
                        ? change.replaced().keySet().stream()
                        : table.fields().stream().map(Field::slot))
                .filter(slot -> table.fieldAt(slot).isEmpty()
                        || (!proposal.maintained() && !old.agreesWith(record.values(), slot)))
                .findFirst()
                .map(slot -> table.fieldAt(slot)
                        .map(field -> field.label() + " has been changed since it was proposed.")
                        .orElse("A field that it changes has been removed."));
    }

    private interface Part {
        void accept(Table table, List<Change> changes, Map<UUID, DataRecord> records);
    }

    private static void eachPart(Tx tx, Proposal proposal, Part work) {
        new ProposedChanges(tx, proposal.id())
                .forEach(batch -> Parts.each(
                        tx,
                        batch.table(),
                        batch.changes().stream()
                                .filter(change -> change.event() != Change.Event.NONE)
                                .toList(),
                        part -> work.accept(
                                batch.table(),
                                part,
                                Records.byIds(
                                        tx,
                                        batch.table(),
                                        part.stream().map(Change::id).toList()))));
    }

    /** A refusal says why it is outdated. A sync that has proposed it owns the fields that it changes. */
    public static Outcome apply(Writing writing, Proposal proposal, Author author) {
        Tx tx = writing.tx();
        whyOutdated(tx, proposal).ifPresent(why -> {
            throw Refusal.conflict(why);
        });
        Map<Long, Source> owners = new HashMap<>(Source.all(tx));
        owners.remove(proposal.sourceId());
        Editing editing = new Editing(writing, author, true, owners, (table, record, draft) -> draft);
        eachPart(tx, proposal, (table, changes, records) -> {
            changes.forEach(change -> make(writing, editing, table, change, records.get(change.id())));
            editing.flush();
        });
        return editing.finish();
    }

    private static void make(
            Writing writing, Editing editing, Table table, Change change, @Nullable DataRecord record) {
        if (change.event() == Change.Event.DELETED
                || (change.event() == Change.Event.WITHDRAWN
                        && !isReferred(writing.tx(), table, requireNonNull(record)))) {
            Optional.ofNullable(change.mergedInto()).ifPresent(winner -> writing.noteMerge(change.id(), winner));
            editing.delete(table, requireNonNull(record), PLACE);
        } else if (change.event() == Change.Event.WITHDRAWN) {
            editing.withdraw(table, requireNonNull(record), PLACE);
        } else {
            Map<Integer, @Nullable String> values = new Slots();
            table.fields().stream()
                    .filter(field -> change.event() == Change.Event.CREATED
                            || change.replaced().containsKey(field.slot()))
                    .forEach(field -> values.put(field.slot(), change.values().get(field)));
            Validation.Spelled spelled = Validation.spell(table, values);
            if (!spelled.problems().isEmpty()) {
                throw Refusal.conflict("Its table has changed: %s."
                        .formatted(spelled.problems().get(0).text()));
            }
            Set<Integer> unpin = record == null
                    ? Set.of()
                    : record.pins().stream()
                            .filter(slot -> !change.overridden().containsKey(slot)
                                    && (values.containsKey(slot) || values.isEmpty()))
                            .collect(toSet());
            editing.set(table, record, new Draft(spelled.values(), PLACE), unpin);
        }
    }

    private static boolean isReferred(Tx tx, Table table, DataRecord record) {
        return !Scans.referredKeys(tx, table, Set.of(record.liveKey()), referrer -> true)
                .isEmpty();
    }
}
