package interco.files;

import static java.util.Objects.requireNonNull;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Fingerprints;
import interco.data.record.DataRecord;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Tx;
import interco.files.plan.Choices;
import interco.files.plan.Plan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds the records that a checked import would delete while something goes on referring to them. It writes nothing. */
final class ReferredDeletes {
    private final Tx tx;
    private final Plan plan;
    private final List<SheetRun> sheets;

    /** The keys that go. */
    private final Fingerprints leaving = new Fingerprints();

    /** The ids of the records that go, or that a row speaks for. */
    private final Fingerprints decided = new Fingerprints();

    private final Fingerprints named = new Fingerprints();
    private final Faults faults = new Faults();

    ReferredDeletes(Tx tx, Plan plan, List<SheetRun> sheets) {
        this.tx = tx;
        this.plan = plan;
        this.sheets = sheets;
    }

    Faults find() {
        new NewTables(plan).suppose(tx);
        Catalog catalog = Catalog.of(tx);
        Set<Table> referring = sheets.stream()
                .flatMap(sheet -> catalog.referencesTo(table(sheet)).stream())
                .map(Reference::from)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        if (referring.isEmpty()) {
            return faults;
        }
        sheets.forEach(this::noteDeletes);
        sheets.stream()
                .filter(sheet -> referring.contains(table(sheet)))
                .forEach(sheet -> eachLine(sheet, line -> {
                    if (!line.deletes()) {
                        Optional.ofNullable(line.present())
                                .ifPresent(record -> decided.add(table(sheet).id(), record.id()));
                        check(table(sheet), requireNonNull(line.key()), line.after());
                    }
                }));
        referring.forEach(table -> Scans.all(
                tx,
                table,
                page -> page.stream()
                        .filter(record -> record.isActive() && !decided.has(table.id(), record.id()))
                        .forEach(record -> check(table, record.liveKey(), record.values()))));
        return faults;
    }

    private Table table(SheetRun sheet) {
        return Catalog.of(tx).get(sheet.plan.table().code());
    }

    private void eachLine(SheetRun sheet, Consumer<Line> reader) {
        sheet.lines.read(
                lookup -> lookup.apply(tx),
                lines -> lines.stream()
                        .filter(line ->
                                line.key() != null && !sheet.bad.get(line.row().number()))
                        .forEach(reader));
    }

    private void noteDeletes(SheetRun sheet) {
        Table table = table(sheet);
        Consumer<DataRecord> goes = record -> {
            leaving.add(table.id(), record.liveKey());
            decided.add(table.id(), record.id());
        };
        if (sheet.plan.marker() >= 0) {
            eachLine(
                    sheet,
                    line -> Optional.ofNullable(line.present())
                            .filter(record -> sheet.deletes(line))
                            .ifPresent(goes));
        }
        if (plan.choices().mode() == Choices.Mode.REPLACE) {
            Scans.local(
                    tx,
                    table,
                    page -> page.stream()
                            .filter(record -> sheet.keys.rowOf(record.liveKey()) == 0)
                            .forEach(goes));
        }
    }

    private void check(Table table, String key, Values values) {
        for (Reference reference : Catalog.of(tx).referencesFrom(table)) {
            String target = reference.keyIn(values);
            if (target != null
                    && leaving.has(reference.to().id(), target)
                    && named.add(reference.to().id(), target)) {
                SheetRun sheet = sheets.stream()
                        .filter(one -> table(one).id() == reference.to().id())
                        .findFirst()
                        .orElseThrow();
                faults.add(Fault.of(plan.about(
                        sheet.plan,
                        "%s%s must stay: %s refers to it."
                                .formatted(
                                        plan.choices().mode() == Choices.Mode.REPLACE ? ImportWrite.LACKING : "",
                                        reference.to().title(target),
                                        table.title(key)))));
            }
        }
    }
}
