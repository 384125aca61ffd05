package interco.files;

import static java.util.Objects.requireNonNull;

import interco.access.Caller;
import interco.base.Fault;
import interco.base.Faults;
import interco.data.log.Author;
import interco.data.record.DataRecord;
import interco.data.record.Scans;
import interco.data.table.Table;
import interco.data.write.Draft;
import interco.data.write.Editing;
import interco.data.write.LateReference;
import interco.data.write.Writing;
import interco.files.plan.Choices;
import interco.files.plan.Memory;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Writes a checked import, in the transaction that holds the company's turn. */
final class ImportWrite {
    static final String LACKING = "The file lacks a record that can't be deleted. ";

    /**
     * What was written.
     *
     * @param changeSet null where nothing changed
     * @param offers the references to its new tables that could not be added
     */
    record Result(@Nullable String changeSet, Doubts doubts, List<LateReference> offers) {}

    private final Writing writing;
    private final Requester requester;
    private final Plan plan;
    private final Doubts doubts;

    ImportWrite(Writing writing, Requester requester, Plan plan) {
        this.writing = writing;
        this.requester = requester;
        this.plan = plan;
        this.doubts = new Doubts(plan);
    }

    Result write(List<SheetRun> sheets, IntConsumer rowsWritten) {
        new NewTables(plan).create(writing, requester.caller());
        Choices choices = plan.choices();
        Caller caller = requester.caller();
        Editing editing = new Editing(
                writing,
                new Author(
                        requester.company(),
                        caller.signature(),
                        Author.Via.IMPORT,
                        choices.one("filename").orElse(null),
                        caller,
                        null,
                        requester.intent()),
                choices.overrides());
        for (SheetRun sheet : sheets) {
            Table table = writing.catalog().get(sheet.plan.table().code());
            sheet.recount();
            sheet.lines.read(lookup -> lookup.apply(writing.tx()), lines -> {
                write(editing, sheet, table, lines);
                editing.flush();
                rowsWritten.accept(lines.size());
            });
            Memory.keep(writing.tx(), table, sheet.plan);
        }
        for (SheetRun sheet : sheets) {
            if (choices.mode() == Choices.Mode.REPLACE && !sheet.plan.isNew()) {
                deleteLacking(editing, sheet);
            }
        }
        String changeSet = editing.finish().changeSet();
        return new Result(
                changeSet,
                doubts,
                LateReference.addThoseTo(
                        writing,
                        caller,
                        plan.sheets().stream()
                                .filter(SheetPlan::isNew)
                                .map(sheet -> sheet.table().code())
                                .toList()));
    }

    private void write(Editing editing, SheetRun sheet, Table table, List<Line> lines) {
        List<Draft> drafts = new ArrayList<>();
        Faults faults = new Faults();
        for (Line line : lines) {
            int row = line.row().number();
            doubts.add(sheet.plan, line);
            if (sheet.bad.get(row) || line.isPassedOver() || (line.deletes() && !sheet.deletes(line))) {
                continue;
            }
            // The records may have changed since the check.
            line.problems().forEach(problem -> faults.add(sheet.fault(plan, row, problem.field(), problem.what())));
            if (!line.problems().isEmpty()) {
                continue;
            }
            sheet.count(line);
            Draft.Place place = (field, detail) -> sheet.fault(plan, row, field, detail);
            if (line.deletes()) {
                editing.delete(table, requireNonNull(line.present()), place);
            } else if (line.renames()) {
                editing.update(table, requireNonNull(line.present()), new Draft(line.changes(), place));
            } else if (!line.changes().isEmpty()) {
                Map<Integer, @Nullable String> values = new HashMap<>(line.changes());
                values.putAll(table.keyValues(requireNonNull(line.key())));
                drafts.add(new Draft(values, place));
            }
        }
        faults.refuseIfAny();
        editing.upsert(table, drafts);
    }

    private void deleteLacking(Editing editing, SheetRun sheet) {
        Table table = writing.catalog().get(sheet.plan.table().code());
        Draft.Place lacking = (field, detail) -> Fault.of(plan.about(sheet.plan, LACKING + detail));
        Scans.local(writing.tx(), table, page -> {
            for (DataRecord record : page) {
                if (sheet.countIfLacking(record)) {
                    editing.delete(table, record, lacking);
                }
            }
            editing.flush();
        });
        sheet.doubtOfCompleteness().ifPresent(doubt -> doubts.add(sheet.plan, null, doubt));
    }
}
