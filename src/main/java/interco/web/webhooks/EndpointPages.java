package interco.web.webhooks;

import static java.util.Objects.requireNonNull;

import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.data.record.RecordCounts;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.delivery.PushTargets;
import interco.endpoint.Endpoint;
import interco.endpoint.EndpointSpec;
import interco.endpoint.Endpoints;
import interco.web.FilterRows;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The endpoints: their list, their form and their log. */
public final class EndpointPages {
    public record Detail(Endpoint endpoint, List<Table> tables, long records, PushPages.Log log) {}

    public record Editor(@Nullable Endpoint endpoint, List<Table> tables) {}

    private final Endpoints endpoints;
    private final PushTargets targets;

    public EndpointPages(Endpoints endpoints, PushTargets targets) {
        this.endpoints = endpoints;
        this.targets = targets;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        String one = "/endpoints/{code}";
        site.get(
                "/endpoints",
                visit -> visit.show(
                        "endpoints/list.jte",
                        visit.read(tx -> Endpoint.all(tx).stream()
                                .map(endpoint -> endpoint.status(tx))
                                .toList())));
        connecting.get("/endpoints/new", visit -> edit(visit, null));
        connecting.post("/endpoints/new", visit -> submit(visit, null));
        site.get(one + "/view", visit -> show(visit, endpoint(visit)));
        connecting.get(one + "/edit", visit -> {
            Endpoint endpoint = endpoint(visit);
            EndpointSpec spec = endpoint.spec();
            Form form = visit.form()
                    .set("name", spec.name())
                    .set("url", spec.url())
                    .set("batch", spec.batch())
                    .tick("paused", Boolean.TRUE.equals(spec.paused()))
                    .set("tag", Expected.tagOf(spec));
            requireNonNull(spec.tables())
                    .forEach(table ->
                            FilterRows.fill(form.tick(input(table), true), input(table) + ".f", spec.filterOf(table)));
            edit(visit, endpoint);
        });
        connecting.post(one + "/edit", visit -> submit(visit, endpoint(visit)));
        site.needing(Permission.OPERATE).post(one + "/send-all", visit -> {
            endpoints.sendAll(visit.actor(), visit.path("code"), visit.form().expected());
            visit.done(path(visit.path("code")), "All current records are on their way.");
        });
        connecting.post(one + "/delete", visit -> {
            endpoints.delete(visit.actor(), visit.path("code"), Expected.ANY);
            visit.done("/endpoints", "The endpoint is removed.");
        });
        new PushPages(
                        targets,
                        "endpoints",
                        (tx, code) -> Endpoint.get(tx, code).named(),
                        visit -> show(visit, endpoint(visit)))
                .register(site);
    }

    public static String path(String code) {
        return "/endpoints/" + code + "/view";
    }

    public static String input(String table) {
        return "t." + table;
    }

    private static Endpoint endpoint(Visit visit) {
        return visit.read(tx -> Endpoint.get(tx, visit.path("code")));
    }

    private static void show(Visit visit, Endpoint endpoint) {
        visit.show(
                "endpoints/show.jte",
                visit.read(tx -> new Detail(
                        endpoint,
                        endpoint.tables(tx),
                        endpoint.tables(tx).stream()
                                .mapToLong(RecordCounts.of(tx)::in)
                                .sum(),
                        PushPages.Log.of(
                                visit,
                                tx,
                                "/endpoints/" + endpoint.code(),
                                endpoint.id(),
                                endpoint.status(tx).state(),
                                NewSecrets.take(visit).secret()))));
    }

    private static void edit(Visit visit, @Nullable Endpoint endpoint) {
        visit.show(
                "endpoints/edit.jte",
                new Editor(endpoint, visit.read(Catalog::of).all()));
    }

    private void submit(Visit visit, @Nullable Endpoint endpoint) {
        Form form = visit.form();
        if (!form.has("step", "save")) {
            edit(visit, endpoint);
            return;
        }
        Map<String, String> inputs = new HashMap<>();
        visit.attempt(
                () -> {
                    List<String> tables = visit.read(Catalog::of).all().stream()
                            .map(Table::code)
                            .filter(table -> form.has(input(table)))
                            .toList();
                    Map<String, Map<String, String>> filters = new TreeMap<>();
                    tables.forEach(table ->
                            filters.put(table, FilterRows.read(form, input(table) + ".f", "filters." + table, inputs)));
                    filters.values().removeIf(Map::isEmpty);
                    EndpointSpec spec = new EndpointSpec(
                            form.get("name"),
                            form.get("url").strip(),
                            tables,
                            filters,
                            form.number("batch", "The most events in a call"),
                            form.has("paused"));
                    if (endpoint != null) {
                        endpoints.put(visit.actor(), endpoint.code(), spec, form.expected());
                        visit.done(path(endpoint.code()), "The endpoint is saved.");
                    } else {
                        Endpoint created = endpoints
                                .put(
                                        visit.actor(),
                                        Codes.forNew(
                                                form.get("name"),
                                                visit.read(Endpoint::all),
                                                Endpoint::code,
                                                Endpoint::name),
                                        spec,
                                        Expected.ABSENT)
                                .value();
                        NewSecrets.secret(visit.read(tx -> targets.secret(tx, created.id())))
                                .showAt(visit, path(created.code()));
                    }
                },
                () -> {
                    form.relocate(name -> inputs.getOrDefault(name, name));
                    edit(visit, endpoint);
                });
    }
}
