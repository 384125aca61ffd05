package interco.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Keys;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.rule.Uniqueness;
import interco.data.table.Field;
import interco.data.table.PlainKey;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.write.Ownership;
import interco.db.Database;
import interco.files.plan.Choices;
import interco.files.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Checks an import without a lock, and finds every error and difference. A sound file takes one round. Repeated keys,
 * look-alikes and references to later rows take a second, and each bad row that others refer to may take another.
 */
final class ImportCheck {
    private static final int MOST_ROUNDS = 20;
    private static final int PAGE = 2000;

    private final Database database;
    private final int company;
    private final Plan plan;
    private final List<SheetRun> sheets;
    private final Findings findings;
    private final Map<Long, Source> sources;
    private final Differences differences;
    private final boolean comparing;
    private boolean firstRound = true;
    private boolean unsettled;
    private boolean leanedOnFile;
    private Doubts doubts;

    ImportCheck(
            Database database,
            int company,
            Plan plan,
            List<SheetRun> sheets,
            Findings findings,
            Map<Long, Source> sources) {
        this.database = database;
        this.company = company;
        this.plan = plan;
        this.sheets = sheets;
        this.findings = findings;
        this.doubts = new Doubts(plan);
        this.sources = sources;
        this.differences = new Differences(findings, sources);
        this.comparing = plan.choices().mode() == Choices.Mode.COMPARE;
    }

    Doubts run(IntConsumer rowsRead) {
        for (int round = 1; round <= MOST_ROUNDS; round++) {
            long badBefore = badRows();
            unsettled = false;
            for (SheetRun sheet : sheets) {
                sheet.recount();
                sheet.lines.read(lookup -> database.in(company, lookup), lines -> {
                    check(sheet, lines);
                    rowsRead.accept(firstRound ? lines.size() : 0);
                });
                unsettled |= firstRound && database.in(company, tx -> sheet.lookAlikes.search(tx, sheet.keys));
            }
            firstRound = false;
            if (round == MOST_ROUNDS || !(unsettled || (leanedOnFile && badRows() > badBefore))) {
                break;
            }
            findings.clear();
            doubts = new Doubts(plan);
        }
        if (plan.choices().mode() != Choices.Mode.MERGE) {
            sheets.stream().filter(sheet -> !sheet.plan.isNew()).forEach(this::findLacking);
        }
        return doubts;
    }

    private long badRows() {
        return sheets.stream().mapToLong(sheet -> sheet.bad.cardinality()).sum();
    }

    /** Those of the keys that the table has, in any spelling. */
    private Set<String> stored(Table table, Set<String> keys) {
        return keys.isEmpty()
                ? Set.of()
                : database.in(company, tx -> {
                    Set<String> found = new HashSet<>(Records.existing(tx, table, keys));
                    found.addAll(Keys.storedSpellings(
                                    tx,
                                    table,
                                    keys.stream()
                                            .filter(key -> !found.contains(key))
                                            .toList())
                            .keySet());
                    return found;
                });
    }

    private void check(SheetRun sheet, List<Line> all) {
        all.forEach(line -> doubts.add(sheet.plan, line));
        // Whether a key that is marked as gone has passed to another row shows only when all are read.
        unsettled |= firstRound && all.stream().anyMatch(Line::deletes);
        all.stream()
                .filter(line -> firstRound && line.deletes())
                .forEach(line ->
                        sheet.lookAlikes.addGone(requireNonNull(line.present()).liveKey(), line.place()));
        List<Line> lines = all.stream()
                .filter(line ->
                        line.deletes() ? !comparing && !firstRound && sheet.deletes(line) : !line.isPassedOver())
                .toList();
        for (Line line : lines) {
            if (line.deletes()) {
                checkDelete(sheet.plan.table(), line);
                continue;
            }
            checkKey(sheet, line);
            if (!comparing) {
                checkOwner(sheet.plan.table(), line);
            }
        }
        if (!comparing) {
            sheet.references.forEach(reference -> checkReference(reference, lines));
            checkUnique(sheet, lines);
        }
        for (Line line : lines) {
            if (line.problems().isEmpty()) {
                sheet.count(line);
                differences.add(sheet.plan.table(), line);
                if (line.present() == null) {

                    findings.sample(sheet.plan, line);
                }
            } else {
                sheet.bad.set(line.row().number());
                line.problems()
                        .forEach(problem -> findings.error(
                                sheet.plan.table(),
                                sheet.fault(plan, line.row().number(), problem.field(), problem.what()),
                                sheet.valueOf(line.row(), problem.field()),
                                problem.conflict()));
            }
        }
    }

    /** All rows of a repeated key are bad, since nothing says which of them is right. */
    private void checkKey(SheetRun sheet, Line line) {
        if (line.key() == null) {
            sheet.keyless = true;
            return;
        }
        int row = line.row().number();
        String key = line.key();
        int first = sheet.keys.claim(key, row);
        if (line.present() == null) {
            String plain = PlainKey.of(key);
            int twin = plain.equals(key)
                    ? sheet.oddKeys.rowOf(key)
                    : sheet.keys.rowOf(plain) > 0 ? sheet.keys.rowOf(plain) : sheet.oddKeys.claim(plain, row);
            first = twin > 0 && !line.row().exported() ? Math.min(first, twin) : first;
        } else if (line.renames() && sheet.keys.claim(line.present().liveKey(), row) != row) {
            key = line.present().liveKey();
            first = sheet.keys.rowOf(key);
        }
        sheet.lookAlikes.add(line.key(), line.place(), line.present() == null || first != row);
        if (first != row || sheet.repeated.get(first)) {
            unsettled |= !sheet.repeated.get(first);
            sheet.repeated.set(first);
            line.refuse(
                    sheet.plan.table().keyFields().get(0),
                    line.renames()
                            ? "it renames %s, and another row has that key or the new one. Rename the record by hand first"
                                    .formatted(Text.quote(Table.showKey(
                                            requireNonNull(line.present()).liveKey())))
                            : "the key %s is repeated%s"
                                    .formatted(
                                            Text.quote(Table.showKey(key)),
                                            first == row ? " further down" : "; it is first in row " + first));
        }
    }

