package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.options.LoadState;
import interco.access.Accounts;
import interco.testing.Office;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import interco.web.topics.TopicForm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a page confirms is what it has shown, and its status is no better than the truth. */
class SafeguardPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company().table("item", "no", "zone");
    private final TestCompany spoke = world.company().link(hub);

    private static Tab go(Tab tab, TestCompany company, String path) {
        return tab.go("/c/" + company.code() + path);
    }

    @Test
    void aPublisherSeesWhatIsHeldBackAndWhatARegroupingOrARevertWouldDo() {
        hub.upsert("item", "{no: '1', zone: 'N'}", "{no: '2', zone: 'N'}", "{no: '3', zone: 'S'}");
        hub.patch("parties/" + spoke.code(), "{groups: ['north']}");
        hub.put(
                "topics/t",
                "{brake: 50, tables: [{table: 'item', partyFilters: {'@north': {zone: 'N'}, '@south': {zone: 'S'}}}]}");
        spoke.subscribe(hub, "t");
        world.settle();
        Tab tab = Tab.admin(hub, true);
        go(tab, hub, "/parties/" + spoke.code() + "/view")
                .fill("Put it in a new group", "South")
                .press("Save")
                .sees("Nothing is saved yet")
                .inspect("party-regroup");
        assertThat(tab.page().locator("tbody td.number").allTextContents()).containsExactly("3", "1", "0");
        assertThat(hub.get("parties/" + spoke.code()).get("groups")).hasSize(1);
        tab.press("Save the groups").sees("The party is saved");
        world.settle();

        hub.upsert("item", "{no: '1', zone: 'W'}", "{no: '2', zone: 'W'}");
        world.settle();
        go(tab, hub, "/map").sees("Held back").inspect("map-held-back");
        go(tab, hub, "/topics/t/view")
                .sees("Held back")
                .follow("Change set 2")
                .unfold("Revert this change set")
                .sees("2 changed, in 1 table (item)")
                .inspect("revert-asks");
    }

    @Test
    void twoRowsForOnePartyAreAlternativesAndAnUnlinkedPartyIsKnownByName() {
        hub.upsert("item", "{no: 'A'}", "{no: 'B'}", "{no: 'C'}");
        Visitor admin = Visitor.member(hub, "admin");
        List<String> form = new ArrayList<>(List.of(
                "step",
                "save",
                "name",
                "T",
                "audience",
                "any",
                "tables",
                "item",
                TopicForm.prefix("item") + "byParty",
                "true"));
        for (int row = 0; row < 2; row++) {
            String at = TopicForm.prefix("item") + "p" + row;
            form.addAll(List.of(at + ".party", spoke.code(), at + ".field", "no", at + ".is", row == 0 ? "A" : "B"));
        }
        admin.post("/c/" + hub.code() + "/topics/new", form.toArray(String[]::new));
        spoke.subscribe(hub, "t");
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("A|", "B|");

        admin.post("/c/" + hub.code() + "/parties/" + spoke.code() + "/unlink");
        admin.post(
                "/c/" + hub.code() + "/parties/invite",
                "party",
                spoke.get("").get("name").asText());
        assertThat(hub.texts("invitations", "party")).containsExactly(spoke.code());
    }

    @Test
    void adoptingAllAdoptsOnlyWhatWasCountedAndCreatingAllAsksFirst() {
        spoke.table("item", "no", "zone").upsert("item", "{no: '1'}", "{no: '2'}", "{no: '3', zone: 'Ours'}");
        hub.publish("t", "item").upsert("item", "{no: '1'}", "{no: '2'}");
        String path = spoke.subscribe(hub, "t");
        world.settle();
        Tab tab = go(Tab.admin(spoke, true), spoke, "/" + path + "/held");
        hub.upsert("item", "{no: '3', zone: 'Theirs'}");
        world.settle();
        tab.press("Adopt all 2").sees("nothing was decided");
        assertThat(spoke.held(path)).hasSize(3);

        tab.fill("Prefix for the keys of those created", "G-")
                .unfold("Create all 3 as new")
                .inspect("matches-create-all")
                .press("Yes, create 3 records");
        assertThat(spoke.rows("item")).hasSize(6);
    }

    @Test
    void backShowsAWizardsStepAgainAndRemovingAMemberListsWhatEnds() {
        Tab tab = go(Tab.admin(hub, true), hub, "/tokens")
                .fill("Name", "ERP")
                .press("Create the token")
                .inspect("tokens-makers");
        go(tab, hub, "/people").unfold("Remove").sees("the API token ERP").inspect("people-remove");
        tab.go("/account").inspect("account-details");

        go(tab, hub, "/topics/new").fill("Name", "Items").tick("item");
        tab.page().waitForLoadState(LoadState.NETWORKIDLE);
        tab.press("Review")
                .sees("Nothing is saved yet")
                .press("Publish the topic")
                .sees("The topic is published");
        tab.page().goBack();
        tab.sees("Nothing is saved yet").press("Publish the topic").sees("The topic is published");
        assertThat(hub.items("topics")).hasSize(1);
    }

    @Test
    void aPartyThatCallsIsTestedAgain() {
        hub.publish("t", "item");
        String path = spoke.subscribe(hub, "t", "pull: 'manual'");
        world.settle();
        world.features()
                .core
                .database()
                .run(
                        hub.actor().companyId(),
                        tx -> tx.update("update party set failing = true where company_id = :company")
                                .execute());
        spoke.post(path + "/pull");
        world.settle();
        assertThat(hub.party(spoke).failing()).isFalse();
    }

    @Test
    void rowsThatBoundOneFieldMustBothHold() {
        Form form = new Form(Map.of())
                .set("f0.field", "no")
                .set("f0.is", "100..")
                .set("f1.field", "no")
                .set("f1.is", "..200");
        assertThat(FilterRows.read(form, "f", "filter", new HashMap<>())).containsEntry("no", "(100..)&(..200)");
    }

    @Test
    void aRevertCountsTheTablesBeyondTheOneShown() {
        hub.table("order", "no", "{code: 'item', type: 'text', references: 'item'}")
                .upsert("item", "{no: '1'}");
        hub.upsert("order", "{no: 'o', item: '1'}");
        hub.edit("item", "1", "{no: '2'}");
        assertThat(Visitor.member(hub, "editor")
                        .get("/c/" + hub.code() + "/history/3?table=item")
                        .text())
                .contains("not only what is listed here", "2 changed, in 2 tables");
    }

    @Test
    void replayingAndSendingAllGoNoFurtherThanTheirPages() {
        JsonNode source = hub.put("sources/shop", "{table: 'item', auth: {scheme: 'bearer'}}");
        TestCompany.deliver(source, "{no: '1'}");
        world.settle();
        Tab tab = go(Tab.admin(hub, true), hub, "/sources/shop/view");
        TestCompany.deliver(source, "{no: '2'}");
        world.settle();
        tab.unfold("Apply all deliveries again").press("Apply them again").sees("Applying 1 again");

        hub.put(
                "endpoints/e",
                "{url: 'https://erp.invalid', tables: ['item'], filters: {item: {no: '1'}}, paused: true}");
        go(tab, hub, "/endpoints/e/view");
        hub.patch("endpoints/e", "{filters: null}");
        tab.unfold("Send all current records").press("Send them all").sees("Someone changed this since you opened it");
    }

    @Test
    void resubmittingAllAndClosingAnAccountSayWhatTheyDo() {
        Office office = new Office(hub);
        office.point("shop", "Process.Order", "");
        office.post("shop", "Process.Order", "PO-1");
        world.settle();
        go(Tab.admin(hub, true), hub, "/documents")
                .unfold("Resubmit all unrouted")
                .sees("Resubmit 1 document")
                .inspect("documents-resubmit-all");

        Accounts accounts = world.features().access.accounts;
        accounts.ensure(Accounts.Applicant.of("Operator", "operator@example.com", Visitor.PASSWORD), true);
        Tab tab = new Tab(world, true)
                .go("/sign-in")
                .fill("E-mail address", "operator@example.com")
                .fill("Password", Visitor.PASSWORD)
                .press("Sign in");
        tab.go("/accounts/" + hub.items("members").get(0).get("id").asLong())
                .unfold("Close this account")
                .sees("This can't be undone")
                .inspect("account-close")
                .press("Close the account of Test Person");
        assertThat(hub.items("members")).isEmpty();
    }
}
