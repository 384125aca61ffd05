package interco.files;

import static java.util.Objects.requireNonNull;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.write.LateReference;
import interco.data.write.Writer;
import interco.db.Database;
import interco.db.Tx;
import interco.files.plan.Choices;
import interco.files.plan.ImportTables;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import interco.files.plan.Survey;
import interco.files.plan.Surveyor;
import interco.files.read.Scratch;
import interco.files.read.TabularFile;
import interco.limit.Activity;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Takes a file from its survey through the check to the records. */
public final class Importer {
    private static final long MB = 1024 * 1024;
    private static final int CHECK_SHARE = 30;

    /** What the caller of a long import wants to know and do. */
    interface Watcher {
        Watcher NOBODY = new Watcher() {};

        default void progress(int percent) {}

        /** Is told a print of all that changes and whether it is in doubt, after the check and again before the commit. It may stop the import by throwing. */
        default void changing(long print, boolean doubted) {}

        /** Runs last in the import's transaction, and may undo it by throwing. */
        default void applied(Tx tx, ImportReport report) {}
    }

    private final Database database;
    private final Writer writer;

    public Importer(Database database, Writer writer) {
        this.database = database;
        this.writer = writer;
    }

    /** Imports a file while the caller waits. Errors are thrown as one refusal, with nothing changed. */
    public ImportReport importNow(Actor actor, InputStream upload, Choices choices, boolean dryRun) {
        actor.require(Permission.IMPORT);
        try (Scratch file = Scratch.of(upload);
                Findings findings = new Findings()) {
            ImportReport report = run(Requester.of(actor), file, choices, null, dryRun, findings, Watcher.NOBODY);
            if (report.isBlocked(choices)) {
                throw report.refusal(choices);
            }
            return report;
        }
    }

    Survey survey(int company, Scratch upload, Choices choices) {
        ImportTables targets = database.in(company, ImportTables::of);
        return opened(upload, choices, targets, file -> Surveyor.survey(file, choices, targets));
    }

    /** Checks the file and, unless that is all that is wanted or it has errors, applies it. */
    ImportReport run(
            Requester requester,
            Scratch upload,
            Choices choices,
            @Nullable Survey known,
            boolean dryRun,
            Findings findings,
            Watcher watcher) {
        String by = requester.caller().signature();
        if (dryRun || choices.mode() == Choices.Mode.COMPARE) {
            Activity.describeReading("The check of a file by " + by);
        } else {
            Activity.describe("An import by " + by);
        }
        ImportTables targets = database.in(requester.company(), ImportTables::of);
        return opened(upload, choices, targets, file -> {
            Plan plan = Plan.of(known != null ? known : Surveyor.survey(file, choices, targets), choices, targets);
            requester.mayCarryOut(plan);
            plan.refuseIfOpen();
            boolean writes = !dryRun && choices.mode() != Choices.Mode.COMPARE;
            List<SheetRun> sheets = inReferenceOrder(requester, plan, file);
            Doubts doubts = new ImportCheck(
                            database,
                            requester.company(),
                            plan,
                            sheets,
                            findings,
                            database.in(requester.company(), Source::all))
                    .run(meter(plan, watcher, 0, writes ? CHECK_SHARE : 100));
            ImportReport checked = report(null, plan, sheets, findings, doubts, List.of());
            watcher.changing(print(sheets), !checked.doubts().isEmpty());
            if (checked.isBlocked(choices) || choices.mode() == Choices.Mode.COMPARE) {
                return checked;
            }
            if (choices.mode() == Choices.Mode.REPLACE
                    && sheets.stream().anyMatch(sheet -> sheet.keyless && !sheet.plan.isNew())) {
                throw Refusal.invalid(
                        "skipBadRows",
                        "Some bad rows have no key that can be read, so a replace could delete the very records that they mean. Mend those rows, or merge.");
            }
            if (dryRun) {
                if (checked.deleted() > 0) {
                    database.snapshot(requester.company(), tx -> new ReferredDeletes(tx, plan, sheets).find())
                            .refuseIfAny(Refusal.Kind.CONFLICT);
                }
                return checked;
            }
            return writer.write(requester.company(), writing -> {
                ImportWrite.Result loaded =
                        new ImportWrite(writing, requester, plan).write(sheets, meter(plan, watcher, CHECK_SHARE, 100));
                ImportReport report =
                        report(loaded.changeSet(), plan, sheets, findings, loaded.doubts(), loaded.offers());
                // The records may have changed since the check.
                watcher.changing(print(sheets), !report.doubts().isEmpty());
                if (report.isBlocked(choices)) {
                    throw report.refusal(choices);
                }
                watcher.applied(writing.tx(), report);
                writing.gate().whenProposed((tx, proposal) -> watcher.applied(tx, report.proposed(proposal)));
                return report;
            });
        });
    }

