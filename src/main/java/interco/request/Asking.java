package interco.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.access.Companies;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Draft;
import interco.data.write.Validation;
import interco.db.Tx;
import interco.intake.mapping.Mapping;
import interco.subscribe.Subscription;
import interco.work.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Words a wish about one of this company's subscribed tables as its publisher would, and stores it to be sent. */
public record Asking(Tx tx, Subscription subscription, Mapping.TableMap map, Table table) {
    private static final int MOST_OPEN = 10_000;

    /** Whose wish it is. A subscriber's that is passed on has its party and its id. */
    record Asker(
            String author,
            String reason,
            int hops,
            @Nullable Long party,
            @Nullable UUID id) {}

    /** One for each subscription that fills a table. */
    public static List<Asking> into(Tx tx, Table table) {
        return Subscription.all(tx).stream()
                .flatMap(subscription -> subscription.mapping().tables().stream()
                        .filter(map -> map.tableId() == table.id())
                        .map(map -> new Asking(tx, subscription, map, table)))
                .toList();
    }

    public static Optional<Asking> about(Tx tx, Table table, DataRecord record) {
        return record.isActive() && record.source() != null
                ? into(tx, table).stream()
                        .filter(asking -> asking.subscription.id() == record.source())
                        .findFirst()
                : Optional.empty();
    }

    /** Those that come from the publisher's. On a record that exists, a free one is the company's own. */
    public List<Field> fields(boolean exists) {
        return table.fields().stream()
                .filter(field -> rule(field)
                        .filter(rule ->
                                rule.source() != null && !(exists && rule.localEdits() == Source.LocalEdits.FREE))
                        .isPresent())
                .toList();
    }

    /** Those for which the publisher has named this company. */
    public List<Field> maintained() {
        String token = subscription.shape().governed().isEmpty()
                ? ""
                : Companies.current(tx).token();
        return fields(true).stream()
                .filter(field -> subscription
                        .shape()
                        .isMaintainedBy(
                                token, map.source(), rule(field).orElseThrow().source()))
                .toList();
    }

    /** The maintained slots with a change that has yet to come back, so that the stored value is no longer the last word. */
    Set<Integer> underWay(DataRecord record) {
        List<Field> maintained = maintained();
        Set<String> asked = maintained.isEmpty()
                ? Set.of()
                : Request.openFor(tx, record.id()).stream()
                        .flatMap(request -> request.ask().values().keySet().stream())
                        .collect(toSet());
        return maintained.stream()
                .filter(field -> asked.contains(rule(field).orElseThrow().source()))
                .map(Field::slot)
                .collect(toSet());
    }

    public String owner() {
        return subscription.party(tx).name();
    }

    private Optional<Mapping.FieldMap> rule(Field field) {
        return map.fields().stream().filter(rule -> rule.slot() == field.slot()).findFirst();
    }

    /** The record is null for a new one. */
    UUID store(@Nullable DataRecord record, Draft draft, Asker asker) {
        Values before = record == null ? Values.EMPTY : record.values();
        Values after = checked(record, draft);
        Map<String, String> theirs = new TreeMap<>();
        List<Request.Difference> shown = new ArrayList<>();
        Faults faults = new Faults();
        Set<Integer> underWay = record == null ? Set.of() : underWay(record);
        Set<Field> askable = Set.copyOf(fields(record != null));
        for (Field field : table.fields()) {
            String value = after.get(field);
            boolean pinned = record != null && record.pins().contains(field.slot());
            if (!draft.values().containsKey(field.slot())
                    || (!underWay.contains(field.slot())
                            && Objects.equals(
                                    value,
                                    pinned ? requireNonNull(record).offered(field.slot()) : before.get(field)))) {
                continue;
            }
            List<String> readings = askable.contains(field) ? theirs(field, after) : List.of();
            if (readings.size() == 1) {
                theirs.put(requireNonNull(rule(field).orElseThrow().source()), readings.get(0));
                shown.add(new Request.Difference(field.label(), before.get(field), value));
            } else {
                faults.add(draft.place()
                        .fault(
                                field,
                                askable.contains(field)
                                        ? "The value map does not tell what %s is at %s."
                                                .formatted(Text.quote(requireNonNullElse(value, "")), owner())
                                        : "%s does not come from %s, so it can't be requested there."
                                                .formatted(field.label(), owner())));
            }
        }
        faults.refuseIfAny();
        if (theirs.isEmpty()) {
            throw Refusal.invalid(
                    "values", "Nothing differs from what the record has, so there is nothing to request.");
        }
        // The owner applies a maintainer's own request unasked, so one that needs approval here must not pass for that.
        boolean needsSecondPerson = fields(true).stream()
                .anyMatch(field -> table.control().approves(field.slot())
                        && theirs.containsKey(rule(field).orElseThrow().source()));
        return insert(
                record,
                table.title(table.keyOf(record == null ? after : before)),
                new Request.Shown(shown),
                new Request.Ask(
                        map.source(),
                        record == null ? null : record.offeredAs(),
                        theirs,
                        needsSecondPerson ? Math.max(1, asker.hops) : asker.hops),
                asker);
    }

