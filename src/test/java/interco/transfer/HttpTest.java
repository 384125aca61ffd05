package interco.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HttpTest extends TransferContract {
    @RegisterExtension
    static World us = World.stepped();

    @RegisterExtension
    static World gb = World.stepped();

    @RegisterExtension
    static World hidden = World.stepped().withoutPublicUrl();

    @RegisterExtension
    static World strict = World.stepped().withoutLoopback();

    @Override
    String transfer() {
        return "http";
    }

    @Override
    TestCompany here() {
        return us.company();
    }

    @Override
    TestCompany there() {
        return gb.company();
    }

    @Test
    void aSubscriberThatCannotBeReachedGetsEverythingByAsking() {
        TestCompany branch = hidden.company().link(hub, "http");
        branch.subscribe(hub, "items");
        World.settle(us, hidden);
        hub.upsert("item", "{no: '1'}");
        World.settle(us, hidden);
        assertThat(branch.rows("item")).isEmpty();
        hidden.pass(Duration.ofMinutes(1));
        World.settle(us, hidden);
        assertThat(branch.rows("item")).containsExactly("1||");
        assertThat(Visitor.member(hub, "viewer")
                        .get("/c/%s/parties/%s/view".formatted(hub.code(), branch.code()))
                        .text())
                .contains("Linked one way", "notify it of a change");
        assertThat(hub.send(
                                "PUT",
                                "parties/other",
                                "{invitation: %s}",
                                hidden.company()
                                        .post("invitations", "{party: 'x'}")
                                        .get("invitation"))
                        .refused(422))
                .contains("--public-url");
    }

    @Test
    void anAddressInAnInvitationOrAnIntroductionPassesTheGuard() {
        assertThat(strict.company()
                        .send(
                                "PUT",
                                "parties/host",
                                "{invitation: %s}",
                                hub.post("invitations", "{party: 'x'}").get("invitation"))
                        .refused(422))
                .contains("--allow-network");
        TestCompany guarded = strict.company();
        spoke.link(guarded, "http");
        assertThat(guarded.post("parties/" + spoke.code() + "/test")
                        .get("detail")
                        .asText())
                .contains("--allow-network");
    }

    @Test
    void anOutageShowsInPlainWordsAndARotationWaitsItOut() {
        String subscription = spoke.subscribe(hub, "items");
        settle();
        hub.upsert("item", "{no: '1'}");
        us.stop();
        try {
            assertThat(spoke.post("parties/" + hub.code() + "/secret")
                            .get("reached")
                            .asBoolean())
                    .isFalse();
            spoke.post(subscription + "/pull");
            gb.settle();
            assertThat(spoke.state(subscription)).isEqualTo("unreachable");
            assertThat(spoke.get("parties/" + hub.code()).get("lastError").asText())
                    .contains("The party could not be reached");
        } finally {
            us.start();
        }
        gb.pass(Duration.ofMinutes(1));
        settle();
        assertThat(spoke.rows("item")).containsExactly("1||");
        assertThat(spoke.party(hub).rotatedAt()).isNotNull();
        assertThat(spoke.party(hub).secretHash()).isEqualTo(hub.party(spoke).secretHash());
        assertThat(spoke.get("parties/" + hub.code()).get("failing").asBoolean())
                .isFalse();
    }

    @Test
    void bothSidesRotatingAtOnceEndWithOneSecret() {
        for (TestCompany[] pair : new TestCompany[][] {{hub, spoke}, {spoke, hub}}) {
            pair[1].world().stop();
            pair[0].post("parties/" + pair[1].code() + "/secret");
            pair[1].world().start();
        }
        Stream.of(us, gb).forEach(world -> world.pass(Duration.ofMinutes(1)));
        settle();
        assertThat(List.of(hub.party(spoke), spoke.party(hub)))
                .allSatisfy(party -> assertThat(party.rotatedAt()).isNotNull());
        assertThat(spoke.party(hub).secretHash()).isEqualTo(hub.party(spoke).secretHash());
    }
}