    private static long print(List<SheetRun> sheets) {
        return sheets.stream().mapToLong(SheetRun::print).sum();
    }

    /** New tables are supposed, to learn which of their references hold here. */
    private List<SheetRun> inReferenceOrder(Requester requester, Plan plan, TabularFile file) {
        Map<String, SheetPlan> byTable = plan.sheets().stream()
                .collect(Collectors.toMap(sheet -> sheet.table().code(), sheet -> sheet));
        return database.in(requester.company(), tx -> {
            new NewTables(plan).suppose(tx);
            Catalog catalog = Catalog.of(tx);
            return catalog
                    .inReferenceOrder(plan.sheets().stream()
                            .map(sheet -> catalog.get(sheet.table().code()))
                            .toList())
                    .stream()
                    .map(table -> new SheetRun(
                            tx, file, requireNonNull(byTable.get(table.code())), table, catalog.referencesFrom(table)))
                    .toList();
        });
    }

    private static ImportReport report(
            @Nullable String changeSet,
            Plan plan,
            List<SheetRun> sheets,
            Findings findings,
            Doubts doubts,
            List<LateReference> offers) {
        List<String> warnings = new ArrayList<>(plan.warnings());
        warnings.addAll(doubts.answers());
        offers.forEach(offer -> warnings.add(offer.describe() + " An admin can add the reference under Tables."));
        for (SheetRun sheet : sheets) {
            if (sheet.plan.grid().rows() == 0 && sheet.plan.grid().sheet().source() == null) {
                warnings.add(plan.about(sheet.plan, "The file has no rows below its header."));
            }
            if (plan.choices().skipsBadRows() && !sheet.bad.isEmpty()) {
                warnings.add(plan.about(
                        sheet.plan,
                        "Left out for their errors: %s.".formatted(Text.count(sheet.bad.cardinality(), "row"))));
            }
        }
        return ImportReport.of(
                changeSet, sheets.stream().map(SheetRun::counts).toList(), warnings, findings, doubts.open());
    }

    private static IntConsumer meter(Plan plan, Watcher watcher, int from, int to) {
        long total = Math.max(
                1,
                plan.sheets().stream().mapToLong(sheet -> sheet.grid().rows()).sum());
        AtomicLong done = new AtomicLong();
        return rows -> {
            int percent = (int) (from + (to - from) * done.addAndGet(rows) / total);
            Activity.progress(percent + "%");
            watcher.progress(percent);
        };
    }

    <T> T opened(Scratch upload, Choices choices, ImportTables targets, Function<TabularFile, T> work) {
        drawMemory(upload.bulk());
        try (TabularFile file = Surveyor.open(upload.path(), choices, targets)) {
            return work.apply(file);
        }
    }

    /** For a batch of its rows, and for its keys, of which no file has more than fit in 76 MB. */
    static void drawMemory(long fileBytes) {
        Activity.keepsForLong(Math.min(24 * MB, 30 * fileBytes) + Math.min(76 * MB, 6 * fileBytes));
    }
}
