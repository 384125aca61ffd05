package interco.data.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Keys;
import interco.data.record.Parts;
import interco.data.record.Provenance;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.PlainKey;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The edits of people and their programs, all or nothing. It may be fed in several parts: references are judged at
 * {@link #finish}, on the result.
 */
public final class Editing {
    /** Takes out of an edit of a subscribed record what goes to its publisher in the place of being saved. */
    interface Sifting {
        Draft rest(Table table, DataRecord record, Draft draft);
    }

    private final Sifting sifting;
    private final Twins twins;
    private final Tx tx;
    private final Store store;
    private final Map<Long, Source> sources;
    private final boolean mayPin;
    private final Faults invalid = new Faults();
    private final Faults conflicts = new Faults();
    private final OpenReferences openReferences;
    private final Map<KeyCheck.TableKey, Optional<DataRecord>> lookedUp = new HashMap<>();
    private final Set<KeyCheck.TableKey> given = new HashSet<>();
    private final IdentityHashMap<Revision, Draft.Place> pending = new IdentityHashMap<>();
    private final List<Revision> order = new ArrayList<>();
    private long created;
    private long updated;
    private long unchanged;
    private long deleted;

    /** With {@code mayPin}, a change of a field that may be overridden pins it; without, it is refused. */
    public Editing(Writing writing, Author author, boolean mayPin) {
        this(writing, author, mayPin, Source.all(writing.tx()), (table, record, draft) -> draft);
    }

    /** Only the sources that are given own anything. */
    Editing(Writing writing, Author author, boolean mayPin, Map<Long, Source> sources, Sifting sifting) {
        this(writing.tx(), writing.by(author), mayPin, sources, sifting);
    }

    private Editing(Tx tx, Store store, boolean mayPin, Map<Long, Source> sources, Sifting sifting) {
        this.tx = tx;
        this.store = store;
        this.sources = sources;
        this.sifting = sifting;
        this.mayPin = mayPin;
        this.openReferences = new OpenReferences(tx);
        this.twins = new Twins(tx);
    }

    /** One that stores nothing and needs no lock: it shows each part's revisions to a reader, and judges them against what is stored. */
    public static Editing trial(Tx tx, Consumer<List<Revision>> reader) {
        Store nowhere = new Store() {
            @Override
            public List<Fault> put(List<Revision> revisions) {
                reader.accept(revisions);
                return List.of();
            }

            @Override
            public @Nullable String changeSet() {
                return null;
            }
        };
        return new Editing(tx, nowhere, true, Source.all(tx), (table, record, draft) -> draft);
    }

    /** Creates or updates records by key. One with the key of a withdrawn record takes its place. */
    public void upsert(Table table, List<Draft> drafts) {
        byKey(table, drafts, "saved", (draft, found) -> set(table, found, draft));
    }

    public void create(Table table, Draft draft) {
        byKey(table, List.of(draft), "saved", (read, found) -> {
            if (found != null && found.isActive()) {
                conflicts.add(draft.place()
                        .fault(table.keyFields().get(0), table.title(found.liveKey()) + " exists already."));
            } else {
                set(table, found, read);
            }
        });
    }

    /** Changes a record; a new key is a rename. */
    public void update(Table table, DataRecord record, Draft draft) {
        if (record.isActive()) {
            update(table, List.of(record), any -> draft);
        } else {
            conflicts.add(draft.place()
                    .fault(
                            null,
                            table.title(record.liveKey())
                                    + " was withdrawn by its %s, and can't be edited."
                                            .formatted(record.provenance() == null ? "sync" : "publisher")));
        }
    }

    /** Changes some active records, which must fit in memory together. */
    public void update(Table table, List<DataRecord> records, Function<DataRecord, Draft> drafts) {
        List<Map.Entry<DataRecord, Draft>> read = records.stream()
                .flatMap(record -> read(table, drafts.apply(record), record.values(), "saved").stream()
                        .map(draft -> Map.entry(record, draft)))
                .toList();
        respellReferences(table, read.stream().map(Map.Entry::getValue).toList());
        read.forEach(edit -> {
            refuseLookAlike(table, edit.getKey(), edit.getValue());
            set(table, edit.getKey(), edit.getValue());
        });
    }

    /** A rename may mend the spelling of a record's own key, but not make a twin of another. */
    private void refuseLookAlike(Table table, DataRecord record, Draft read) {
        String key = table.keyOf(record.values().with(read.values()));
        if (!key.equals(record.key()) && !PlainKey.of(key).equals(PlainKey.of(record.liveKey()))) {
            Keys.storedSpellings(tx, table, List.of(key))
                    .values()
                    .forEach(stored -> conflicts.add(read.place()
                            .fault(table.keyFields().get(0), table.title(stored.get(0)) + " exists already.")));
        }
    }

    /** Deletes by key. A key that no record has is as the caller wants it, and counts as unchanged. */
    public void deleteByKey(Table table, List<Draft> keys) {
        byKey(table, keys, "deleted", (draft, found) -> {
            if (found == null) {
                unchanged++;
            } else {
                delete(table, found, draft.place());
            }
        });
    }

    public void delete(Table table, DataRecord record, Draft.Place place) {
        Optional<String> owner = Ownership.of(table, record, sources).owner();
        if (owner.isPresent()) {
            conflicts.add(place.fault(
                    null,
                    "%s was not deleted: it belongs to %s.".formatted(table.title(record.liveKey()), owner.get())));
        } else {
            add(
                    Revision.keeping(
                            table,
                            record,
                            DataRecord.Status.DELETED,
                            record.provenance(),
                            tx.now().toEpochMilli()),
                    place);
        }
    }

    /** For a record that a sync no longer finds, and that something refers to. */
    void withdraw(Table table, DataRecord record, Draft.Place place) {
        add(
                Revision.keeping(
                        table,
                        record,
                        DataRecord.Status.WITHDRAWN,
                        null,
                        tx.now().toEpochMilli()),
                place);
    }

    private interface Keyed {
        void accept(Draft read, @Nullable DataRecord found);
    }

    private void byKey(Table table, List<Draft> drafts, String verb, Keyed action) {
        List<Draft> read = drafts.stream()
                .flatMap(draft -> read(table, draft, null, verb).stream())
                .toList();
        respellReferences(table, read);
        Map<KeyCheck.TableKey, Draft> keyed = new LinkedHashMap<>();
        read.forEach(draft -> addKeyed(keyed, table, draft));
        Parts.each(tx, table, List.copyOf(keyed.entrySet()), part -> {
            if (order.size() + part.size() > Parts.size(tx, table, Integer.MAX_VALUE)) {
                store();
            }
            lookUp(table, part, verb, action);
        });
    }

    private void lookUp(Table table, List<Map.Entry<KeyCheck.TableKey, Draft>> part, String verb, Keyed action) {
        List<KeyCheck.TableKey> keys = part.stream().map(Map.Entry::getKey).toList();
        KeyCheck.look(tx, keys, lookedUp);
        Map<String, List<String>> spellings = Keys.storedSpellings(
                tx,
                table,
                keys.stream()
                        .filter(at -> requireNonNull(lookedUp.get(at)).isEmpty())
                        .map(KeyCheck.TableKey::key)
                        .toList());
        part.forEach(entry -> {
            KeyCheck.TableKey at = entry.getKey();
            Draft draft = entry.getValue();
            List<String> stored = spellings.getOrDefault(at.key(), List.of());
            // An edit that has both spellings tells them apart on purpose.
            if (stored.isEmpty()
                    || stored.stream().anyMatch(key -> given.contains(new KeyCheck.TableKey(table.id(), key)))) {
                action.accept(draft, requireNonNull(lookedUp.get(at)).orElse(null));
            } else if (stored.size() > 1) {
                conflicts.add(draft.place()
                        .fault(
                                table.keyFields().get(0),
                                "%s was not %s: %s."
                                        .formatted(table.title(at.key()), verb, Keys.describeTwins(at.key(), stored))));
            } else {
                KeyCheck.TableKey meant = new KeyCheck.TableKey(table.id(), stored.get(0));
                given.add(meant);
                KeyCheck.look(tx, List.of(meant), lookedUp);
                draft.values().putAll(table.keyValues(meant.key()));
                action.accept(draft, requireNonNull(lookedUp.get(meant)).orElse(null));
            }
        });
    }

    private void respellReferences(Table table, List<Draft> read) {
        Keys.respellReferences(
                tx,
                Catalog.of(tx).referencesFrom(table),
                read.stream().map(Draft::values).toList());
    }

    private void addKeyed(Map<KeyCheck.TableKey, Draft> keyed, Table table, Draft draft) {
        KeyCheck.TableKey at = new KeyCheck.TableKey(table.id(), table.keyOf(Values.EMPTY.with(draft.values())));
        if (given.add(at)) {
            keyed.put(at, draft);
        } else {
            invalid.add(
                    draft.place().fault(table.keyFields().get(0), table.title(at.key()) + " is given more than once."));
        }
    }

    /** The draft with its values in their stored spelling, if every field takes its own. Without a record, it must have a key. */
    private Optional<Draft> read(Table table, Draft draft, @Nullable Values present, String verb) {
        Validation.Spelled spelled = Validation.spell(
                table,
                draft.values(),
                field -> draft.values().containsKey(field.slot()) || (present == null && table.isKey(field)));
        for (Validation.Problem problem : spelled.problems()) {
            String title =
                    title(table, requireNonNullElse(present, Values.EMPTY).with(draft.values()));
            invalid.add(
                    draft.place().fault(problem.field(), "%s was not %s: %s.".formatted(title, verb, problem.text())));
        }
        return spelled.problems().isEmpty()
                ? Optional.of(new Draft(spelled.values(), draft.place()))
                : Optional.empty();
    }

    private static String title(Table table, Values values) {
        return table.isSoundKey(values) ? table.title(table.keyOf(values)) : table.name();
    }

    /** Gives checked values to an active record, or makes a new one, in the place of a withdrawn or deleted one if given. */
    void set(Table table, @Nullable DataRecord record, Draft draft) {
        set(table, record, draft, Set.of());
    }

    void set(Table table, @Nullable DataRecord record, Draft draft, Set<Integer> unpin) {
        DataRecord present = record != null && record.isActive() ? record : null;
        Values before = present == null ? Values.EMPTY : present.values();
        Values values = before.with(
                (present == null || present.source() == null ? draft : sifting.rest(table, present, draft)).values());
        Map<Integer, @Nullable String> changed = values.differingFrom(before);
        if (present != null && changed.isEmpty() && unpin.isEmpty()) {
            unchanged++;
            return;
        }
        Supplier<String> refusal = () -> title(table, present == null ? values : before) + " was not saved: ";
        Validation.check(table, before, values)
                .forEach(problem ->
                        invalid.add(draft.place().fault(problem.field(), refusal.get() + problem.text() + ".")));
        Ownership ownership = Ownership.of(table, present, sources);
        for (Field field : ownership.owner().isEmpty() ? List.<Field>of() : table.fields()) {
            if (changed.containsKey(field.slot()) && !unpin.contains(field.slot())) {
                ownership
                        .objection(field, mayPin)
                        .ifPresent(why -> conflicts.add(
                                draft.place().fault(field, "%s%s %s.".formatted(refusal.get(), field.label(), why))));
            }
        }
        Provenance provenance = ownership.afterEdit(changed.keySet(), unpin);
        add(
                Revision.of(
                        table,
                        record,
                        DataRecord.Status.ACTIVE,
                        values,
                        provenance,
                        tx.now().toEpochMilli(),
                        changed.keySet()),
                draft.place());
    }

    private void add(Revision revision, Draft.Place place) {
        pending.put(revision, place);
        order.add(revision);
        if (!revision.isActive()) {
            deleted++;
        } else if (revision.wasActive()) {
            updated++;
        } else {
            created++;
        }
    }

    /** Stores what has been given so far, which frees its memory. After a fault it only goes on checking. */
    public void flush() {
        store();
        given.clear();
    }

    private void store() {
        if (invalid.isEmpty()) {
            KeyCheck check = new KeyCheck(tx, order, lookedUp, at -> false);
            for (KeyCheck.Clash clash : check.dropClashes()) {
                Table table = clash.revision().table();
                conflicts.add(placeOf(clash.revision())
                        .fault(
                                table.keyFields().get(0),
                                table.title(requireNonNull(clash.revision().key())) + " exists already."));
            }
            if (conflicts.isEmpty()) {
                check.dangling().forEach(dangling -> openReferences.expect(dangling, placeOf(dangling.revision())));
                order.stream()
                        .filter(Revision::leavesKey)
                        .forEach(revision -> openReferences.vacate(revision, placeOf(revision)));
                twins.note(order, this::placeOf);
                store.put(check.remaining(tx.now().toEpochMilli())).forEach(conflicts::add);
            }
        }
        order.clear();
        pending.clear();
        lookedUp.clear();
    }

    private Draft.Place placeOf(Revision revision) {
        return requireNonNull(pending.get(revision));
    }

    /** Throws the refusal that names everything wrong, if anything is. */
    public Outcome finish() {
        flush();
        if (invalid.isEmpty() && conflicts.isEmpty()) {
            openReferences.check(invalid, conflicts);
            twins.check(invalid, store instanceof Writing);
        }
        invalid.refuseIfAny();
        conflicts.refuseIfAny(Refusal.Kind.CONFLICT);
        return new Outcome(store.changeSet(), created, updated, unchanged, deleted);
    }
}
