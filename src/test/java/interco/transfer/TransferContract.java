package interco.transfer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.document.Body;
import interco.party.Calls;
import interco.party.Credentials;
import interco.party.Party;
import interco.testing.Office;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every transfer must carry: each operation of the protocol, in both directions, at every size. */
abstract class TransferContract {
    TestCompany hub;
    TestCompany spoke;

    abstract String transfer();

    /** A new company on the inviting side. */
    abstract TestCompany here();

    /** A new company on the accepting side. */
    abstract TestCompany there();

    @BeforeEach
    void link() {
        hub = here().table("item", "no", "name", "price:decimal").publish("items", "item");
        spoke = there().link(hub, transfer());
    }

    void settle() {
        World.settle(hub.world(), spoke.world());
    }

    private void pass(Duration time) {
        Stream.of(hub.world(), spoke.world()).distinct().forEach(world -> world.pass(time));
    }

    @Test
    void aPartyShowsItsTopicsTablesAndParties() {
        String party = "parties/" + hub.code();
        assertThat(spoke.get(party).get("transfer").asText()).isEqualTo(transfer());
        assertThat(spoke.texts(party + "/topics", "code")).containsExactly("items");
        assertThat(spoke.texts(party + "/topics/items/tables", "code")).containsExactly("item");
        assertThat(spoke.texts(party + "/parties", "code")).containsExactly(spoke.code());
        spoke.send("GET", party + "/topics/other/tables").refused(404);
        assertThat(hub.post("parties/" + spoke.code() + "/test").get("reached").asBoolean())
                .isTrue();
    }

    @Test
    void recordsFlowBothWaysAsWrittenAndAreAccountedFor() {
        hub.upsert("item", "{no: '0100', name: 'Grüße 😀 \"NA\"', price: '1.00'}", "{no: 'gone'}");
        String subscription = spoke.subscribe(hub, "items");
        spoke.table("unit", "code").publish("units", "unit").upsert("unit", "{code: 'KG'}");
        hub.subscribe(spoke, "units");
        settle();
        hub.edit("item", "0100", "{no: '0101'}");
        hub.delete(hub.pathOf("item", "gone"));
        settle();
        assertThat(spoke.rows("item")).containsExactly("0101|Grüße 😀 \"NA\"|1.00");
        assertThat(hub.rows("unit")).containsExactly("KG");
        assertThat(hub.texts("topics/items/register", "behind")).containsExactly("0");
        assertThat(hub.texts(hub.pathOf("item", "0101") + "/whereabouts", "status"))
                .containsExactly("current");
        assertThat(spoke.post(subscription + "/compare").get("equal").asInt()).isEqualTo(1);
        spoke.delete(subscription);
        settle();
        assertThat(hub.items("topics/items/register")).isEmpty();
    }

    @Test
    void aLoadOfSeveralMegabytesThatDoNotCompressArrivesWhole() {
        Random random = new Random(1);
        hub.upsert(
                "item",
                IntStream.range(0, 70)
                        .mapToObj(n -> {
                            byte[] noise = new byte[60_000];
                            random.nextBytes(noise);
                            return "{no: '%d', name: '%s'}"
                                    .formatted(n, Base64.getEncoder().encodeToString(noise));
                        })
                        .toArray(String[]::new));
        spoke.subscribe(hub, "items");
        settle();
        assertThat(spoke.rows("item").equals(hub.rows("item"))).isTrue();
    }

    @Test
    void eitherSideCanChangeTheSecretAndTheOldOneLastsADay() {
        Party before = spoke.party(hub);
        assertThat(hub.post("parties/" + spoke.code() + "/secret")
                        .get("reached")
                        .asBoolean())
                .isTrue();
        Calls calls = spoke.world().features().links.calls;
        assertThat(calls.to(before, Protocol.FIND_TOPICS, new Protocol.Nothing())
                        .items())
                .hasSize(1);
        pass(Credentials.OVERLAP);
        assertThatThrownBy(() -> calls.to(before, Protocol.FIND_TOPICS, new Protocol.Nothing()))
                .hasMessageContaining("ended the link");
        spoke.post("parties/" + hub.code() + "/secret");
        pass(Credentials.OVERLAP);
        assertThat(hub.post("parties/" + spoke.code() + "/test").get("reached").asBoolean())
                .isTrue();
        assertThat(spoke.texts("parties/" + hub.code() + "/topics", "code")).containsExactly("items");
    }

    @Test
    void eitherSideCanEndTheLinkAndANewInvitationMendsIt() {
        String subscription = spoke.subscribe(hub, "items");
        settle();
        spoke.post("parties/" + hub.code() + "/unlink");
        assertThat(hub.get("parties/" + spoke.code()).get("linked").asBoolean()).isFalse();
        hub.upsert("item", "{no: '1'}");
        spoke.link(hub, transfer());
        settle();
        assertThat(spoke.rows("item")).containsExactly("1||");
        hub.post("parties/" + spoke.code() + "/unlink");
        assertThat(spoke.state(subscription)).isEqualTo("refused");
    }

