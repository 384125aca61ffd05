package interco.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Json;
import interco.delivery.StandardSignature;
import interco.testing.Office;
import interco.testing.Outsider;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailboxTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String ORDER = "Process.SalesOrder";

    private final Office office = new Office(world.company());
    private final TestCompany company = office.company();
    private final String tokenOfA = office.point("a", ORDER, "").get("token").asText();

    @BeforeEach
    void points() {
        office.point("b", "", ORDER);
        office.flow("a", "b", ORDER);
    }

    private Reply postXml(byte[] body) {
        return company.raw(
                "POST", "connection-points/a/outbox", body, "Content-Type", "application/xml", "Message-Id", "m1");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "UTF-8, false", "UTF-16, false", "UTF-16LE, true", "ISO-8859-1, false"})
    void anOagisBodyNamesItselfInAnyEncodingAndArrivesByteForByte(String encoding, boolean mark) {
        byte[] body = ((mark ? "\uFEFF" : "") + "<?xml version='1.0' encoding='%s'?>\r\n".formatted(encoding)
                        + "<o:Any xmlns:o='urn:any'><ApplicationArea><BODID>Größe</BODID></ApplicationArea><o:DataArea><o:Process/><!-- --><SalesOrder/></o:DataArea></o:Any>")
                .getBytes(Charset.forName(encoding));
        String id = postXml(body).ok().get("id").asText();
        assertThat(company.get("documents/" + id).get("bodId").asText()).isEqualTo("Größe");
        assertThat(company.send("GET", "connection-points/b/inbox/" + id + "/body")
                        .bytes())
                .isEqualTo(body);
        assertThat(company.items("connection-points/b/inbox").get(0).get("body").textValue())
                .isEqualTo(encoding.equals("UTF-8") ? new String(body, UTF_8) : null);
    }

    @Test
    void aDtdBadXmlAndTooMuchAreRefusedWithTheCause() {
        try (Outsider outsider = new Outsider()) {
            String dtd =
                    "<!DOCTYPE a SYSTEM '%s/a.dtd' [<!ENTITY e SYSTEM '%1$s/e'>]><a>&e;</a>".formatted(outsider.url());
            assertThat(postXml(dtd.getBytes(UTF_8)).refused(422)).contains("DTD");
            assertThat(company.send(
                                    "POST",
                                    "connection-points/a/outbox",
                                    "{messageId: 'm', documentName: '%s', body: %s}",
                                    ORDER,
                                    Json.write(dtd))
                            .refused(422))
                    .contains("DTD");
            assertThat(outsider.take()).isEmpty();
        }
        assertThat(postXml("<a><b></a>".getBytes(UTF_8)).refused(422)).contains("not valid XML");
        assertThat(postXml(("<a>".repeat(200) + "</a>".repeat(200)).getBytes(UTF_8))
                        .refused(422))
                .contains("100 deep");
        assertThat(postXml("<a/>".getBytes(UTF_8)).refused(422)).contains("its name is needed");
        postXml(new byte[Body.LARGEST + 1]).refused(413);
        assertThat(company.send(
                                "POST",
                                "connection-points/a/outbox",
                                "{messageId: 'm', documentName: 'Get.Item', body: ''}")
                        .refused(422))
                .contains("It may send Process.SalesOrder");
        assertThat(company.items("documents")).isEmpty();
    }

    @Test
    void aRepeatSendsNothingAndAnotherBodyUnderItsIdIsRefused() {
        String id = office.post("a", ORDER, "m1");
        company.delete("connection-points/b/inbox/" + id);
        company.delete("connection-points/b/inbox/" + id);
        assertThat(office.post("a", ORDER, "m1")).isEqualTo(id);
        assertThat(office.inbox("b")).isEmpty();
        company.send(
                        "POST",
                        "connection-points/a/outbox",
                        "{messageId: 'm1', documentName: '%s', body: 'other'}",
                        ORDER)
                .refused(409);
    }

    @Test
    void aPointsTokenIsGoodForItsMailboxOnly() {
        TestCompany application = new TestCompany(world, company.code(), tokenOfA);
        String id = new Office(application).post("a", ORDER, "m1");
        assertThat(application.items("connection-points/a/inbox")).isEmpty();
        application.send("GET", "connection-points/a/inbox/" + id + "/body").refused(404);
        Stream.of("connection-points/b/inbox", "connection-points/a", "documents", "tables")
                .forEach(path -> application.send("GET", path).refused(401));
        Office other = new Office(world.company());
        other.point("a", ORDER, "");
        new TestCompany(world, other.company().code(), tokenOfA)
                .send("GET", "connection-points/a/inbox")
                .refused(401);
        company.post("connection-points/a/token");
        application.send("GET", "connection-points/a/inbox").refused(401);
    }

    @Test
    void documentsArePushedSignedInOrderAndRetried() {
        try (Outsider erp = new Outsider().does(Outsider.reply(503, ""))) {
            String first = office.post("a", ORDER, "m1");
            String secret = company.patch("connection-points/b", "{pushUrl: '%s'}", erp.url())
                    .get("secret")
                    .asText();
            office.post("a", ORDER, "m2");
            world.settle();
            assertThat(office.state(first)).startsWith("pending");
            erp.does(Outsider.reply(200, ""));
            world.pass(Duration.ofSeconds(10));
            world.settle();
            List<Outsider.Request> calls = erp.take();
            assertThat(calls)
                    .extracting(call -> call.json().at("/data/messageId").asText())
                    .containsExactly("m1", "m1", "m2");
            assertThat(calls)
                    .allSatisfy(call -> assertThat(call.header("webhook-signature"))
                            .isEqualTo(StandardSignature.of(
                                    secret,
                                    call.header("webhook-id"),
                                    Long.parseLong(call.header("webhook-timestamp")),
                                    call.body())));
            assertThat(company.texts("documents", "state")).containsOnly("delivered");
        }
    }

    @Test
    void aPointGoesOnlyOnceNoFlowUsesItAndWhatWaitsThenFails() {
        String id = office.post("a", ORDER, "m1");
        assertThat(company.send("DELETE", "connection-points/b").refused(409)).contains("the flow");
        company.delete("flows/a-b");
        assertThat(company.send("DELETE", "connection-points/b").refused(409)).contains("1 document waiting");
        company.delete("connection-points/b?discard=true");
        assertThat(office.state(id)).startsWith("failed");
    }
}
