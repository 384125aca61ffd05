package interco.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Json;
import interco.testing.Node;
import interco.testing.Soon;
import interco.testing.TestPostgres;
import interco.testing.erp.SqlErp;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A partner's jar, compiled against {@code broker.spi} alone, in the packaged product. */
@Tag("jar")
class PartnerJarTest {
    @TempDir
    Path folder;

    private static void run(String tool, Object... arguments) {
        assertThat(ToolProvider.findFirst(tool)
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                Stream.of(arguments).map(Object::toString).toArray(String[]::new)))
                .isZero();
    }

    private Path build() throws IOException {
        Path source = Path.of("src/test/resources/partner");
        Path classes = folder.resolve("classes");
        Path jar = Files.createDirectory(folder.resolve("plugins")).resolve("partner.jar");
        run("jar", "cf", folder.resolve("spi.jar"), "-C", "target/classes", "interco/broker/spi");
        run(
                "javac",
                "-proc:none",
                "-cp",
                folder.resolve("spi.jar"),
                "-d",
                classes,
                source.resolve("example/Currencies.java"),
                source.resolve("example/XmlSerialization.java"),
                source.resolve("example/PrefixedTables.java"));
        run("jar", "cf", jar, "-C", classes, ".", "-C", source, "META-INF");
        return jar;
    }

    @Test
    void itReplicatesAndItsLossStopsOnlyItsOwnSubscription() throws IOException, URISyntaxException {
        Path jar = build();
        Files.copy(
                Path.of(org.mariadb.jdbc.Driver.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI()),
                jar.resolveSibling("mariadb.jar"));
        try (Node node = new Node(
                folder.resolve("log"),
                "--database-url",
                Node.urlOf(TestPostgres.freshDatabase()),
                "--data",
                folder.toString(),
                "--plugins",
                jar.getParent().toString(),
                "--json-logs")) {
            node.start().awaitReady();
            String table = "{key: ['no'], fields: [{code: 'no', type: 'text'}, {code: 'name', type: 'text'}]}";
            node.call("PUT", "hub", "{name: 'Hub'}");
            node.call("PUT", "spoke", "{name: 'Spoke'}");
            node.call("PUT", "hub/tables/item", table);
            node.call("PUT", "hub/topics/xml", "{serialization: 'xml', tables: [{table: 'item'}]}");
            node.call("PUT", "hub/tables/unit", table);
            node.call("PUT", "hub/topics/json", "{tables: [{table: 'unit'}]}");
            node.call("POST", "hub/topics/json/subscribers", "{companies: ['spoke']}");
            node.call("PUT", "spoke/tables/group_item", table);
            String subscription = "{party: 'hub', topic: 'xml', processing: 'prefixed'}";
            assertThat(Node.tryCall(node.request("PUT", "spoke/subscriptions/xml", subscription))
                            .orElseThrow()
                            .refused(422))
                    .contains("has not set up the processing Prefixed tables");
            assertThat(Node.tryCall(node.request("PUT", "spoke/plugins/prefixed", "{settings: {prefix: '?'}}"))
                            .orElseThrow()
                            .refused(422))
                    .contains("small letters");
            node.call("PUT", "spoke/plugins/prefixed", "{settings: {prefix: 'group_'}}");
            node.call("PUT", "spoke/subscriptions/xml", subscription);
            assertThat(Node.tryCall(node.request("DELETE", "spoke/plugins/prefixed", ""))
                            .orElseThrow()
                            .refused(409))
                    .contains("is used for");
            node.call("POST", "hub/tables/item/records/batch", "{upsert: [{no: '0100', name: '<a> & b'}]}");
            Soon.until(() -> node.get("spoke/tables/group_item/records")
                    .at("/items/0/values/name")
                    .asText()
                    .equals("<a> & b"));

            node.call("PUT", "hub/connectors/java", "{kind: 'currencies', language: 'de'}");
            node.call(
                    "PUT",
                    "hub/syncs/in",
                    "{connector: 'java', entity: 'currencies', table: 'currency', direction: 'read'}");
            Soon.until(() -> node.get("hub/tables/currency/records?key=CHF")
                    .at("/items/0/values/name")
                    .asText()
                    .equals("Schweizer Franken"));

            node.close();
            Files.delete(jar);
            node.start().awaitReady();
            node.call("POST", "hub/tables/item/records/batch", "{upsert: [{no: '0200'}]}");
            node.call("POST", "hub/tables/unit/records/batch", "{upsert: [{no: 'KG'}]}");
            node.call("POST", "spoke/subscriptions/xml/pull", "");
            Soon.until(() -> node.get("spoke/tables/unit").get("recordCount").asInt() == 1
                    && node.get("spoke/subscriptions/xml")
                            .get("problem")
                            .asText()
                            .contains("is missing")
                    && node.get("hub/topics/xml").get("warnings").toString().contains("is not installed"));
            node.call("PATCH", "spoke/subscriptions/xml", "{paused: true}");

            node.call("POST", "hub/syncs/in/run", "");
            Soon.until(() -> node.get("hub/syncs/in").get("problem").asText().contains("not installed"));

            assertLogIsJsonWithoutSecrets(node);
            assertMariaDbsDriverIsFound(node);
        }
    }

    private static void assertMariaDbsDriverIsFound(Node node) {
        node.call("PUT", "hub/connectors/maria", "%s", SqlErp.mariaDb().connector());
        node.call("POST", "hub/connectors/maria/test", "");
    }

    private static void assertLogIsJsonWithoutSecrets(Node node) {
        String id = Node.tryCall(HttpRequest.newBuilder(URI.create(node.url() + "/join/a-secret-link")))
                .orElseThrow()
                .header("X-Request-Id");
        Soon.until(() -> node.output().contains(id));
        assertThat(node.output().lines().filter(line -> line.contains(id)).map(line -> Json.read(line, JsonNode.class)))
                .singleElement()
                .satisfies(line -> {
                    assertThat(line.at("/mdc/requestId").asText()).isEqualTo(id);
                    assertThat(line.get("formattedMessage").asText()).isEqualTo("GET /join/{secret} 404");
                });
        assertThat(node.output()).doesNotContain("a-secret-link", Node.TOKEN);
    }
}
