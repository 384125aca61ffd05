package interco.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Intent;
import interco.access.People;
import interco.access.Permission;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.log.Author;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Draft;
import interco.data.write.Writing;
import interco.db.Database;
import interco.db.Tx;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What people ask of a record's owner. */
public final class Requests {
    private final Database database;

    public Requests(Database database) {
        this.database = database;
    }

    /** The way that a request would take. Without a record it is for a new one, and the subscription need only be named where several fill the table. */
    public static Asking way(Tx tx, Table table, @Nullable DataRecord record, @Nullable String subscription) {
        List<Asking> ways = (record != null
                        ? Asking.about(tx, table, record).stream()
                        : Asking.into(tx, table).stream())
                .filter(way -> subscription == null || way.subscription().code().equals(subscription))
                .toList();
        if (ways.size() > 1) {
            throw Refusal.invalid(
                    "subscription",
                    "Several subscriptions fill %s. Say which publisher is to be asked: %s."
                            .formatted(
                                    table.name(),
                                    Text.some(ways.stream()
                                            .map(way -> way.subscription().code())
                                            .toList())));
        }
        return ways.stream()
                .findFirst()
                .orElseThrow(() -> Refusal.conflict("%s does not come by %s, so there is nobody to ask."
                        .formatted(
                                record == null ? table.name() : table.title(record.liveKey()),
                                subscription == null ? "a subscription" : "that subscription")));
    }

    public UUID create(
            Actor actor,
            String tableCode,
            @Nullable String recordId,
            @Nullable String subscription,
            @Nullable String why,
            Function<Table, Draft> read) {
        actor.require(Permission.EDIT_RECORDS);
        String reason = Intent.checked("reason", why);
        return database.in(actor.companyId(), tx -> {
            Table table = Catalog.of(tx).get(tableCode);
            People.requireEditing(tx, actor.caller(), table.id(), table.name());
            DataRecord record = recordId == null ? null : Records.get(tx, table, recordId);
            UUID id = way(tx, table, record, subscription)
                    .store(
                            record,
                            read.apply(table),
                            new Asking.Asker(
                                    actor.caller().signature(), requireNonNullElse(reason, ""), 0, null, null));
            if (reason == null) {
                throw Refusal.invalid("reason", "Say why, for whoever decides.");
            }
            return id;
        });
    }

    /** It is cancelled once the owner has heard, unless that has decided by then. */
    public void cancel(Actor actor, String id) {
        actor.require(Permission.EDIT_RECORDS);
        database.run(actor.companyId(), tx -> {
            Request request = Request.get(tx, id);
            Catalog.of(tx)
                    .find(request.tableId())
                    .ifPresent(table -> People.requireEditing(tx, actor.caller(), table.id(), table.name()));
            if (!request.isOpen()) {
                throw Refusal.conflict("This request is %s already.".formatted(Text.word(request.state())));
            }
            request.cancel(tx);
        });
    }

    /** Sends the fields that this company maintains to the record's owner, and leaves the rest of an edit. */
    public static Draft sendMaintained(
            Writing writing, Author author, Table table, DataRecord record, Draft draft, Consumer<UUID> sent) {
        record Known(Map<List<Long>, Optional<Asking>> ways) {}
        Tx tx = writing.tx();
        Asking way = tx.local(Known.class, () -> new Known(new HashMap<>()))
                .ways
                .computeIfAbsent(
                        List.of(table.id(), requireNonNull(record.source())),
                        unseen -> Asking.about(tx, table, record)
                                .filter(one -> !one.maintained().isEmpty()))
                .orElse(null);
        if (way == null) {
            return draft;
        }
        Map<Integer, @Nullable String> rest = new HashMap<>(draft.values());
        Map<Integer, @Nullable String> asked = new HashMap<>();
        Set<Integer> underWay = way.underWay(record);
        way.maintained().stream()
                .map(Field::slot)
                .filter(slot -> rest.containsKey(slot)
                        && (underWay.contains(slot)
                                || !Objects.equals(
                                        rest.get(slot), record.values().get(slot))))
                .forEach(slot -> asked.put(slot, rest.remove(slot)));
        if (!asked.isEmpty()) {
            if (author.intent().effective() != null) {
                throw Refusal.conflict(
                        "A field that you maintain for %s can't be changed for a later date.".formatted(way.owner()));
            }
            People.requireEditing(tx, requireNonNull(author.caller()), table.id(), table.name());
            writing.gate().changesMoreThanRecords();
            sent.accept(way.store(
                    record,
                    new Draft(asked, draft.place()),
                    new Asking.Asker(
                            author.name(), requireNonNullElse(author.intent().reason(), ""), 0, null, null)));
        }
        return new Draft(rest, draft.place());
    }
}
