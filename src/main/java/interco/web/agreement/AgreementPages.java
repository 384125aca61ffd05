package interco.web.agreement;

import interco.access.Permission;
import interco.agreement.check.Cell;
import interco.agreement.check.Checks;
import interco.agreement.check.Matrix;
import interco.agreement.check.Reminder;
import interco.agreement.check.Reminders;
import interco.agreement.check.Results;
import interco.agreement.check.Schedule;
import interco.base.Expected;
import interco.db.Tx;
import interco.publish.Topics;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.function.Consumer;

/** The matrix, each of its cells, and what publishers remind this company of. */
public final class AgreementPages {
    private static final String CELL = "/agreement/{party}/{topic}/{table}";

    /** {@code outside} are the linked parties that subscribe to nothing here. */
    public record Overview(Matrix matrix, Schedule schedule, List<String> outside) {}

    private final Checks checks;
    private final Topics topics;
    private final Reminders reminders;

    public AgreementPages(Checks checks, Topics topics, Reminders reminders) {
        this.checks = checks;
        this.topics = topics;
        this.reminders = reminders;
    }

    public void register(Site site) {
        Site.Pages operating = site.needing(Permission.OPERATE);
        site.get("/agreement", AgreementPages::overview);
        operating.post("/agreement/check", visit -> {
            checks.checkSoon(visit.actor());
            visit.done("/agreement", "Every subscriber is being asked.");
        });
        site.needing(Permission.PUBLISH)
                .post(
                        "/agreement/schedule",
                        visit -> visit.attempt(
                                () -> {
                                    checks.schedule(
                                            visit.actor(),
                                            new Schedule.Spec(visit.form().given("every")),
                                            Expected.ANY);
                                    visit.done("/agreement", "The schedule is saved.");
                                },
                                () -> overview(visit)));
        site.get(CELL, AgreementPages::show);
        operating.post(
                CELL + "/resync",
                visit -> step(
                        visit,
                        "The whole topic is being sent again. Check again once it has arrived.",
                        cell -> topics.resync(visit.actor(), cell.topic(), cell.party())));
        operating.post(
                CELL + "/remind",
                visit -> step(
                        visit,
                        "Their stewards are reminded.",
                        cell -> checks.remind(visit.actor(), cell.party(), cell.topic(), cell.table())));
        site.get("/reminders", visit -> visit.show("agreement/reminders.jte", visit.read(Reminder::open)));
        operating.post("/reminders/{subscription}/dismiss", visit -> {
            reminders.dismiss(visit.actor(), visit.path("subscription"));
            visit.done("/reminders", "The reminder is dismissed.");
        });
    }

    private static void overview(Visit visit) {
        Overview overview = visit.read(tx -> {
            Matrix matrix = Matrix.of(tx);
            return new Overview(matrix, Schedule.of(tx), matrix.outside(tx));
        });
        visit.form().set("every", overview.schedule.every());
        visit.show("agreement/overview.jte", overview);
    }

    private static Cell cell(Visit visit, Tx tx) {
        return Matrix.of(tx).get(visit.path("party"), visit.path("topic"), visit.path("table"));
    }

    private static void show(Visit visit) {
        visit.show("agreement/cell.jte", visit.read(tx -> {
            Cell cell = cell(visit, tx);
            return CellView.of(visit, cell, Results.findings(tx, cell));
        }));
    }

    private static void step(Visit visit, String notice, Consumer<Cell> step) {
        Cell cell = visit.read(tx -> cell(visit, tx));
        visit.attempt(
                () -> {
                    step.accept(cell);
                    visit.done("/agreement/" + cell.path(), notice);
                },
                () -> show(visit));
    }
}
