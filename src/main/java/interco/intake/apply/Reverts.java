package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Faults;
import interco.base.Refusal;
import interco.data.log.Author;
import interco.data.log.Change;
import interco.data.log.ChangeLog;
import interco.data.log.ChangeSet;
import interco.data.log.History;
import interco.data.log.Revision;
import interco.data.proposal.Action;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Draft;
import interco.data.write.Editing;
import interco.data.write.Outcome;
import interco.data.write.Ownership;
import interco.data.write.Revert;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.held.Decision;
import interco.intake.held.Held;
import interco.intake.held.Offer;
import interco.intake.held.RecordOffer;
import interco.intake.held.SuppliedOffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes back people's decisions on matches, and puts the incoming records up for review again. */
public final class Reverts {
    private final Writer writer;
    private final Intake intake;

    public Reverts(Writer writer, Intake intake) {
        this.writer = writer;
        this.intake = intake;
    }

    /** Gives an adopted record back its own values. */
    public void undoAdoption(Actor actor, String tableCode, String id) {
        actor.require(Permission.EDIT_RECORDS);
        writer.run(actor.companyId(), writing -> {
            Table table = writing.catalog().get(tableCode);
            DataRecord record = Records.get(writing.tx(), table, id);
            if (record.source() == null || ownValues(record) == null) {
                throw Refusal.conflict(table.title(record.liveKey()) + " is not an adopted record.");
            }
            writing.gate()
                    .proposeAs(tables -> Action.of(
                            Action.Kind.UNDOING_OF_ADOPTION,
                            "Undo the adoption of a record of " + table.name(),
                            tables,
                            id,
                            tableCode));
            undo(writing, Author.of(actor, Author.Via.FORM, "Adoption undone"), Map.of(table, List.of(record)));
        });
    }

    /** Reverts any change set. Of a review, it undoes the adoptions and deletes what was created. */
    public Revert.Result revert(Actor actor, String changeSet) {
        actor.require(Permission.EDIT_RECORDS);
        return writer.write(actor.companyId(), writing -> {
            ChangeSet set = History.changeSet(writing.tx(), changeSet);
            if (!set.isReview()) {
                return new Revert(writing, actor, set).run();
            }
            writing.gate()
                    .proposeAs(tables -> Action.of(
                            Action.Kind.REVERT,
                            "Undo the decisions of change set " + set.number(),
                            tables,
                            changeSet,
                            null));
            List<Revert.Skipped> skipped = new ArrayList<>();
            Map<Table, List<DataRecord>> decided = decided(writing, set, skipped);
            keepReferred(writing, decided, skipped);
            return new Revert.Result(
                    undo(
                            writing,
                            Author.of(actor, Author.Via.FORM, "Undoes the decisions of change set " + set.number()),
                            decided),
                    skipped.size(),
                    skipped.stream().limit(Faults.MOST_LISTED).toList());
        });
    }

    /** Those that still follow the same incoming record. One that was created, and that people have edited since, is skipped. */
    private static Map<Table, List<DataRecord>> decided(Writing writing, ChangeSet set, List<Revert.Skipped> skipped) {
        Map<Table, List<DataRecord>> decided = new LinkedHashMap<>();
        for (long number : ChangeLog.numbersOf(writing.tx(), set.number())) {
            ChangeLog.Batch batch = ChangeLog.batch(writing.tx(), number).orElseThrow();
            writing.catalog().find(batch.tableId()).ifPresent(table -> {
                Map<UUID, DataRecord> records = Records.byIds(
                        writing.tx(),
                        table,
                        batch.changes().stream().map(Change::id).toList());
                for (Change change : batch.changes()) {
                    DataRecord record = records.get(change.id());
                    if (record != null
                            && record.isActive()
                            && record.source() != null
                            && Objects.equals(record.offeredAs(), change.offeredAs())
                            && !Objects.equals(change.wasOfferedAs(), change.offeredAs())) {
                        if (ownValues(record) == null && isEdited(writing.tx(), table, record, change)) {
                            skipped.add(Revert.Skipped.of(table, record));
                        } else {
                            decided.computeIfAbsent(table, unseen -> new ArrayList<>())
                                    .add(record);
                        }
                    }
                }
            });
        }
        return decided;
    }

