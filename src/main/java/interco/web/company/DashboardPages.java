package interco.web.company;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Companies;
import interco.access.Company;
import interco.base.Codes;
import interco.base.Expected;
import interco.db.Database;
import interco.http.Route;
import interco.monitor.Dashboard;
import interco.monitor.Topology;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;
import java.util.List;

/** The dashboards and the maps: of one company, and across all that a person belongs to. */
public final class DashboardPages {
    public record Overview(List<Dashboard> companies) {}

    private final Database database;
    private final Companies companies;

    public DashboardPages(Database database, Companies companies) {
        this.database = database;
        this.companies = companies;
    }

    public void register(Site site) {
        site.add(HandlerType.GET, "/", Route.Needs.CALLER, this::overview);
        site.add(HandlerType.POST, "/companies", Route.Needs.OPERATOR, this::create);
        site.add(HandlerType.GET, "/map", Route.Needs.CALLER, visit -> map(visit, visit.memberships()));
        site.get("", visit -> visit.show("company/dashboard.jte", visit.read(Dashboard::of)));
        site.get("/map", visit -> map(visit, List.of(visit.actor())));
    }

    private void overview(Visit visit) {
        visit.show(
                "company/overview.jte",
                new Overview(visit.memberships().stream()
                        .map(membership -> database.in(membership.companyId(), Dashboard::of))
                        .toList()));
    }

    private void map(Visit visit, List<Actor> memberships) {
        visit.show(
                "company/map.jte",
                Drawing.of(Topology.of(
                        database, memberships.stream().map(Actor::company).toList())));
    }

    private void create(Visit visit) {
        Form form = visit.form();
        visit.attempt(
                () -> {
                    String code = requireNonNullElse(
                            form.given("code"),
                            Codes.from(
                                    form.get("name"),
                                    '-',
                                    taken -> companies.byCode(taken).isPresent()));
                    Company company = companies
                            .put(visit.caller(), code, new Companies.Spec(form.get("name")), Expected.ABSENT)
                            .value();
                    visit.go("/", company.name() + " is created.");
                },
                () -> overview(visit));
    }
}
