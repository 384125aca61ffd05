package interco.web.control;

import interco.access.Permission;
import interco.broker.Protocol;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.request.Asking;
import interco.request.Request;
import interco.request.Requests;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import interco.web.tables.RecordForm;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asking a record's owner for a change or for a new record, and what has come of that. */
public final class RequestPages {
    /** The record is null for a new one. There are several ways where several subscriptions fill the table. */
    public record Wish(
            Table table, @Nullable DataRecord record, String owner, List<Option> ways, List<RecordForm.Input> inputs) {}

    private final Requests requests;

    public RequestPages(Requests requests) {
        this.requests = requests;
    }

    public static String tone(Protocol.RequestState state) {
        return switch (state) {
            case SENDING -> "busy";
            case PENDING -> "warn";
            case APPLIED -> "good";
            case REJECTED -> "bad";
            case CANCELLED -> "idle";
        };
    }

    public void register(Site site) {
        Site.Pages editing = site.needing(Permission.EDIT_RECORDS);
        site.get(
                "/requests",
                visit -> visit.show("requests/list.jte", visit.read(tx -> Request.list(tx, visit.slice()))));
        site.get("/requests/{id}", RequestPages::show);
        editing.post(
                "/requests/{id}/cancel",
                visit -> visit.attempt(
                        () -> {
                            requests.cancel(visit.actor(), visit.path("id"));
                            visit.done(
                                    "/requests/" + visit.path("id"),
                                    "The owner is told. Unless it has decided by then, the request is cancelled.");
                        },
                        () -> show(visit)));
        for (String path : List.of("/tables/{table}/request", "/tables/{table}/records/{id}/request")) {
            editing.get(path, RequestPages::ask);
            editing.post(
                    path,
                    visit -> visit.attempt(
                            () -> visit.done(
                                    "/requests/"
                                            + requests.create(
                                                    visit.actor(),
                                                    visit.path("table"),
                                                    recordId(visit),
                                                    visit.form().given("subscription"),
                                                    visit.form().given("reason"),
                                                    table -> RecordForm.draft(visit, table)),
                                    "The request is on its way."),
                            () -> ask(visit)));
        }
    }

    private static @Nullable String recordId(Visit visit) {
        return visit.ctx().pathParamMap().get("id");
    }

    private static void show(Visit visit) {
        visit.show("requests/show.jte", visit.read(tx -> Request.get(tx, visit.path("id"))));
    }

    private static void ask(Visit visit) {
        Form form = visit.form();
        visit.show("requests/form.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            DataRecord record = Optional.ofNullable(recordId(visit))
                    .map(id -> Records.get(tx, table, id))
                    .orElse(null);
            List<Asking> ways = record == null ? Asking.into(tx, table) : List.of();
            Asking way = Requests.way(
                    tx,
                    table,
                    record,
                    ways.isEmpty() || form.given("subscription") != null
                            ? form.given("subscription")
                            : ways.get(0).subscription().code());
            form.set("subscription", way.subscription().code());
            return new Wish(
                    table,
                    record,
                    way.owner(),
                    Option.all(
                            ways,
                            one -> visit.ctx().path() + "?subscription="
                                    + one.subscription().code(),
                            Asking::owner),
                    way.fields(record != null).stream()
                            .map(field -> RecordForm.input(tx, visit, table, record, field, false, null))
                            .toList());
        }));
    }
}
