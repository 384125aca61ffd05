package interco.web.files;

import static java.util.Objects.requireNonNull;

import interco.access.Permission;
import interco.base.Fault;
import interco.base.Refusal;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.files.StagedImport;
import interco.files.StagedImports;
import interco.files.plan.Choices;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** The wizard's third step: the key, the columns' fields, and what to do with the records. */
public final class ColumnPages {
    private final StagedImports imports;

    public ColumnPages(StagedImports imports) {
        this.imports = imports;
    }

    public void register(Site site) {
        Site.Pages importing = site.needing(Permission.IMPORT);
        importing.get(
                "/imports/{id}/columns",
                visit -> whileRead(visit, staged -> {
                    ColumnForm columns = form(visit, staged, staged.choices());
                    columns.fill(visit.form());
                    visit.show("files/columns.jte", columns);
                }));
        importing.post("/imports/{id}/columns", visit -> whileRead(visit, staged -> check(visit, staged)));
    }

    private static void whileRead(Visit visit, Consumer<StagedImport> step) {
        Wizard.whileOpen(visit, staged -> {
            if (staged.survey() == null || staged.survey().grids().isEmpty()) {
                Wizard.go(visit, staged, "/reading");
            } else {
                step.accept(staged);
            }
        });
    }

    private static ColumnForm form(Visit visit, StagedImport staged, Choices choices) {
        Plan plan = Wizard.plan(visit, staged, choices);
        return new ColumnForm(
                staged,
                plan,
                visit.read(Source::all).values().stream()
                        .anyMatch(source -> plan.sheets().stream()
                                .anyMatch(sheet ->
                                        source.rulesFor(sheet.table()).containsValue(Source.LocalEdits.OVERRIDE))),
                plan.sheets().stream()
                        .filter(SheetPlan::isNew)
                        .findFirst()
                        .flatMap(sheet ->
                                visit.read(Catalog::of).named(sheet.table().name()))
                        .orElse(null));
    }

    private void check(Visit visit, StagedImport staged) {
        String into = visit.form().given("into");
        if (into != null) {
            imports.reread(visit.actor(), staged, ColumnForm.earlier(staged).with(Map.of("table", List.of(into))));
            Wizard.go(visit, staged, "/columns");
            return;
        }
        ColumnForm proposal = form(visit, staged, ColumnForm.earlier(staged));
        AtomicReference<Choices> choices = new AtomicReference<>(proposal.plan().choices());
        visit.attempt(
                () -> {
                    choices.set(proposal.read(visit.form()));
                    SheetPlan only = proposal.only();
                    if (only != null && only.isNew() && !visit.form().has("key")) {
                        throw Refusal.invalid("key", "Tick the column, or the columns, that tell the records apart.");
                    }
                    try {
                        imports.check(visit.actor(), staged, requireNonNull(choices.get()));
                    } catch (Refusal refusal) {
                        // An editor can mend a table that may not be created, by choosing other sheets.
                        throw new Refusal(
                                refusal.kind() == Refusal.Kind.FORBIDDEN ? Refusal.Kind.INVALID : refusal.kind(),
                                refusal.detail(),
                                refusal.faults().stream()
                                        .map(fault ->
                                                new Fault(Wording.plain(fault.detail()), fault.field(), null, null))
                                        .toList());
                    }
                    Wizard.go(visit, staged, "");
                },
                () -> {
                    visit.form().relocate(proposal::fieldFor);
                    visit.show("files/columns.jte", form(visit, staged, requireNonNull(choices.get())));
                });
    }
}
