package interco.web.files;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.files.StagedImport;
import interco.files.StagedImports;
import interco.files.plan.Choices;
import interco.files.plan.ImportTables;
import interco.files.plan.Plan;
import interco.web.Visit;
import java.util.function.Consumer;

/** What the wizard's steps share. */
final class Wizard {
    private Wizard() {}

    static StagedImport staged(Visit visit) {
        return visit.read(tx -> StagedImports.get(tx, visit.path("id")));
    }

    /** An import that can no longer be changed leads to its own page, as when someone goes back in the browser. */
    static void whileOpen(Visit visit, Consumer<StagedImport> step) {
        StagedImport staged = staged(visit);
        if (staged.isOpen()) {
            step.accept(staged);
        } else {
            go(visit, staged, "");
        }
    }

    static void go(Visit visit, StagedImport staged, String step) {
        visit.go("/c/" + visit.actor().company().code() + "/imports/" + staged.id() + step, null);
    }

    static Plan plan(Visit visit, StagedImport staged, Choices choices) {
        return Plan.of(requireNonNull(staged.survey()), choices, visit.read(ImportTables::of));
    }

    static Refusal refusal(StagedImport.Problem problem) {
        return new Refusal(Refusal.Kind.INVALID, problem.detail(), problem.errors());
    }
}
