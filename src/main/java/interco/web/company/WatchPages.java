package interco.web.company;

import interco.access.Permission;
import interco.base.Text;
import interco.http.Route;
import interco.limit.Activities;
import interco.monitor.Alerts;
import interco.monitor.Trouble;
import interco.monitor.Vitals;
import interco.web.Option;
import interco.web.Site;
import io.javalin.http.HandlerType;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A person's alerts, a company's long work, and the operator's status page. */
public final class WatchPages {
    private final Alerts alerts;
    private final Supplier<Vitals> vitals;
    private final Activities activities;

    public WatchPages(Alerts alerts, Supplier<Vitals> vitals, Activities activities) {
        this.activities = activities;
        this.alerts = alerts;
        this.vitals = vitals;
    }

    public void register(Site site) {
        site.add(
                HandlerType.GET,
                "/status",
                Route.Needs.OPERATOR,
                visit -> visit.show("company/status.jte", vitals.get()));
        site.get(
                "/under-way",
                visit -> visit.show(
                        "company/underWay.jte", activities.met(visit.actor().companyId())));
        site.get("/alerts", visit -> {
            visit.form().setAll("kinds", visit.read(tx -> Alerts.wishOf(tx, visit.account())));
            visit.show(
                    "company/alerts.jte", Option.all(List.of(Trouble.Kind.values()), Text::word, Trouble.Kind::label));
        });
        site.needing(Permission.READ).post("/alerts", visit -> {
            alerts.wish(
                    visit.actor(),
                    visit.account(),
                    Stream.of(Trouble.Kind.values())
                            .filter(kind -> visit.form().has("kinds", Text.word(kind)))
                            .toList());
            visit.done("/alerts", "Your alerts are saved.");
        });
    }
}