    private void checkDelete(Table table, Line line) {
        DataRecord present = requireNonNull(line.present());
        Optional<String> owner = Ownership.of(table, present, sources).owner();
        if (owner.isPresent()) {
            line.problems()
                    .add(new Line.Problem(
                            null, "it is marked as gone, but the record belongs to " + owner.get(), true));
        } else if (!line.changes().isEmpty()) {
            line.refuse(
                    null,
                    "it is marked as gone, but the table's %s has other values, and may be another record. Delete that by hand, or remove the row"
                            .formatted(Text.quote(Table.showKey(present.liveKey()))));
        }
    }

    private void checkOwner(Table table, Line line) {
        Ownership ownership = Ownership.of(table, line.present(), sources);
        for (Field field : ownership.owner().isEmpty() ? List.<Field>of() : table.fields()) {
            if (line.changes().containsKey(field.slot())) {
                ownership
                        .objection(field, plan.choices().overrides())
                        .ifPresent(why -> line.problems()
                                .add(new Line.Problem(
                                        field,
                                        "%s can't become %s: it %s%s"
                                                .formatted(
                                                        field.label(),
                                                        Text.quote(requireNonNullElse(
                                                                line.changes().get(field.slot()), "")),
                                                        why,
                                                        ownership.ruleOf(field) == Source.LocalEdits.LOCKED
                                                                ? ""
                                                                : " (override=true)"),
                                        true)));
            }
        }
    }

    /** A record that has the value now may give it up further down, or be deleted. Then only the import itself can tell. */
    private void checkUnique(SheetRun sheet, List<Line> lines) {
        Table table = sheet.plan.table();
        if (sheet.plan.isNew() || table.control().rules().isEmpty()) {
            return;
        }
        Map<UUID, Line> byRecord = new HashMap<>();
        List<Revision> revisions = new ArrayList<>();
        lines.stream()
                .filter(line -> line.key() != null && line.problems().isEmpty() && !line.deletes())
                .forEach(line -> {
                    revisions.add(Revision.of(
                            table, line.present(), DataRecord.Status.ACTIVE, line.after(), null, 0, Set.of()));
                    byRecord.put(revisions.get(revisions.size() - 1).id(), line);
                });
        for (Uniqueness.Twin twin : database.in(company, tx -> Uniqueness.refused(tx, revisions))) {
            boolean mayGo =
                    sheet.keys.rowOf(twin.holderKey()) > 0 || plan.choices().mode() == Choices.Mode.REPLACE;
            unsettled |= firstRound;
            if (byRecord.containsKey(twin.holder()) || (!mayGo && !firstRound)) {
                requireNonNull(byRecord.get(twin.record()))
                        .refuse(twin.breach().field(), twin.breach().text());
            }
        }
    }

    private void checkReference(Reference reference, List<Line> lines) {
        Map<String, List<Line>> wanted = new HashMap<>();
        for (Line line : lines) {
            String key = line.key() != null && reference.readsAny(line.changes().keySet())
                    ? reference.keyIn(line.after())
                    : null;
            if (key != null) {
                wanted.computeIfAbsent(key, unseen -> new ArrayList<>(1)).add(line);
            }
        }
        SheetRun target = sheets.stream()
                .filter(sheet -> sheet.plan.table().code().equals(reference.to().code()))
                .findFirst()
                .orElse(null);
        Set<String> stored = target != null && target.plan.isNew() ? Set.of() : stored(reference.to(), wanted.keySet());
        wanted.forEach((key, referrers) -> {
            int row = target == null ? 0 : target.keys.rowOf(key);
            if (stored.contains(key)) {
                return;
            }
            if (target != null && row > 0 && !target.bad.get(row)) {
                leanedOnFile = true;
            } else if (target != null && row == 0 && firstRound) {
                unsettled = true;
            } else {
                referrers.forEach(line -> line.refuse(
                        reference.field(),
                        row == 0
                                ? reference.describeMissing(key)
                                : "%s refers to %s, whose own row %d has an error"
                                        .formatted(
                                                reference.field().label(),
                                                reference.to().title(key),
                                                row)));
            }
        });
    }

    private void findLacking(SheetRun sheet) {
        Table table = sheet.plan.table();
        Function<UUID, List<DataRecord>> next =
                after -> database.in(company, tx -> Records.page(tx, table, after, PAGE));
        for (List<DataRecord> page = next.apply(Records.FIRST_ID);
                !page.isEmpty();
                page = next.apply(page.get(page.size() - 1).id())) {
            for (DataRecord record : page) {
                if (sheet.countIfLacking(record)) {
                    differences.addLacking(table, record);
                }
            }
        }
        sheet.doubtOfCompleteness().ifPresent(doubt -> doubts.add(sheet.plan, null, doubt));
    }
}
