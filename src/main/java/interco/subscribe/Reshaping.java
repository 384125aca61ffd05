package interco.subscribe;

import static java.util.stream.Collectors.toSet;

import interco.access.Audit;
import interco.base.Faults;
import interco.broker.Shape;
import interco.broker.spi.FieldShape;
import interco.broker.spi.Processing;
import interco.broker.spi.TableShape;
import interco.data.write.Tables;
import interco.data.write.Writing;
import interco.db.Tx;
import interco.intake.apply.Intake;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.MappingPlanner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps a subscription's data flowing when the publisher changes its tables, and notes what changed. */
final class Reshaping {
    private static final int MOST_NOTES = 50;

    private final Writing writing;
    private final Intake intake;
    private final Subscription subscription;
    private final List<String> notes;

    Reshaping(Writing writing, Intake intake, Subscription subscription) {
        this.writing = writing;
        this.intake = intake;
        this.subscription = subscription;
        notes = new ArrayList<>(subscription.notes());
    }

    Subscription to(Shape shape, Processing processing) {
        Tx tx = writing.tx();
        tx.lockSetup();
        Faults faults = new Faults();
        MappingPlanner planner = new MappingPlanner(
                tx,
                (code, table) -> Tables.define(writing, code, table),
                processing,
                subscription.mapping(),
                subscription.shape(),
                faults);
        Mapping mapping = planner.plan(subscription.spec().tables(), shape);
        String party = subscription.party(tx).name();
        planner.redefinitions()
                .forEach(change -> Audit.recordParty(
                        tx,
                        party,
                        change.before() == null ? "Created table" : "Changed table",
                        change.after().name()));
        subscription.shape().tables().stream()
                .filter(table -> shape.table(table.code()).isEmpty())
                .forEach(table -> note("The table %s is no longer published.", table.name()));
        for (TableShape table : shape.tables()) {
            Optional<Mapping.TableMap> map = mapping.of(table.code());
            subscription
                    .shape()
                    .table(table.code())
                    .ifPresentOrElse(
                            was -> map.ifPresent(taken -> compare(was, table, taken)),
                            () -> note(
                                    "The table %s is now published%s",
                                    table.name(),
                                    map.isPresent() ? ", and is taken." : ". Change the mapping to take it."));
        }
        faults.listed().forEach(fault -> note("The mapping needs a look: %s", fault.detail()));
        subscription.adopt(writing, intake, subscription.spec(), shape, mapping);
        tx.update("update subscription set notes = :notes where company_id = :company and id = :id")
                .bindArray("notes", String.class, notes.subList(Math.max(0, notes.size() - MOST_NOTES), notes.size()))
                .bind("id", subscription.id())
                .execute();
        return Subscription.get(tx, subscription.code());
    }

    /** Whether the entries that came before a change of the tables would now be mapped or filtered otherwise. */
    static boolean needsLoad(Subscription before, Subscription after) {
        return !after.mapping().givesSameAs(before.mapping())
                || !filteredTypes(after).equals(filteredTypes(before));
    }

    private static Set<List<String>> filteredTypes(Subscription subscription) {
        return subscription.mapping().tables().stream()
                .flatMap(map -> subscription.shape().table(map.source()).stream()
                        .flatMap(table -> table.fields().stream())
                        .filter(field -> map.filter().containsKey(field.code()))
                        .map(field -> List.of(map.source(), field.code(), field.type())))
                .collect(toSet());
    }

    private void compare(TableShape was, TableShape now, Mapping.TableMap map) {
        Map<String, FieldShape> old = new LinkedHashMap<>();
        was.fields().forEach(field -> old.put(field.code(), field));
        for (FieldShape field : now.fields()) {
            FieldShape before = old.remove(field.code());
            if (before == null) {
                note(
                        "%s has a new field, %s%s",
                        now.name(),
                        field.label(),
                        map.fields().stream()
                                .filter(rule -> field.code().equals(rule.source()))
                                .findFirst()
                                .flatMap(rule -> writing.catalog()
                                        .find(map.tableId())
                                        .orElseThrow()
                                        .fieldAt(rule.slot()))
                                .map(target -> target.label().equals(field.label())
                                        ? ", which is taken."
                                        : ", which is taken as " + target.label() + ".")
                                .orElse(". Change the mapping to take it."));
            } else if (!before.type().equals(field.type())) {
                note("%s in %s changed from %s to %s.", field.label(), now.name(), before.type(), field.type());
            }
        }
        old.values()
                .forEach(field -> note(
                        "%s in %s is no longer published. Its values here stay as they are.",
                        field.label(), now.name()));
        if (!was.key().equals(now.key())) {
            note("The key of %s changed at the publisher. The key here stays as it is.", now.name());
        }
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void note(String format, Object... values) {
        String note = format.formatted(values);
        notes.remove(note);
        notes.add(note);
    }
}
