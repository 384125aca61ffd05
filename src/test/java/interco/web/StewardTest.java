package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.assertions.PlaywrightAssertions;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StewardTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub =
            world.company().table("customer", "no", "name", "country", "vat").publish("customers", "customer");
    private final TestCompany spoke = world.company().link(hub);

    @BeforeEach
    void fill() {
        hub.upsert(
                "customer",
                "{no: '1', name: 'Alder', country: 'DE', vat: 'DE 11'}",
                "{no: '2', name: 'Birch', country: 'FR', vat: 'FR22'}",
                "{no: '3', name: 'Cedar', country: 'AT', vat: 'AT33'}");
    }

    @ParameterizedTest(name = "with JavaScript: {0}")
    @ValueSource(booleans = {true, false})
    void aTopicIsMappedAndAValueOverriddenAndGivenBack(boolean scripts) {
        spoke.table("client", "id", "title", "land", "origin");
        Tab tab = Tab.admin(spoke, scripts)
                .follow("Subscriptions")
                .follow("New subscription")
                .follow("Subscribe to customers")
                .tick("Let me choose and map")
                .press("Continue")
                .choose("Into our table", "client")
                .press("Show its fields")
                .choose("title is filled from", "name")
                .choose("Local edits of title", "Can be overridden")
                .choose("land is filled from", "country")
                .unfold("to translate for land")
                .fill("Their value of land", "DE")
                .fill("Our value of land", "D")
                .choose("origin is filled from", "A constant")
                .fill("Constant for origin", "group")
                .tick("vat")
                .choose("Field to filter by", "country")
                .fill("Expression", "DE|")
                .press("Review")
                .sees("a value is missing");
        if (scripts) {
            tab.inspect("wizard-mapping");
        }
        tab.fill("Expression", "DE|AT").press("Review").sees("2 created");
        tab.page().goBack();
        tab.sees("a value is missing");
        tab.page().goForward();
        tab.sees("2 created").press("Subscribe");
        world.settle();
        assertThat(spoke.rows("client")).containsExactly("1|Alder|D|group|DE 11", "3|Cedar|AT|group|AT33");

        tab.follow("Edit").press("Continue").press("Review").sees("2 unchanged").press("Save the subscription");
        tab.follow("Tables")
                .follow("client")
                .follow("1")
                .follow("Edit")
                .fill("title", "Ours")
                .press("Save");
        hub.edit("customer", "1", "{name: 'Alder AG'}");
        world.settle();
        tab.page().reload();
        tab.sees("The publisher's value: Alder AG");
        if (scripts) {
            tab.inspect("record-overridden");
        }
        tab.press("Use the publisher's value for title");
        assertThat(spoke.rows("client")).contains("1|Alder AG|D|group|DE 11");
    }

    @Test
    void matchesAreReviewedOneByOneAndTogether() {
        spoke.table("customer", "no", "name", "country", "vat")
                .upsert(
                        "customer",
                        "{no: 'A', name: 'Alder Ltd', vat: 'de11'}",
                        "{no: 'B', vat: 'FR-22'}",
                        "{no: '3', name: 'Another'}");
        String subscription = spoke.subscribe(hub, "customers", "tables: [{source: 'customer', matchOn: ['vat']}]");
        world.settle();
        Tab tab = Tab.admin(spoke, true)
                .sees("has 3 held records")
                .follow("See why")
                .sees("Alder Ltd (differs)")
                .press("Adopt our A")
                .sees("Decided for 1 record");
        tab.tick("customer 2 is held")
                .press("Adopt the ticked")
                .sees("Clashes with your records")
                .press("Create as new 3")
                .sees("the key 3 is taken")
                .inspect("held-clash");
        tab.fill("no for a new record", "G3").press("Create as new 3").sees("Nothing is held");
        assertThat(spoke.rows("customer"))
                .containsExactly("3|Another||", "A|Alder|DE|DE 11", "B|Birch|FR|FR22", "G3|Cedar|AT|AT33");
        tab.press("Compare").sees("Both sides agree").inspect("compare");
        tab.follow("Tables")
                .follow("customer")
                .follow("A")
                .unfold("Undo the adoption")
                .press("Make it our own again")
                .sees("Alder Ltd");
        assertThat(spoke.held(subscription)).containsExactly("1:match");
    }

    @Test
    void aFilterIsCountedAsItIsTypedAndABrakeAsksBeforeAMassChange() {
        spoke.subscribe(hub, "customers");
        world.settle();
        Tab tab = Tab.admin(hub, true)
                .follow("Topics")
                .follow("customers")
                .follow("Edit")
                .choose("Field to filter by", "country")
                .fill("Expression", "(DE")
                .sees("this bracket is not closed")
                .fill("Expression", "<>FR")
                .sees("2 of 3")
                .tick("Each party or group")
                .choose("Party or group", Show.words(spoke.code()))
                .fill("Brake, in percent (optional)", "50")
                .press("Review")
                .sees("Yes 2 0 1")
                .press("Save the topic");
        hub.upsert("customer", "{no: '1', name: 'x'}", "{no: '3', name: 'x'}");
        world.settle();
        tab.sees("The brake has stopped this topic")
                .inspect("topic-braked")
                .follow("See it, and revert it")
                .unfold("Revert this change set")
                .press("Revert it")
                .sees("The change set is reverted");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|Alder|DE|DE 11", "3|Cedar|AT|AT33");
    }

    @Test
    void aStaleFormOverwritesNothingAndKeepsWhatWasTyped() {
        Tab tab = Tab.admin(hub, true)
                .follow("Tables")
                .follow("customer")
                .follow("1")
                .follow("Edit")
                .fill("name", "Mine");
        hub.edit("customer", "1", "{name: 'Theirs', country: 'CH'}");
        tab.press("Save")
                .sees("nothing was saved")
                .sees("changed this to \"Theirs\"")
                .inspect("record-stale");
        assertThat(hub.rows("customer")).contains("1|Theirs|CH|DE 11");
        tab.press("Save");
        assertThat(hub.rows("customer")).contains("1|Mine|CH|DE 11");
    }

    @Test
    void aTableIsDesignedAndAReferenceChosenFromAList() {
        Tab tab = Tab.admin(hub, true)
                .follow("Tables")
                .follow("New table")
                .follow("Design a table")
                .fill("Table name", "Order")
                .fill("Name of field 3", "Customer")
                .choose("Table that field 3 refers to", "customer")
                .fill("Name of field 4", "State")
                .choose("Type of field 4", "Choice")
                .press("Save the table")
                .sees("State is a choice, and needs options")
                .inspect("design-errors")
                .fill("Options of field 4", "Open\nClosed")
                .press("Save the table")
                .follow("New record")
                .fill("No.", "A")
                .fill("Customer", "ced");
        PlaywrightAssertions.assertThat(tab.page().locator("datalist option")).hasText(new String[] {"Cedar"});
        tab.choose("State", "Open")
                .press("Save")
                .sees("customer ced, which doesn't exist")
                .fill("Customer", "3")
                .press("Save")
                .follow("3")
                .sees("Cedar");
        tab.follow("Tables")
                .follow("Order")
                .follow("Fields")
                .tick("Remove field 4")
                .press("Save the table")
                .sees("would discard its values in 1 record")
                .tick("Discard the values")
                .press("Save the table");
        assertThat(hub.rows("order")).containsExactly("A||3");
    }

    @Test
    void twoCompaniesLinkByInvitationAndUnlink() {
        TestCompany guest = world.company();
        String invitation = Tab.admin(hub, true)
                .follow("Parties")
                .follow("Link a party")
                .fill("Which company is it for?", "Guest Ltd")
                .press("Make an invitation")
                .inspect("party-invited")
                .page()
                .locator("#secret")
                .textContent();
        Tab.admin(guest, true)
                .follow("Link a party")
                .fill("Paste the invitation", invitation)
                .press("See who is inviting")
                .sees(Show.words(hub.code()) + " invites you")
                .inspect("party-inviter")
                .press("Accept the invitation")
                .sees("customers")
                .fill("Put it in a new group", "Head offices")
                .press("Save")
                .unfold("Unlink this party")
                .press("Unlink " + Show.words(hub.code()))
                .sees("has ended");
        assertThat(hub.get("parties/guest-ltd").get("linked").asBoolean()).isFalse();
        assertThat(guest.get("parties/" + hub.code()).at("/groups/0").asText()).isEqualTo("head-offices");
    }
}
