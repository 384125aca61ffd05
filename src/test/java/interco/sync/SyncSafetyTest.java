package interco.sync;

import static org.assertj.core.api.Assertions.assertThat;

import interco.db.DatabaseUrl;
import interco.db.Relay;
import interco.testing.Outsider;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.World;
import interco.testing.erp.Central;
import interco.testing.erp.Erp;
import interco.testing.erp.SftpErp;
import interco.testing.erp.SqlErp;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a connector may call, what becomes of its secret, and what a system that answers nonsense can do. */
class SyncSafetyTest {
    @RegisterExtension
    static World world = World.stepped().allowing("trusted=127.0.0.0/8");

    private static TestCompany trusted;

    @BeforeAll
    static void create() {
        trusted = world.company("trusted").table("customer", "no", "name", "limit:decimal");
    }

    @Test
    void aRangeThatIsOpenToOneCompanyIsClosedToTheOthers() {
        TestCompany other = world.company();
        try (Central central = new Central(world);
                SftpErp folder = new SftpErp()) {
            for (Erp erp : List.of(central, SqlErp.postgres(), folder)) {
                trusted.put("connectors/one", "%s", erp.connector());
                trusted.post("connectors/one/test");
                trusted.delete("connectors/one");
                assertThat(other.send("PUT", "connectors/one", "%s", erp.connector())
                                .refused(422))
                        .contains("--allow-network");
            }
        }
    }

    /** The name is not known when it is saved, so only the connection can judge it. */
    @Test
    void aNameThatLaterLeadsInsideIsRefusedAsItIsCalled() {
        TestCompany other = world.company();
        try (Outsider inside = new Outsider()) {
            int port = URI.create(inside.url()).getPort();
            List<String> connectors = new ArrayList<>(List.of(
                    "{kind: 'odata', url: 'https://later.invalid:%d'}",
                    "{kind: 'sftp', host: 'later.invalid', port: %d, user: 'u', secret: 'x', folder: '.', hostKey: 'SHA256:"
                            + "A".repeat(43) + "'}"));
            Stream.of("postgresql", "sqlserver", "mariadb")
                    .forEach(dialect -> connectors.add("{kind: 'sql', dialect: '" + dialect
                            + "', host: 'later.invalid', port: %d, database: 'd', user: 'u', secret: 'x'}"));
            for (int i = 0; i < connectors.size(); i++) {
                other.put("connectors/c" + i, connectors.get(i), port);
            }
            world.names.add("later.invalid");

            other.texts("connectors", "code")
                    .forEach(code -> assertThat(other.send("POST", "connectors/" + code + "/test")
                                    .refused(422))
                            .as(code)
                            .contains("--allow-network"));
            assertThat(inside.take()).isEmpty();
        }
    }

    @Test
    void noConnectorReachesIntercosOwnDatabaseNotEvenThroughARelay() throws IOException {
        DatabaseUrl own = world.databaseUrl();
        String connector =
                "{kind: 'sql', dialect: 'postgresql', host: 'localhost', port: %d, database: '%s', user: '%s', secret: '%s', tls: 'off'}";
        String database = own.toString().replaceFirst(".*/", "");
        assertThat(trusted.send(
                                "PUT",
                                "connectors/own",
                                connector,
                                own.servers().get(0).getPort(),
                                database,
                                own.user(),
                                own.password())
                        .refused(422))
                .contains("own database");

        try (Relay relay = new Relay(own)) {
            trusted.put(
                    "connectors/own",
                    connector,
                    relay.url().servers().get(0).getPort(),
                    database,
                    own.user(),
                    own.password());
            assertThat(trusted.send("GET", "connectors/own/entities").refused(422))
                    .contains("a database of Interco's");
        }
    }

    @Test
    void aSecretIsStoredEncryptedAndIsNotSentToANewAddress() {
        try (Central central = new Central(world);
                Outsider elsewhere = new Outsider()) {
            trusted.put("connectors/moved", "%s", central.connector());
            trusted.patch("connectors/moved", "{name: 'Renamed'}");
            trusted.post("connectors/moved/test");
            assertThat(TestPostgres.dump(world.databaseUrl()).toString()).doesNotContain(central.secret);
            assertThat(trusted.withRole("editor").get("connectors/moved").has("url"))
                    .isFalse();

            for (String change : List.of("{url: '%s'}", "{auth: {tokenUrl: '%s'}}")) {
                assertThat(trusted.send("PATCH", "connectors/moved", change, elsewhere.url())
                                .refused(422))
                        .contains("must be given again");
            }
            assertThat(trusted.send(
                                    "PUT",
                                    "connectors/keyed",
                                    "{kind: 'odata', url: '%s', headers: {Authorization: 'Bearer x'}}",
                                    elsewhere.url())
                            .refused(422))
                    .contains("plain view");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                                | not what an OData service does
            <html>Sign in</html>                                              | not what an OData service does
            {"value": [{"No": "A", "Name": "cut off                           | not what an OData service does
            {"value": [1, 2]}                                                 | not what an OData service does
            {"value": [{"No": "B"}]}                                          | lacks the property Name
            {"value": [], "@odata.nextLink": "Things?page=again"}             | without end
            {"value": [], "@odata.nextLink": "ELSEWHERE/Things"}              | leads to another server
            """)
    void nonsenseStopsItsSyncAndRemovesNothing(String nonsense, String words) {
        String metadata =
                "<Edmx Version='4.0'><Schema Namespace='S'><EntityType Name='T'><Key><PropertyRef Name='No'/></Key><Property Name='No' Type='Edm.String'/><Property Name='Name' Type='Edm.String'/></EntityType>"
                        + "<EntityContainer Name='C'><EntitySet Name='Things' EntityType='S.T'/></EntityContainer></Schema></Edmx>";
        try (Outsider service = new Outsider();
                Outsider elsewhere = new Outsider()) {
            Consumer<String> answering = body -> service.does((request, exchange) -> Outsider.reply(
                            200,
                            request.path().endsWith("$metadata") ? metadata : body,
                            "Content-Type",
                            "application/json")
                    .answer(request, exchange));
            answering.accept("{\"value\": [{\"No\": \"A\", \"Name\": \"a\"}]}");
            trusted.put("connectors/odd", "{kind: 'odata', url: '%s', secret: 'the-token'}", service.url());
            trusted.put("syncs/odd", "{connector: 'odd', entity: 'Things', table: 'customer', direction: 'read'}");
            world.settle();
            answering.accept(nonsense.replace("ELSEWHERE", elsewhere.url()));
            trusted.post("syncs/odd/run?full=true");
            world.settle();

            assertThat(trusted.get("syncs/odd").get("problem").asText()).contains(words);
            assertThat(trusted.rows("customer")).containsExactly("A|a|");
            assertThat(elsewhere.take()).isEmpty();
            trusted.delete("syncs/odd");
        }
    }
}
