package interco.party;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PartiesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company().table("item", "no");
    private final TestCompany spoke = world.company();

    private String invite(String body) {
        return hub.post("invitations", body).get("invitation").asText();
    }

    @Test
    void anInvitationLinksOnceAndMayBeRepeatedByTheSameCompany() {
        String invitation = invite("{party: 'guest'}");
        assertThat(hub.items("parties")).isEmpty();
        assertThat(hub.items("invitations")).hasSize(1);
        assertThat(spoke.withRole("admin")
                        .send("PUT", "parties/host", "{invitation: '%s'}", invitation)
                        .status())
                .isEqualTo(201);
        assertThat(spoke.send("PUT", "parties/host", "{invitation: '%s'}", invitation)
                        .status())
                .isEqualTo(200);
        assertThat(hub.texts("parties", "code")).containsExactly("guest");
        assertThat(world.company()
                        .send("PUT", "parties/host", "{invitation: '%s'}", invitation)
                        .refused(422))
                .contains("has been used");
    }

    @Test
    void anExpiredOrDamagedInvitationIsRefused() {
        String invitation = invite("{party: 'guest'}");
        assertThat(spoke.send("PUT", "parties/host", "{invitation: '%s'}", invitation.substring(0, 40))
                        .refused(422))
                .contains("not a whole invitation");
        world.pass(Invitations.LIFE);
        assertThat(spoke.send("PUT", "parties/host", "{invitation: '%s'}", invitation)
                        .refused(422))
                .contains("expired");
        assertThat(spoke.items("parties")).isEmpty();
    }

    @Test
    void aReusableInvitationPutsEachNewcomerInItsGroup() {
        String invitation = invite("{reusable: true, groups: ['eu']}");
        hub.put("topics/items", "{subscribers: ['@eu'], tables: [{table: 'item'}]}");
        for (TestCompany newcomer : List.of(spoke, world.company())) {
            newcomer.put("parties/hub", "{invitation: '%s'}", invitation);
            assertThat(newcomer.texts("parties/hub/topics", "code")).containsExactly("items");
        }
    }

    @Test
    void aCompanysTokenLinksNoOtherCompanyDirectly() {
        assertThat(spoke.withRole("admin")
                        .send("PUT", "parties/hub", "{company: '%s'}", hub.code())
                        .refused(422))
                .contains("You administer no company");
        assertThat(hub.items("parties")).isEmpty();
    }

    @Test
    void aPartyIsShownItselfAndThoseMarkedVisible() {
        TestCompany shown = world.company().link(hub);
        world.company().link(hub);
        spoke.link(hub);
        hub.patch("parties/" + shown.code(), "{visible: true}");
        assertThat(spoke.texts("parties/" + hub.code() + "/parties", "code"))
                .containsExactlyInAnyOrder(spoke.code(), shown.code());
    }

    @Test
    void unlinkingStopsEverythingAtOnceAndLinkingAgainCatchesUp() {
        String subscription = spoke.link(hub.publish("items", "item")).subscribe(hub, "items");
        hub.upsert("item", "{no: '1'}");
        world.settle();
        hub.upsert("item", "{no: '2'}");
        hub.post("parties/" + spoke.code() + "/unlink");
        assertThat(spoke.state(subscription)).isEqualTo("refused");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1");
        assertThat(spoke.send("DELETE", "parties/" + hub.code()).refused(409)).contains("the subscription");
        spoke.link(hub);
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("1", "2");
    }

    @Test
    void aPartyThatGetsAnEarlierOnesCodeInheritsNothing() {
        hub.put("parties/friend", "{company: '%s'}", spoke.code());
        hub.put("topics/items", "{subscribers: ['friend'], tables: [{table: 'item'}]}");
        hub.delete("parties/friend");
        TestCompany newcomer = world.company();
        hub.put("parties/friend", "{company: '%s'}", newcomer.code());
        assertThat(newcomer.items("parties/" + hub.code() + "/topics")).isEmpty();
        assertThat(newcomer.send("GET", "parties/" + hub.code() + "/topics/items/tables")
                        .refused(404))
                .isEqualTo(newcomer.send("GET", "parties/" + hub.code() + "/topics/other/tables")
                        .refused(404)
                        .replace("other", "items"));
    }

    @Test
    void aReusableInvitationTakesNoCodeThatAnotherHasReserved() {
        String named = invite("{party: '%s'}".formatted(spoke.code()));
        spoke.put("parties/hub", "{invitation: '%s'}", invite("{reusable: true}"));
        world.company().put("parties/hub", "{invitation: '%s'}", named);
        assertThat(hub.items("parties")).hasSize(2);
    }
}
