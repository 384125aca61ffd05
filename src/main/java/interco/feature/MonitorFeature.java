package interco.feature;

import interco.api.Api;
import interco.api.WatchApi;
import interco.monitor.Alerts;
import interco.monitor.Vitals;
import interco.web.Site;
import interco.web.company.DashboardPages;
import interco.web.company.WatchPages;
import interco.work.Workers;

/** The dashboard, the map, alerts, status and metrics. */
public final class MonitorFeature implements Feature {
    private final Alerts alerts;
    private final Core core;

    MonitorFeature(Core core) {
        this.core = core;
        alerts = new Alerts(
                core.database(), core.settings().mailer(), core.settings().publicUrl());
    }

    @Override
    public void jobs(Workers workers) {
        alerts.register(workers);
    }

    @Override
    public void api(Api api) {
        new WatchApi(
                        core.database(),
                        this::vitals,
                        core.pusher(),
                        core.settings().metricsToken())
                .register(api);
    }

    @Override
    public void pages(Site site) {
        new WatchPages(alerts, this::vitals, core.database().activities()).register(site);
        new DashboardPages(core.database(), core.companies()).register(site);
    }

    public Vitals vitals() {
        return Vitals.of(core.database(), core.companies(), core.broker());
    }
}
