package interco.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.db.DatabaseUrl;
import interco.testing.Contract;
import interco.testing.Outsider;
import interco.testing.Reply;
import interco.testing.Soon;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.Visitor;
import interco.testing.World;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WatchTest {
    @RegisterExtension
    static World world = World.stepped();

    private static Reply get(String path, String token) {
        URI uri = URI.create(world.url() + path);
        return Contract.check(
                "GET",
                uri,
                TestCompany.send(
                        TestCompany.HTTP,
                        HttpRequest.newBuilder(uri)
                                .header("Authorization", "Bearer " + token)
                                .build()));
    }

    @Test
    void theMetricsShowTheBacklogItsAgeHeldRecordsAndDeliveries() {
        TestCompany hub = world.company().table("item", "no", "name").publish("items", "item");
        TestCompany spoke =
                world.company("watched").table("item", "no", "name:integer").link(hub);
        hub.upsert("item", "{no: '1', name: 'no number'}", "{no: '2', name: '2'}");
        try (Outsider erp = new Outsider().does(Outsider.reply(500, ""))) {
            spoke.put("endpoints/erp", "{url: '%s', tables: ['item']}", erp.url());
            spoke.subscribe(hub, "items", "tables: [{source: 'item'}]");
            world.settle();
        }
        JsonNode source = spoke.table("own", "no").put("sources/shop", "{table: 'own', auth: {scheme: 'bearer'}}");
        TestCompany.deliver(source, "{}");
        world.pass(Duration.ofSeconds(90));

        assertThat(get("/metrics", World.METRICS_TOKEN).text().lines())
                .contains(
                        "interco_backlog_messages{company=\"watched\"} 1.0",
                        "interco_oldest_waiting_seconds{company=\"watched\"} 90.0",
                        "interco_held_records{company=\"watched\"} 1.0",
                        "interco_deliveries_waiting{company=\"watched\"} 1.0",
                        "interco_delivery_attempts_total{outcome=\"failed\"} 1.0");
        assertThat(get("/api/v1/status", World.OPERATOR_TOKEN)
                        .ok()
                        .at("/jobs/oldestSeconds")
                        .asInt())
                .isEqualTo(90);
        assertThat(get("/api/v1/status", World.METRICS_TOKEN).status()).isEqualTo(401);
        assertThat(get("/metrics", spoke.withRole("admin").token()).status()).isEqualTo(403);
    }

    @Test
    void theServerIsReadyOnlyWhileItsDatabaseAnswers() {
        String name = world.databaseUrl().jdbc().replaceFirst(".*/", "");
        DatabaseUrl other = TestPostgres.freshDatabase();
        TestPostgres.execute(
                other,
                "alter database %s allow_connections false".formatted(name),
                "select pg_terminate_backend(pid, 10000) from pg_stat_activity where datname = '%s'".formatted(name));
        assertThat(get("/readyz", "").refused(503)).contains("database");
        assertThat(get("/api/v1/companies", World.OPERATOR_TOKEN).refused(503)).contains("database");
        assertThat(get("/healthz", "").status()).isEqualTo(200);
        TestPostgres.execute(other, "alter database %s allow_connections true".formatted(name));
        Soon.until(() -> get("/readyz", "").status() == 200);
    }

    @Test
    void signingInIsThrottledByTheAddressThatATrustedProxyNames() {
        Visitor person = Visitor.member(world.company(), "viewer");
        Visitor guesser = new Visitor(world);
        IntStream.range(0, 5)
                .forEach(n -> guesser.via("10.0.0." + n + ", 192.0.2.1").signIn(person.email(), "wrong"));
        assertThat(guesser.signIn(person.email(), Visitor.PASSWORD).status()).isEqualTo(429);
        assertThat(guesser.via("192.0.2.2")
                        .signIn(person.email(), Visitor.PASSWORD)
                        .status())
                .isEqualTo(303);
    }
}