    private static boolean isEdited(Tx tx, Table table, DataRecord record, Change creation) {
        Ownership ownership = Ownership.of(table, record, Source.all(tx));
        return !record.pins().isEmpty()
                || table.fields().stream()
                        .anyMatch(field -> ownership.ownerOf(field).isEmpty()
                                && !record.values().agreesWith(creation.values(), field.slot()));
    }

    /** A created record must stay if one that stays has come to refer to it. */
    private static void keepReferred(
            Writing writing, Map<Table, List<DataRecord>> decided, List<Revert.Skipped> skipped) {
        for (int before = -1; before != skipped.size(); ) {
            before = skipped.size();
            Set<UUID> leaving = decided.values().stream()
                    .flatMap(List::stream)
                    .filter(record -> ownValues(record) == null)
                    .map(DataRecord::id)
                    .collect(toSet());
            decided.forEach((table, records) -> {
                Set<String> referred = Scans.referredKeys(
                        writing.tx(),
                        table,
                        records.stream()
                                .filter(record -> leaving.contains(record.id()))
                                .map(DataRecord::liveKey)
                                .collect(toSet()),
                        referrer -> !leaving.contains(referrer.id()));
                records.removeIf(
                        record -> referred.contains(record.liveKey()) && skipped.add(Revert.Skipped.of(table, record)));
            });
        }
    }

    private static @Nullable Values ownValues(DataRecord record) {
        return record.provenance() == null
                ? null
                : record.provenance().deviations().beforeAdoption();
    }

    private Outcome undo(Writing writing, Author author, Map<Table, List<DataRecord>> decided) {
        Tx tx = writing.tx();
        Editing editing = new Editing(writing, author, false);
        Map<Table, List<RecordOffer>> offers = new LinkedHashMap<>();
        decided.forEach((table, records) -> {
            offers.put(
                    table,
                    records.stream()
                            .map(record -> offerBehind(tx, table, record))
                            .toList());
            writing.put(records.stream()
                    .map(record -> Revision.keeping(table, record, record.status(), null, writing.now()))
                    .toList());
            Map<UUID, DataRecord> freed = Records.byIds(
                    tx, table, records.stream().map(DataRecord::id).toList());
            records.forEach(record -> giveBack(
                    editing, table, sourceOf(tx, record), requireNonNull(freed.get(record.id())), ownValues(record)));
        });
        Outcome outcome = editing.finish();
        Decision review = new Decision(Decision.Kind.REVIEW, null, null);
        offers.forEach((table, behind) -> {
            intake.apply(
                    writing,
                    Stream.concat(
                                    behind.stream(),
                                    Held.byOrigins(
                                                    tx,
                                                    table.id(),
                                                    behind.stream()
                                                            .map(Offer::origin)
                                                            .toList())
                                            .stream()
                                            .map(Held::offer))
                            .map(one -> one instanceof SuppliedOffer supplied ? supplied.with(review) : one)
                            .toList());
            Settlement.recheckReferrers(
                    writing,
                    table,
                    requireNonNull(decided.get(table)).stream()
                            .map(record -> table.keyOf(requireNonNullElse(ownValues(record), record.values())))
                            .collect(toSet()));
        });
        return outcome;
    }

    private static Source sourceOf(Tx tx, DataRecord record) {
        return requireNonNull(Source.all(tx).get(record.source()));
    }

    private static RecordOffer offerBehind(Tx tx, Table table, DataRecord record) {
        Source source = sourceOf(tx, record);
        return Held.byOrigins(tx, table.id(), List.of(requireNonNull(record.offeredAs()))).stream()
                .map(Held::offer)
                .filter(held -> held.source() == source.id())
                .findFirst()
                .orElse(SuppliedOffer.behind(table, record, source));
    }

    /** One that was never the company's own goes. */
    private static void giveBack(Editing editing, Table table, Source source, DataRecord record, @Nullable Values own) {
        if (own == null) {
            editing.delete(table, record, Draft.Place.FIELDS);
            return;
        }
        Map<Integer, @Nullable String> values = new HashMap<>();
        table.fields().stream()
                .filter(field -> new Ownership(table, record, source, null)
                        .ownerOf(field)
                        .isPresent())
                .forEach(field -> values.put(field.slot(), own.get(field)));
        editing.update(table, record, new Draft(values, Draft.Place.FIELDS));
    }
}
