package interco.bench;

import static org.assertj.core.api.Assertions.assertThat;

import interco.db.EmbeddedPostgres;
import interco.testing.Node;
import interco.testing.Outsider;
import interco.testing.TestCompany;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Two servers of one database: how soon one takes over from the other, and how fast it refuses while the database is away. */
final class Failover {
    private static final int REQUESTS = 20;

    private Failover() {}

    static void run(Rig rig) {
        Node survivor;
        try (EmbeddedPostgres database = EmbeddedPostgres.start(rig.folder.resolve("outside"));
                Outsider erp = new Outsider()) {
            Node victim = rig.server("victim", database.url());
            victim.call("PUT", "hub", "{name: 'Hub'}");
            victim.call("PUT", "hub/tables/item", Items.TABLE);
            victim.call("PUT", "hub/endpoints/erp", "{url: '%s', tables: ['item']}", erp.url());
            erp.does((request, exchange) ->
                    LockSupport.parkNanos(Duration.ofMinutes(1).toNanos()));

            victim.call("POST", "hub/tables/item/records/batch", "{upsert: [{no: 'A'}]}");
            awaitCall(erp);
            // It starts only now, so that the job is the victim's.
            survivor = rig.server("survivor", database.url());
            Rig.report(
                    "from a server's death in a call, until another repeats the call",
                    Rig.millis(() -> {
                        victim.kill();
                        erp.does(Outsider.reply(204, ""));

                        awaitCall(erp);
                    }),
                    "ms");
        }
        Rig.report(
                "a 503 while the database is away, the slowest of " + REQUESTS,
                IntStream.range(0, REQUESTS)
                        .mapToDouble(n -> Rig.millis(() -> assertThat(TestCompany.send(
                                                TestCompany.HTTP,
                                                survivor.request("GET", "hub/tables/item", "")
                                                        .build())
                                        .status())
                                .isEqualTo(503)))
                        .max()
                        .orElseThrow(),
                "ms");
    }

    private static void awaitCall(Outsider erp) {
        Rig.await(Duration.ofMillis(20), () -> !erp.take().isEmpty());
    }
}
