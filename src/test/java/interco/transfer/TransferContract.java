package interco.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import interco.broker.CallFailure;
import interco.broker.Protocol;
import interco.party.Calls;
import interco.party.Credentials;
import interco.party.Party;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.util.Base64;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
        Calls calls = spoke.world().operations().calls;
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
                        .operations()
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
}
