package interco.data.write;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.proposal.Deferred;
import interco.data.record.DataRecord;
import interco.data.record.Keys;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a person or a program can do to records, each as one change set. */
public final class Edits {
    public static final int LARGEST_BATCH = 10_000;

    /** A batch is read against the table as it stands once the writer has its turn. */
    public record Batch(List<Draft> upsert, List<Draft> delete) {}

    /** Sends to a record's owner what this company maintains of it, and returns the rest of the edit. */
    public interface Maintaining {
        Draft send(Writing writing, Author author, Table table, DataRecord record, Draft draft, Consumer<UUID> sent);
    }

    private final Maintaining maintaining;
    private final Writer writer;
    private final Author.Via via;

    /** {@code via} is how history says that these edits came. */
    public Edits(Writer writer, Author.Via via, Maintaining maintaining) {
        this.maintaining = maintaining;
        this.via = via;
        this.writer = writer;
    }

    public Outcome batch(Actor actor, String tableCode, Function<Table, Batch> read) {
        actor.require(Permission.EDIT_RECORDS);
        return edit(actor, tableCode, (editing, table, tx) -> {
            Batch batch = read.apply(table);
            editing.upsert(table, batch.upsert);
            editing.deleteByKey(table, batch.delete);
            return editing.finish();
        });
    }

    public DataRecord create(Actor actor, String tableCode, Function<Table, Draft> read) {
        actor.require(Permission.EDIT_RECORDS);
        return edit(actor, tableCode, (editing, table, tx) -> {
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

    public DataRecord update(Actor actor, String tableCode, String id, Expected version, Function<Table, Draft> read) {
        actor.require(Permission.EDIT_RECORDS);
        return edit(actor, tableCode, (editing, table, tx) -> {
            editing.update(table, current(tx, table, id, version), read.apply(table));
            editing.finish();
            return Records.get(tx, table, id);
        });
    }

    public Outcome delete(Actor actor, String tableCode, String id, Expected version) {
        actor.require(Permission.EDIT_RECORDS);
        return edit(actor, tableCode, (editing, table, tx) -> {
            editing.delete(table, current(tx, table, id, version), Draft.Place.FIELDS);
            return editing.finish();
        });
    }

    /** Drops a pin, so that the field follows its publisher again. */
    public DataRecord unpin(Actor actor, String tableCode, String id, String fieldCode) {
        actor.require(Permission.EDIT_RECORDS);
        return edit(actor, tableCode, (editing, table, tx) -> {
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
        actor.require(Permission.ERASE);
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

    /** Throws {@link Deferred} where some of it has become a request, once the rest is saved. */
    private <T> T edit(Actor actor, String tableCode, Edit<T> edit) {
        Author author = Author.of(actor, via);
        List<UUID> requests = new ArrayList<>();
        T result = writer.write(
                actor.companyId(),
                writing -> edit.apply(
                        new Editing(
                                writing,
                                author,
                                true,
                                Source.all(writing.tx()),
                                (table, record, draft) ->
                                        maintaining.send(writing, author, table, record, draft, requests::add)),
                        writing.catalog().get(tableCode),
                        writing.tx()));
        if (!requests.isEmpty()) {
            throw Deferred.request(requests.get(0));
        }
        return result;
    }
}
