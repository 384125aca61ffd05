package interco.monitor;

import interco.base.Text;
import interco.delivery.Pusher;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.function.ToLongFunction;

/** The vitals as Prometheus reads them. */
public final class Metrics {
    private record Figure(String name, String meaning, ToLongFunction<Vitals.Load> value) {}

    private static final List<Figure> FIGURES = List.of(
            new Figure("records", "Active records", Vitals.Load::records),
            new Figure(
                    "backlog.messages",
                    "Messages and webhooks that are received and not processed",
                    Vitals.Load::backlog),
            new Figure(
                    "oldest.waiting.seconds",
                    "How long the oldest of those has waited",
                    Vitals.Load::oldestWaitingSeconds),
            new Figure("held.records", "Held records", Vitals.Load::held),
            new Figure(
                    "deliveries.waiting",
                    "Calls that wait for an endpoint or a connection point's address",
                    Vitals.Load::deliveriesWaiting),
            new Figure(
                    "delivery.targets.failing",
                    "Such addresses that are failing or disabled",
                    Vitals.Load::targetsFailing),
            new Figure("documents.pending", "Documents that a receiver has yet to take", Vitals.Load::documentsPending),
            new Figure("documents.unrouted", "Unrouted documents", Vitals.Load::documentsUnrouted),
            new Figure("documents.held", "Documents that can't be translated yet", Vitals.Load::documentsHeld),
            new Figure(
                    "syncs.unreachable",
                    "Syncs whose system can't be reached, or refuses the secret",
                    Vitals.Load::syncsUnreachable),
            new Figure(
                    "syncs.stopped",
                    "Syncs that the brake, a file or their mapping has stopped",
                    Vitals.Load::syncsStopped),
            new Figure(
                    "syncs.oldest.seconds",
                    "The longest that a sync has gone without a look at its system that ended well",
                    Vitals.Load::oldestSyncSeconds));

    private Metrics() {}

    /** The registry lasts one scrape, so a company that is gone leaves nothing behind. */
    public static String scrape(Vitals vitals, Pusher pusher) {
        PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        try {
            List.of(new JvmMemoryMetrics(), new JvmThreadMetrics(), new UptimeMetrics())
                    .forEach(binder -> binder.bindTo(registry));
            vitals.companies()
                    .forEach(load -> FIGURES.forEach(
                            figure -> Gauge.builder("interco." + figure.name, () -> figure.value.applyAsLong(load))
                                    .description(figure.meaning)
                                    .tag("company", load.code())
                                    .register(registry)));
            Gauge.builder("interco.jobs.due", vitals.jobs()::due)
                    .description("Background jobs that wait for a worker")
                    .register(registry);
            Gauge.builder("interco.jobs.oldest.seconds", vitals.jobs()::oldestSeconds)
                    .description("How long the oldest of those has waited")
                    .register(registry);
            Gauge.builder("interco.jobs.failing", vitals.jobs()::failing)
                    .description("Jobs whose last try failed")
                    .register(registry);
            Gauge.builder("interco.database.bytes", vitals::databaseBytes)
                    .description("The size of the database")
                    .register(registry);
            Gauge.builder("interco.memory.budget.bytes", vitals.memory()::budget)
                    .description("The memory that this server's work may take")
                    .register(registry);
            Gauge.builder("interco.memory.taken.bytes", vitals.memory()::taken)
                    .description("How much of that is drawn")
                    .register(registry);
            vitals.limitsMet()
                    .forEach(met -> FunctionCounter.builder("interco.limits.met", met, one -> (double) one.times())
                            .description("Work that this server has refused or put off")
                            .tag("company", met.company())
                            .tag("limit", Text.word(met.limit()))
                            .register(registry));
            for (boolean succeeded : List.of(true, false)) {
                FunctionCounter.builder(
                                "interco.delivery.attempts", pusher, counted -> (double) counted.attempts(succeeded))
                        .description("Calls that this server has made to such addresses")
                        .tag("outcome", succeeded ? "delivered" : "failed")
                        .register(registry);
            }
            return registry.scrape();
        } finally {
            registry.close();
        }
    }
}
