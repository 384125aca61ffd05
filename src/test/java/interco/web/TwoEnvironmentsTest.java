package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Artemis;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TwoEnvironmentsTest {
    @RegisterExtension
    static Artemis artemis = new Artemis();

    @RegisterExtension
    static World us = World.stepped();

    @RegisterExtension
    static World gb = World.stepped();

    private final TestCompany hub = us.company().table("item", "no", "name").publish("items", "item");
    private final TestCompany spoke = gb.company();

    @Test
    void anInvitationLinksTwoEnvironmentsAndOneSubscribes() {
        hub.upsert("item", "{no: '1', name: 'Desk'}");
        String invitation = Tab.admin(hub, true)
                .follow("Parties")
                .follow("Link a party")
                .tick("Or let any number")
                .fill("Put each in this group", "Europe")
                .press("Make an invitation")
                .sees("for any number of companies")
                .inspect("remote-invited")
                .page()
                .locator("#secret")
                .textContent();
        Tab tab = Tab.admin(spoke, true)
                .follow("Link a party")
                .fill("Paste the invitation", invitation)
                .press("See who is inviting")
                .sees(Show.words(hub.code()) + " invites you")
                .sees("It is in another environment")
                .inspect("remote-inviter")
                .press("Accept the invitation")
                .press("Test the connection")
                .sees("answered")
                .press("Change the link's secret")
                .sees("The link has a new secret")
                .inspect("remote-party")
                .follow("Subscribe to items")
                .press("Continue")
                .sees("1 created")
                .press("Subscribe");
        World.settle(us, gb);
        tab.follow("Tables").follow("item").sees("Desk");
        assertThat(hub.get("parties/" + spoke.code()).at("/groups/0").asText()).isEqualTo("europe");

        us.stop();
        try {
            tab.follow("Parties")
                    .follow(Show.words(hub.code()))
                    .sees("The party could not be reached")
                    .sees("Not answering")
                    .inspect("remote-party-down");
        } finally {
            us.start();
        }
    }

    @Test
    void aServiceBusIsSetUpInTheBrowser() {
        Tab tab = Tab.admin(hub, true)
                .follow("Parties")
                .follow("Plug-ins")
                .fill("Connection string", artemis.connectionString())
                .fill("This company's queue", "missing")
                .press("Test and save")
                .sees("refused the queue missing")
                .fill("Connection string", artemis.connectionString())
                .fill("This company's queue", artemis.queue("us"))
                .press("Test and save")
                .sees("The settings work")
                .inspect("remote-transfers");
        String invitation = tab.follow("Parties")
                .follow("Link a party")
                .fill("Which company is it for?", "GB")
                .choose("Reached by", "AMQP service bus")
                .press("Make an invitation")
                .page()
                .locator("#secret")
                .textContent();
        assertThat(artemis.connect(spoke)
                        .put("parties/us", "{invitation: '%s'}", invitation)
                        .get("transfer")
                        .asText())
                .isEqualTo("amqp");
    }
}
