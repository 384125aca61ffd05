package interco.data.write;

import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.Field;
import interco.data.record.Keys;
import interco.data.table.Values;
import interco.data.log.Author;
import interco.data.record.Records;
import interco.data.record.DataRecord;
import interco.data.table.Reference;
import interco.access.Actor;
import interco.base.Expected;
import interco.base.Refusal;
import interco.db.Tx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a person or a program can do to records, each as one change set. */
public final class Edits {
    public static final int LARGEST_BATCH = 10_000;

    /** A batch is read against the table as it stands once the writer has its turn. */
    public record Batch(List<Draft> upsert, List<Draft> delete) {}

    private final Writer writer;

    public Edits(Writer writer) {
        this.writer = writer;
    }

    public Outcome batch(Author author, String tableCode, Function<Table, Batch> read) {
        return edit(author, tableCode, (editing, table, tx) -> {
            Batch batch = read.apply(table);
            editing.upsert(table, batch.upsert);
            editing.deleteByKey(table, batch.delete);
            return editing.finish();
        });
    }

    public DataRecord create(Author author, String tableCode, Function<Table, Draft> read) {
        return edit(author, tableCode, (editing, table, tx) -> {
            Draft draft = read.apply(table);
            editing.create(table, draft);
            editing.finish();
            Map<Integer, @Nullable String> key = new HashMap<>();
            table.keyFields()
                    .forEach(field -> key.put(
                            field.slot(),
                            field.read(draft.values().get(field.slot())).value()));
            Keys.respellReferences(tx, Catalog.of(tx).referencesFrom(table), List.of(key));
            return Records.byKeys(tx, table, List.of(table.keyOf(Values.EMPTY.with(key))))
                    .values()
                    .iterator()
                    .next();
        });
    }

    public DataRecord update(
            Author author, String tableCode, String id, Expected version, Function<Table, Draft> read) {
        return edit(author, tableCode, (editing, table, tx) -> {
            editing.update(table, current(tx, table, id, version), read.apply(table));
            editing.finish();
            return Records.get(tx, table, id);
        });
    }

    public Outcome delete(Author author, String tableCode, String id, Expected version) {
        return edit(author, tableCode, (editing, table, tx) -> {
            editing.delete(table, current(tx, table, id, version), Draft.Place.FIELDS);
            return editing.finish();
        });
    }

    /** Drops a pin, so that the field follows its publisher again. */
    public DataRecord unpin(Author author, String tableCode, String id, String fieldCode) {
        return edit(author, tableCode, (editing, table, tx) -> {
            DataRecord record = Records.get(tx, table, id);
            Field field = table.field(fieldCode)
                    .filter(found -> record.isActive() && record.pins().contains(found.slot()))
                    .orElseThrow(() -> Refusal.notFound("override of", fieldCode));
            editing.set(
                    table,
                    record,
                    new Draft(wayBack(tx, table, record, Set.of(field.slot())), Draft.Place.FIELDS),
                    Set.of(field.slot()));
            editing.finish();
            return Records.get(tx, table, id);
        });
    }

    /** The publisher's values for these slots. One that must first be translated or waited for is left to the recheck. */
    static Map<Integer, @Nullable String> wayBack(Tx tx, Table table, DataRecord record, Set<Integer> slots) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        for (Field field : table.fields()) {
            Field.Reading reading = field.read(record.offered(field.slot()));
            if (slots.contains(field.slot()) && reading.problem() == null) {
                values.put(field.slot(), reading.value());
            }
        }
        for (Reference reference : Catalog.of(tx).referencesFrom(table)) {
            String key = values.containsKey(reference.field().slot())
                    ? reference.keyIn(record.values().with(values))
                    : null;
            if (key != null
                    && (Records.byKeys(tx, reference.to(), List.of(key)).isEmpty()
                            || !Records.byAliases(tx, reference.to(), List.of(key))
                                    .isEmpty())) {
                values.remove(reference.field().slot());
            }
        }
        return values;
    }

    /** Unlike a delete, it can't be reverted. */
    public void erase(Actor actor, String tableCode, String id) {
        writer.run(
                actor.companyId(),
                writing -> Erasure.byHand(writing, actor, writing.catalog().get(tableCode), id));
    }

    public static String tagOf(DataRecord record) {
        return "\"" + record.version() + "\"";
    }

    private static DataRecord current(Tx tx, Table table, String id, Expected version) {
        DataRecord record = Records.get(tx, table, id);
        if (!version.allows(tagOf(record))) {
            throw new Refusal(
                    Refusal.Kind.STALE,
                    "Someone changed %s since you opened it, so nothing was saved."
                            .formatted(table.title(record.liveKey())));
        }
        return record;
    }

    private interface Edit<T> {
        T apply(Editing editing, Table table, Tx tx);
    }

    private <T> T edit(Author author, String tableCode, Edit<T> edit) {
        return writer.write(
                author.company(),
                writing -> edit.apply(
                        new Editing(writing, author, true), writing.catalog().get(tableCode), writing.tx()));
    }
}
