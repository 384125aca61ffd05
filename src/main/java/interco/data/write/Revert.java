package interco.data.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import interco.access.Actor;
import interco.base.Fault;
import interco.base.Faults;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.log.ChangeSet;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Undoes a change set, as an edit like any other: it keeps to ownership and references, and is itself history. */
public final class Revert {
    /** Enough that keys which were swapped in one act are swapped back in one. */
    private static final int PART = 20_000;

    /** What was undone. In the skipped records, a field that has changed since was left alone, or the whole record if it is gone or referred to. */
    public record Result(@JsonUnwrapped Outcome outcome, long skipped, List<Skipped> skippedRecords) {}

    public record Skipped(String table, UUID id, List<String> key) {
        public static Skipped of(Table table, DataRecord record) {
            return new Skipped(table.code(), record.id(), Table.keyParts(record.liveKey()));
        }
    }

    private final Writing writing;
    private final ChangeSet set;
    private final Editing editing;
    private final Map<UUID, Change> part = new LinkedHashMap<>();
    private final Set<UUID> restOfBatch = new HashSet<>();
    private final List<Skipped> listed = new ArrayList<>();
    private long skipped;

    /** For the records that followed a rename within the change set, the version in which it left them. */
    private final Map<UUID, Long> followed = new HashMap<>();

    private final Map<Long, Map<UUID, Values>> lastChanges = new HashMap<>();

    private long firstBatch;
    private long presentBatch;

    public Revert(Writing writing, Actor actor, ChangeSet set) {
        this.writing = writing;
        this.set = set;
        editing = new Editing(
                writing,
                new Author(
                        actor.companyId(),
                        actor.caller().signature(),
                        Author.Via.REVERT,
                        "Reverts change set " + set.number(),
                        actor.caller(),
                        set.number(),
                        actor.intent()),
                true);
    }

    public Result run() {
        Activity.describe("The revert of change set " + set.number());
        List<Long> numbers = new ArrayList<>(ChangeLog.numbersOf(writing.tx(), set.number()));
        firstBatch = numbers.isEmpty() ? 0 : numbers.get(0);
        Collections.reverse(numbers);
        long table = 0;
        long bytes = 0;
        int done = 0;
        for (long number : numbers) {
            ChangeLog.Batch batch = ChangeLog.batch(writing.tx(), number).orElseThrow();
            // What only followed a rename follows it back by itself.
            List<Change> changes = batch.changes().stream()
                    .filter(change -> !change.carried() && !change.erased() && change.event() != Change.Event.NONE)
                    .toList();
            if (batch.tableId() != table
                    || part.size() >= PART
                    || changes.stream().anyMatch(change -> part.containsKey(change.id()))) {
                undo(table);
                bytes = 0;
            }
            table = batch.tableId();
            presentBatch = number;
            if (writing.catalog().find(table).filter(this::refersToItself).isPresent()) {
                batch.changes().stream()
                        .filter(Change::carried)
                        .forEach(change -> followed.putIfAbsent(change.id(), change.version()));
            }
            long stored = writing.catalog()
                    .find(table)
                    .map(found -> Parts.weightOfOne(writing.tx(), found))
                    .orElse(0L);
            changes.forEach(change -> restOfBatch.add(change.id()));
            for (Change change : changes) {
                if (bytes > 3 * Parts.WEIGHT) {
                    undo(table);
                    bytes = 0;
                }
                part.put(change.id(), change);
                restOfBatch.remove(change.id());
                bytes += Math.max(stored, change.weight());
            }
            Parts.draw(bytes);
            Activity.progress("%d%%".formatted(100L * done++ / numbers.size()));
        }
        undo(table);
        return new Result(editing.finish(), skipped, listed);
    }

    private boolean refersToItself(Table table) {
        return writing.catalog().referencesFrom(table).stream()
                .anyMatch(reference -> reference.to().id() == table.id());
    }

    private void undo(long tableId) {
        writing.catalog().find(tableId).ifPresent(table -> {
            Map<UUID, DataRecord> records = Records.byIds(writing.tx(), table, part.keySet());
            Map<String, DataRecord> holders = Records.byKeys(
                    writing.tx(),
                    table,
                    part.values().stream()
                            .filter(change -> change.event() != Change.Event.CREATED)
                            .map(change -> table.keyOf(change.oldValues()))
                            .toList());
            Set<UUID> undoable = new HashSet<>();
            for (Change change : part.values()) {
                DataRecord record = records.get(change.id());
                DataRecord holder =
                        change.event() == Change.Event.CREATED ? null : holders.get(table.keyOf(change.oldValues()));
                if (record != null
                        && isAsLeft(table, record, change)
                        && (holder == null || !holder.isActive() || part.containsKey(holder.id()))) {
                    undoable.add(change.id());
                }
            }
            keepReferred(table, records, undoable);
            for (Change change : part.values()) {
                if (undoable.contains(change.id())) {
                    undo(
                            table,
                            requireNonNull(records.get(change.id())),
                            change,
                            change.replaced().keySet());
                } else if (!undoFields(table, records.get(change.id()), change, holders)
                        && skipped++ < Faults.MOST_LISTED) {
                    listed.add(new Skipped(table.code(), change.id(), Table.keyParts(table.keyOf(change.values()))));
                }
            }
            editing.flush();
        });
        part.clear();
        lastChanges.clear();
    }

