package interco.api.agreement;

import interco.access.Permission;
import interco.agreement.check.Cell;
import interco.agreement.check.Checks;
import interco.agreement.check.Matrix;
import interco.agreement.check.Reminder;
import interco.agreement.check.Reminders;
import interco.agreement.check.Results;
import interco.agreement.check.Schedule;
import interco.api.Api;
import interco.api.ApiCall;
import interco.base.Expected;
import interco.base.Slice;
import interco.db.Tx;
import interco.publish.Topics;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.time.Instant;

/** The matrix, its checks and its next steps. */
public final class AgreementApi {
    private static final String CELL = "/agreement/{party}/{topic}/{table}";

    private record ReminderJson(String subscription, String table, Instant at, String detail) {}

    private final Checks checks;
    private final Topics topics;
    private final Reminders reminders;

    public AgreementApi(Checks checks, Topics topics, Reminders reminders) {
        this.checks = checks;
        this.topics = topics;
        this.reminders = reminders;
    }

    public void register(Api api) {
        Api.Routes operating = api.needing(Permission.OPERATE);
        api.get("/agreement", call -> cells(call, call.page()));
        operating.post("/agreement/check", call -> {
            Slice.Request page = call.page();
            checks.checkNow(call.actor());
            return cells(call, page);
        });
        api.get("/agreement/schedule", call -> tagged(call, call.read(Schedule::of)));
        api.needing(Permission.PUBLISH)
                .add(
                        HandlerType.PUT,
                        "/agreement/schedule",
                        call -> tagged(
                                call, checks.schedule(call.actor(), call.body(Schedule.Spec.class), call.expected())));
        api.get(
                CELL + "/records",
                call -> CellJson.records(call, call.read(tx -> Results.findings(tx, cell(call, tx))), id -> null));
        operating.act(CELL + "/resync", HttpStatus.ACCEPTED, call -> {
            Cell cell = call.read(tx -> cell(call, tx));
            topics.resync(call.actor(), cell.topic(), cell.party());
        });
        operating.act(
                CELL + "/remind",
                HttpStatus.NO_CONTENT,
                call -> checks.remind(call.actor(), call.path("party"), call.path("topic"), call.path("table")));
        api.get(
                "/reminders",
                call -> call.page()
                        .of(call.read(Reminder::open), Reminder::subscription)
                        .map(one -> new ReminderJson(one.subscription(), one.tableName(), one.at(), one.words())));
        operating.delete(
                "/reminders/{subscription}", call -> reminders.dismiss(call.actor(), call.path("subscription")));
    }

    private static Slice<CellJson> cells(ApiCall call, Slice.Request page) {
        return page.of(call.read(Matrix::of).taken(), Cell::path).map(cell -> CellJson.of(cell, null));
    }

    private static Cell cell(ApiCall call, Tx tx) {
        return Matrix.of(tx).get(call.path("party"), call.path("topic"), call.path("table"));
    }

    private static Schedule.Spec tagged(ApiCall call, Schedule schedule) {
        call.ctx().header("ETag", Expected.tagOf(schedule.spec()));
        return schedule.spec();
    }
}
