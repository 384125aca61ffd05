package interco.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A delivery misreads no value, and a replay undoes nothing that a person did later. */
class SafeDeliveriesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("item", "no", "name", "stock:integer");

    @Test
    void aNullObjectClearsWhatWasTakenFromIt() {
        TestSource source = new TestSource(company, "fields: [{target: 'name', source: '/vendor/name'}]")
                .post("[{no: 'A', vendor: {name: 'Oak'}}, {no: 'B', vendor: {name: 'Elm'}}]")
                .post("[{no: 'A', vendor: null}, {no: 'B', vendor: {}}]");
        assertThat(source.rows()).containsExactly("A||", "B|Elm|");
    }

    @Test
    void falseIsHeldUntilItIsTakenAsEmptyAndIsNeverAKey() {
        TestSource source =
                new TestSource(company, "").post("{no: 'A', name: 'Desk'}").post("{no: 'A', name: false, stock: 1}");
        assertThat(source.rows()).containsExactly("A|Desk|");

        source.mend("repair").post("{no: 'B', name: false, stock: false}").post("{no: false}");
        assertThat(source.rows()).containsExactly("A||1", "B||");
        assertThat(source.held()).hasSize(1);
    }

    @Test
    void aDamagedKeyOrValueIsHeldAndCanBeRepaired() {
        company.upsert("item", "{no: '0100', name: 'Tür'}");
        TestSource source = new TestSource(company, "").post("{no: 100, stock: 1}");
        assertThat(source.held()).singleElement().asString().contains("0100");
        assertThat(source.mend("repair").rows()).containsExactly("0100|Tür|1");

        assertThat(source.post("{no: 100, name: 'TÃ¼r', stock: 2}").rows()).containsExactly("0100|Tür|1");
        assertThat(source.mend("repair").rows()).containsExactly("0100|Tür|2");

        company.delete(company.pathOf("item", "0100"));
        company.post(TestSource.SOURCE + "/replay?all=true");
        assertThat(source.settled().rows()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "  "})
    void aReplayLeavesEditsDeletesAndRenames(String padding) {
        company.upsert("item", "{no: 'A'}", "{no: 'B'}", "{no: 'C'}", "{no: 'D'}");
        TestSource source = new TestSource(company, "fields: [{target: 'name', source: '/name'}]")
                .post("[{no: 'A_', name: 'Sent', stock: 1}, {no: 'B_'}, {no: 'C_'}, {no: 'D_', type: 'item.deleted'}]"
                        .replace("_", padding));
        company.edit("item", "A", "{name: 'Edited'}");
        company.delete(company.pathOf("item", "B"));
        company.edit("item", "C", "{no: 'Z'}");
        company.upsert("item", "{no: 'D', name: 'Made anew'}");

        company.patch(
                TestSource.SOURCE,
                "{fields: [{target: 'name', source: '/name'}, {target: 'stock', source: '/stock'}]}");
        company.post(TestSource.SOURCE + "/replay?all=true");
        assertThat(source.settled().rows()).containsExactly("A|Edited|1", "D|Made anew|", "Z||");
    }

    @Test
    void aMendedMappingLeavesALaterEdit() {
        company.upsert("item", "{no: 'A', name: 'Desk'}");
        TestSource source = new TestSource(company, "").post("{no: 'A', name: 'Dsek', stock: 'many', count: 5}");
        company.edit("item", "A", "{name: 'Oak desk'}");
        company.patch(
                TestSource.SOURCE,
                "{fields: [{target: 'name', source: '/name'}, {target: 'stock', source: '/count'}]}");
        assertThat(source.settled().rows()).containsExactly("A|Oak desk|5");
    }

    @Test
    void aKeyThatADeliveryHasTwiceIsRemarkedOn() {
        new TestSource(company, "").post("[{no: 'A', name: 'One'}, {no: 'A', name: 'Two'}]");
        assertThat(company.texts(TestSource.SOURCE + "/deliveries", "remark"))
                .singleElement()
                .asString()
                .contains("\"A\"");
    }

    @Test
    void microsoftsHandshakesAreAnsweredAndStoreNothing() {
        Sender sender = new TestSource(company, "").sender();
        Reply token = new Sender(sender.url() + "?validationToken=%3Cb%3Eabc", "none").post("");
        assertThat(List.of(token.status(), token.text())).containsExactly(200, "<b>abc");
        assertThat(token.header("Content-Type")).startsWith("text/plain");

        Reply code = sender.post(TestCompany.json(
                        "[{eventType: 'Microsoft.EventGrid.SubscriptionValidationEvent', data: {validationCode: 'c0de'}}]")
                .toString());
        assertThat(code.status()).isEqualTo(200);
        assertThat(code.json().get("validationResponse").asText()).isEqualTo("c0de");
        assertThat(company.items(TestSource.SOURCE + "/deliveries")).isEmpty();
    }

    @Test
    void aClientThatSendsAllBeforeItReadsGetsThe413() throws IOException {
        Sender sender = new TestSource(company, "").sender();
        URI address = URI.create(sender.url());
        byte[] body = new byte[11 * 1024 * 1024];
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), address.getPort())) {
            socket.getOutputStream()
                    .write(
                            "POST %s HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n"
                                    .formatted(address.getPath(), sender.secret(), body.length)
                                    .getBytes(UTF_8));
            socket.getOutputStream().write(body);
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 413");
        }
    }

    @Test
    void anAddressThatIsTooLongGetsAProblem() {
        // The server closes the connection, which no other test must then use.
        Reply reply = TestCompany.send(
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build(),
                HttpRequest.newBuilder(URI.create(world.url() + "/api/v1/companies?q=" + "x".repeat(9000)))
                        .build());
        assertThat(reply.refused(414)).contains("address");
    }
}