    /** Takes back each field that still has the change's value, and tells whether none is left with another. A key goes back whole. */
    private boolean undoFields(
            Table table, @Nullable DataRecord record, Change change, Map<String, DataRecord> holders) {
        if (record == null || !record.isActive() || change.event() != Change.Event.UPDATED) {
            return false;
        }
        Values old = change.oldValues();
        DataRecord holder = holders.get(table.keyOf(old));
        boolean keyGoesBack =
                record.liveKey().equals(table.keyOf(change.values())) && (holder == null || !holder.isActive());
        List<Field> changed = table.fields().stream()
                .filter(field -> change.replaced().containsKey(field.slot()))
                .toList();
        Set<Integer> slots = changed.stream()
                .filter(field ->
                        table.isKey(field) ? keyGoesBack : record.values().agreesWith(change.values(), field.slot()))
                .map(Field::slot)
                .collect(toSet());
        if (!slots.isEmpty()) {
            undo(table, record, change, slots);
        }
        return changed.stream()
                .allMatch(
                        field -> slots.contains(field.slot()) || record.values().agreesWith(old, field.slot()));
    }

    /** A record that the change set created must stay if one that stays has come to refer to it. */
    private void keepReferred(Table table, Map<UUID, DataRecord> records, Set<UUID> undoable) {
        Map<String, UUID> created = undoable.stream()
                .filter(id -> requireNonNull(part.get(id)).event() == Change.Event.CREATED)
                .collect(Collectors.toMap(id -> requireNonNull(records.get(id)).liveKey(), id -> id));
        for (int before = -1; before != undoable.size(); ) {
            before = undoable.size();
            Scans.referredKeys(
                            writing.tx(),
                            table,
                            created.keySet(),
                            referrer -> !undoable.contains(referrer.id())
                                    && !restOfBatch.contains(referrer.id())
                                    && (referrer.lastBatch() < firstBatch || referrer.lastBatch() >= presentBatch))
                    .forEach(key -> undoable.remove(created.get(key)));
        }
    }

    /** By state rather than by version, so that change sets can be undone one after another, newest first. */
    private boolean isAsLeft(Table table, DataRecord record, Change change) {
        if (change.event() == Change.Event.DELETED || change.event() == Change.Event.WITHDRAWN) {
            return !record.isActive() && (record.version() == change.version() || wentAlike(record, change));
        }
        return record.version() == followed.getOrDefault(record.id(), change.version())
                || (record.isActive()
                        && table.fields().stream()
                                .allMatch(field -> Objects.equals(
                                        record.values().get(field),
                                        change.values().get(field))));
    }

    /** Whether it has come back and gone again, with the same values: undone, and redone. */
    private boolean wentAlike(DataRecord record, Change change) {
        return lastChanges
                .computeIfAbsent(
                        record.lastBatch(),
                        number -> ChangeLog.batch(writing.tx(), number).stream()
                                .flatMap(batch -> batch.changes().stream())
                                .filter(last -> last.event() == change.event() && !last.erased())
                                .collect(Collectors.toMap(Change::id, Change::values, (earlier, later) -> later)))
                .getOrDefault(record.id(), Values.EMPTY)
                .equals(change.values());
    }

    private void undo(Table table, DataRecord record, Change change, Set<Integer> slots) {
        Draft.Place place = (field, detail) -> Fault.of(detail);
        if (change.event() == Change.Event.CREATED) {
            editing.delete(table, record, place);
            return;
        }
        if (!record.isActive() && set.via() == Author.Via.SUBSCRIPTION) {
            throw Refusal.conflict("%s was withdrawn by its publisher, and only the publisher can bring it back."
                    .formatted(table.title(table.keyOf(change.values()))));
        }
        Values old = change.oldValues();
        Map<Integer, @Nullable String> given = new HashMap<>();
        table.fields().stream()
                .filter(field -> !record.isActive() || slots.contains(field.slot()))
                .forEach(field -> given.put(field.slot(), old.get(field)));
        Validation.Spelled spelled = Validation.spell(table, given);
        if (!spelled.problems().isEmpty()) {
            throw Refusal.conflict("%s can't go back, since its table has changed: %s."
                    .formatted(
                            table.title(table.keyOf(old)),
                            spelled.problems().get(0).text()));
        }
        Map<Integer, @Nullable String> values = spelled.values();
        Set<Integer> unpin = change.pinned().stream()
                .filter(record.pins()::contains)
                .filter(slot -> slots.contains(slot) || !change.replaced().containsKey(slot))
                .collect(toSet());
        values.keySet().removeAll(unpin);
        values.putAll(Edits.wayBack(writing.tx(), table, record, unpin));
        editing.set(table, record, new Draft(values, place), unpin);
    }
}
