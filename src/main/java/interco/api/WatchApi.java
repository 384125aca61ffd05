package interco.api;

import interco.base.Slice;
import interco.db.Database;
import interco.delivery.Pusher;
import interco.monitor.Metrics;
import interco.monitor.Vitals;
import io.javalin.http.HandlerType;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an operator's monitoring asks. */
public final class WatchApi {
    private final Database database;
    private final Supplier<Vitals> vitals;
    private final Pusher pusher;
    private final @Nullable String metricsToken;

    public WatchApi(Database database, Supplier<Vitals> vitals, Pusher pusher, @Nullable String metricsToken) {
        this.database = database;
        this.vitals = vitals;
        this.pusher = pusher;
        this.metricsToken = metricsToken;
    }

    public void register(Api api) {
        api.get(
                "/under-way",
                call -> new Slice<>(database.activities().underWay(call.actor().companyId()), null));
        api.addPublic("/healthz", () -> Map.of("status", "ok"));
        api.addPublic("/readyz", () -> {
            database.check();
            return Map.of("status", "ready");
        });
        api.addForOperator(HandlerType.GET, "/api/v1/status", null, (ctx, caller) -> vitals.get());
        api.addForOperator(HandlerType.GET, "/metrics", metricsToken, (ctx, caller) -> {
            ctx.contentType("text/plain; version=0.0.4; charset=utf-8").result(Metrics.scrape(vitals.get(), pusher));
            return null;
        });
    }
}