    private List<Office> offices(String request, String reply) {
        Office x = new Office(hub);
        Office y = new Office(spoke);
        x.point("a", request, reply);
        x.network(y, reply, request);
        x.flow("a", "net", request);
        y.network(x, request, reply);
        y.point("b", reply, request);
        y.flow("net", "b", request);
        return List.of(x, y);
    }

    private static List<String> headers(Office office, String point) {
        JsonNode item =
                office.company().items("connection-points/" + point + "/inbox").get(0);
        return Stream.of("tenantId", "messageId", "fromLogicalId", "toLogicalId")
                .map(header -> item.get(header).asText())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"Process.SalesOrder, Acknowledge.SalesOrder", "Get.Item, Show.Item"})
    void aRequestCrossesAndItsReplyFindsItsWayBackWithoutAnyLogicalIdCrossing(String request, String reply) {
        List<Office> both = offices(request, reply);
        Office x = both.get(0);
        Office y = both.get(1);
        String asked = x.post("a", request, "m1", "toLogicalId: '%s'".formatted(x.logicalId("net")));
        settle();
        assertThat(headers(y, "b")).containsExactly(spoke.code(), "m1", y.logicalId("net"), "lid://default");
        y.post("b", reply, "m1", "toLogicalId: '%s'".formatted(y.logicalId("net")), "inReplyTo: 'm1'");
        settle();
        assertThat(headers(x, "a")).containsExactly(hub.code(), "m1", x.logicalId("net"), "lid://default");
        assertThat(hub.get("documents/" + asked).get("replies")).hasSize(1);
        for (int side = 0; side < 2; side++) {
            TestCompany company = both.get(side).company();
            assertThat(company.texts("documents", "id").stream()
                            .map(id -> company.get("documents/" + id).toString())
                            .collect(joining()))
                    .doesNotContain(
                            "lid://interco." + both.get(1 - side).company().code() + ".");
        }
    }

    @Test
    void theLargestDocumentCrossesAndOneThatIsNotLetInFailsAtItsSender() {
        List<Office> both = offices("Sync.Item", "Sync.Other");
        byte[] noise = new byte[Body.LARGEST];
        new Random(1).nextBytes(noise);
        both.get(0).post("a", "Sync.Item", "small");
        hub.raw("POST", "connection-points/a/outbox", noise, "Message-Id", "large", "Document-Name", "Sync.Item")
                .ok();
        settle();
        assertThat(Arrays.equals(
                        spoke.send(
                                        "GET",
                                        "connection-points/b/inbox/"
                                                + spoke.texts("connection-points/b/inbox", "id")
                                                        .get(1) + "/body")
                                .bytes(),
                        noise))
                .isTrue();

        both.get(1).network(both.get(0), "", "");
        String refused = both.get(0).post("a", "Sync.Item", "refused");
        settle();
        assertThat(both.get(0).state(refused)).startsWith("failed").contains("does not let this document in");
        both.get(1).network(both.get(0), "Sync.Item", "");
        hub.post("documents/" + refused + "/resubmit");
        settle();
        assertThat(both.get(1).inbox("b")).containsExactly("small", "large", "refused");
    }

    @Test
    void anInvitationWorksOnce() {
        JsonNode invitation = hub.post("invitations", "{party: 'guest', transfer: '%s'}", transfer())
                .get("invitation");
        TestCompany guest = there();
        guest.put("parties/host", "{invitation: %s}", invitation);
        guest.put("parties/host", "{invitation: %s}", invitation);
        assertThat(there().send("PUT", "parties/host", "{invitation: %s}", invitation)
                        .refused(422))
                .contains("has been used");
    }

    @Test
    void anUnknownOperationIsAnsweredAsUnsupported() {
        assertThatThrownBy(() -> spoke.world()
                        .features()
                        .links
                        .calls
                        .to(
                                spoke.party(hub),
                                new Protocol.Operation<>(
                                        "fromTheFuture", Protocol.Nothing.class, Protocol.Nothing.class),
                                new Protocol.Nothing()))
                .isInstanceOfSatisfying(
                        CallFailure.class,
                        failure -> assertThat(failure.kind()).isEqualTo(CallFailure.Kind.UNSUPPORTED));
    }

    @Test
    void anOverlapCanBeEndedOnBothSidesAtOnce() {
        String old = hub.party(spoke).secretHash();
        assertThat(hub.post("parties/" + spoke.code() + "/secret?endOverlap=true")
                        .get("reached")
                        .asBoolean())
                .isTrue();
        for (TestCompany side : List.of(hub, spoke)) {
            assertThat(side.world()
                            .features()
                            .core
                            .database()
                            .<String>in(
                                    side.actor().companyId(),
                                    tx -> tx.query(
                                                    "select concat(secret_hash, next_hash, old_hash) from party where company_id = :company")
                                            .mapTo(String.class)
                                            .one()))
                    .doesNotContain(old);
        }
        assertThat(spoke.post("parties/" + hub.code() + "/test").get("reached").asBoolean())
                .isTrue();
    }
}
