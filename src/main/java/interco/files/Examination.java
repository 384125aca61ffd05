package interco.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.data.DataRecord;
import interco.data.Field;
import interco.data.Records;
import interco.data.Reference;
import interco.data.Source;
import interco.data.Table;
import interco.db.Database;
import interco.files.plan.Choices;
import interco.files.plan.Plan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Checks an import without a lock, and finds every error and difference. A sound file takes one round. Repeated keys
 * and references to later rows take a second, and each bad row that others refer to may take another.
 */
final class Examination {
    private static final int MOST_ROUNDS = 20;
    private static final int PAGE = 2000;

    private final Database database;
    private final int company;
    private final Plan plan;
    private final List<SheetRun> sheets;
    private final Findings findings;
    private final Map<Long, Source> sources;
    private final boolean comparing;
    private boolean firstRound = true;
    private boolean unsettled;
    private boolean leanedOnFile;

    Examination(Database database, int company, Plan plan, List<SheetRun> sheets, Findings findings) {
        this.database = database;
        this.company = company;
        this.plan = plan;
        this.sheets = sheets;
        this.findings = findings;
        this.sources = database.in(company, Source::all);
        this.comparing = plan.choices().mode() == Choices.Mode.COMPARE;
    }

    void run(IntConsumer rowsRead) {
        for (int round = 1; round <= MOST_ROUNDS; round++) {
            long badBefore = badRows();
            unsettled = false;
            for (SheetRun sheet : sheets) {
                sheet.recount();
                sheet.lines.read(keys -> lookUp(sheet.plan.table(), keys), lines -> {
                    check(sheet, lines);
                    rowsRead.accept(firstRound ? lines.size() : 0);
                });
            }
            firstRound = false;
            if (round == MOST_ROUNDS || !(unsettled || (leanedOnFile && badRows() > badBefore))) {
                break;
            }
            findings.clear();
        }
        database.run(company, tx -> sheets.forEach(sheet -> sheet.lookAlikes.search(tx, sheet.keys)));
        if (plan.choices().mode() != Choices.Mode.MERGE) {
            sheets.stream().filter(sheet -> !sheet.plan.isNew()).forEach(this::findLacking);
        }
    }

    private long badRows() {
        return sheets.stream().mapToLong(sheet -> sheet.bad.cardinality()).sum();
    }

    private Map<String, DataRecord> lookUp(Table table, Collection<String> keys) {
        return keys.isEmpty() ? Map.of() : database.in(company, tx -> Records.byKeys(tx, table, keys));
    }

    private void check(SheetRun sheet, List<Line> lines) {
        for (Line line : lines) {
            checkKey(sheet, line);
            if (!comparing) {
                checkOwner(sheet.plan.table(), line);
            }
        }
        if (!comparing) {
            sheet.references.forEach(reference -> checkReference(reference, lines));
        }
        for (Line line : lines) {
            if (line.problems().isEmpty()) {
                sheet.count(line);
                describe(sheet.plan.table(), line);
                if (line.present() == null) {
                    sheet.lookAlikes.addNew(
                            requireNonNull(line.key()), line.row().number());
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
        int first = sheet.keys.claim(line.key(), line.row().number());
        if (first != line.row().number() || sheet.repeated.get(first)) {
            unsettled |= !sheet.repeated.get(first);
            sheet.repeated.set(first);
            line.refuse(
                    sheet.plan.table().keyFields().get(0),
                    "the key %s is repeated%s"
                            .formatted(
                                    Text.quote(Table.showKey(line.key())),
                                    first == line.row().number() ? " further down" : "; it is first in row " + first));
        }
    }

    private void checkOwner(Table table, Line line) {
        Source source =
                line.present() == null ? null : sources.get(line.present().source());
        if (source == null) {
            return;
        }
        for (Field field : table.fields()) {
            Source.LocalEdits rule = line.changes().containsKey(field.slot())
                    ? source.rulesFor(table).get(field.slot())
                    : null;
            if (rule == Source.LocalEdits.LOCKED
                    || (rule == Source.LocalEdits.OVERRIDE && !plan.choices().overrides())) {
                line.problems()
                        .add(new Line.Problem(
                                field,
                                "%s can't become %s: it belongs to %s%s"
                                        .formatted(
                                                field.label(),
                                                Text.quote(requireNonNullElse(
                                                        line.changes().get(field.slot()), "")),
                                                source.owner(),
                                                rule == Source.LocalEdits.LOCKED
                                                        ? ""
                                                        : ", and overriding it was not asked for (override=true)"),
                                true));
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
        Map<String, DataRecord> stored =
                target != null && target.plan.isNew() ? Map.of() : lookUp(reference.to(), wanted.keySet());
        wanted.forEach((key, referrers) -> {
            int row = target == null ? 0 : target.keys.rowOf(key);
            if (stored.containsKey(key)) {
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

    private void describe(Table table, Line line) {
        String key = Table.showKey(requireNonNull(line.key()));
        DataRecord present = line.present();
        if (present == null) {
            findings.difference(new ImportReport.Difference(
                    table.name(),
                    ImportReport.Difference.Kind.ONLY_IN_FILE,
                    line.row().number(),
                    key,
                    null,
                    null,
                    table.caption()
                            .map(field -> line.changes().get(field.slot()))
                            .orElse(null),
                    null));
            return;
        }
        Source source = sources.get(present.source());
        for (Field field : table.fields()) {
            if (line.changes().containsKey(field.slot())) {
                boolean supplied = source != null
                        && source.rulesFor(table).getOrDefault(field.slot(), Source.LocalEdits.FREE)
                                != Source.LocalEdits.FREE;
                findings.difference(new ImportReport.Difference(
                        table.name(),
                        ImportReport.Difference.Kind.DIFFERENT,
                        line.row().number(),
                        key,
                        field.label(),
                        present.values().get(field),
                        line.changes().get(field.slot()),
                        supplied ? requireNonNull(source).owner() : null));
            }
        }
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
                    Source source = sources.get(record.source());
                    findings.difference(new ImportReport.Difference(
                            table.name(),
                            ImportReport.Difference.Kind.ONLY_IN_TABLE,
                            null,
                            Table.showKey(record.liveKey()),
                            null,
                            table.caption()
                                    .map(field -> record.values().get(field))
                                    .orElse(null),
                            null,
                            source == null ? null : source.owner()));
                }
            }
        }
    }
}