    /** Rules that only this company has are its own to ask about. */
    private Values checked(@Nullable DataRecord record, Draft draft) {
        List<Field> askable = fields(record != null);
        Validation.Spelled spelled = Validation.spell(
                table,
                draft.values(),
                field -> draft.values().containsKey(field.slot())
                        || (record == null && field.required() && askable.contains(field)));
        Values before = record == null ? Values.EMPTY : record.values();
        Values after = before.with(spelled.values());
        Faults faults = new Faults();
        (spelled.problems().isEmpty() ? Validation.check(table, before, after) : spelled.problems())
                .stream()
                        .filter(problem -> problem.field() == null
                                || draft.values().containsKey(problem.field().slot())
                                || askable.contains(problem.field()))
                        .forEach(problem ->
                                faults.add(draft.place().fault(problem.field(), Text.capital(problem.text()) + ".")));
        faults.refuseIfAny();
        return after;
    }

    /** What the publisher could have for a field's value here. A reference to a record that keeps a key of its own goes by the publisher's. */
    private List<String> theirs(Field field, Values values) {
        String ours = Catalog.of(tx).referencesFrom(table).stream()
                .filter(reference -> reference.field().equals(field))
                .findFirst()
                .flatMap(reference -> Optional.ofNullable(reference.keyIn(values))
                        .map(key ->
                                Records.byKeys(tx, reference.to(), List.of(key)).get(key))
                        .map(DataRecord::alias)
                        .map(reference::valueFor))
                .orElse(requireNonNullElse(values.get(field), ""));
        Map<String, String> pairs = rule(field).orElseThrow().map();
        List<String> mapped = pairs.entrySet().stream()
                .filter(pair -> pair.getValue().equals(ours))
                .map(Map.Entry::getKey)
                .toList();
        return mapped.isEmpty() && !pairs.containsKey(ours) ? List.of(ours) : mapped;
    }

    private UUID insert(@Nullable DataRecord record, String title, Request.Shown shown, Request.Ask ask, Asker asker) {
        UUID id = Ids.next();
        if (tx.update("""
                insert into request (company_id, id, state, created_at, subscription_id, owner, table_id, record_id, title, shown, ask, author, reason, for_party, for_id)
                select :company, :id, 'sending', :now, :subscription, :owner, :table, :record, :title, :shown, :ask, :author, :reason, :party, :theirs
                where (select count(*) from request where company_id = :company and subscription_id = :subscription and state in ('sending', 'pending')) < :most""")
                        .bind("id", id)
                        .bind("subscription", subscription.id())
                        .bind("owner", owner())
                        .bind("table", table.id())
                        .bindByType("record", record == null ? null : record.id(), UUID.class)
                        .bind("title", title)
                        .bind("shown", Json.write(shown))
                        .bind("ask", Json.write(ask))
                        .bind("author", asker.author)
                        .bind("reason", asker.reason)
                        .bind("party", asker.party)
                        .bindByType("theirs", asker.id, UUID.class)
                        .bind("most", MOST_OPEN)
                        .execute()
                == 0) {
            throw Refusal.conflict("10,000 requests are waiting for %s already.".formatted(owner()));
        }
        new Job(Request.JOB, subscription.id()).request(tx);
        return id;
    }
}
