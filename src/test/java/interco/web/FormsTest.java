package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Sessions;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a form does when the world has moved on since it was opened, and what pages offer only where it can work. */
class FormsTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("item", "no", "name", "blocked:boolean");
    private final String home = "/c/" + company.code();

    @Test
    void aFormPostedAfterTheSessionEndedSaysSoAndLeadsBack() {
        company.upsert("item", "{no: '1'}");
        String form = home + "/" + company.pathOf("item", "1") + "/edit";
        Tab tab = Tab.admin(company, true).go(form).fill("name", "Desk");
        world.pass(Sessions.LIFE);

        tab.press("Save")
                .sees("nothing was saved")
                .inspect("session-ended")
                .fill("E-mail address", company.code() + "@example.com")
                .fill("Password", Visitor.PASSWORD)
                .press("Sign in");

        assertThat(tab.page().url()).endsWith(form);
        assertThat(new Visitor(world).post(home + "/tokens/1/revoke").header("Location"))
                .endsWith("%2Ftokens");
    }

    @Test
    void aRecordDeletedMeanwhileKeepsItsFormAndATypedKeyLosesItsSpaces() {
        company.upsert("item", "{no: '1', blocked: true}");
        Tab tab = Tab.admin(company, true)
                .go(home + "/" + company.pathOf("item", "1") + "/edit")
                .fill("name", "Desk");
        company.delete(company.pathOf("item", "1"));

        tab.press("Save")
                .sees("Someone deleted this record")
                .inspect("record-deleted")
                .press("Save");
        tab.go(home + "/tables/item/new-record").fill("no", " C1\u00a0").press("Save");

        assertThat(company.rows("item")).containsExactly("1|Desk|true", "C1||");
    }

    @Test
    void reloadingMakesNoSecondSecretAndRemovingAMemberIsConfirmed() {
        Visitor.member(company, "viewer");
        Tab tab = Tab.admin(company, true)
                .go(home + "/tokens")
                .fill("Name", "ERP")
                .press("Create the token")
                .sees("Copy the token now")
                .inspect("token-made");
        tab.page().reload();
        assertThat(tab.page().locator("#secret").count()).isZero();
        tab.go(home + "/people")
                .fill("Who is it for?", "Ann")
                .press("Make an invitation link")
                .sees("/join/")
                .unfold("Remove")
                .inspect("people-remove");
        tab.page().reload();

        assertThat(company.items("tokens")).hasSize(1);
        assertThat(company.items("member-invitations")).hasSize(1);
        assertThat(company.items("members")).hasSize(2);
        tab.unfold("Remove").press("Yes, remove Test Person").sees("The member is removed");
    }

    @Test
    void onlyATopicOrASubscriptionTagsATableAsShared() {
        company.put("sources/shop", "{table: 'item'}");
        company.put(
                "connection-points/erp",
                "{sends: ['Sync.X'], announces: [{document: 'Sync.X', table: 'item', fields: [{source: 'no', xpath: 'ID'}]}]}");
        Tab tab = Tab.admin(company, true).go(home + "/tables");
        assertThat(tab.page().locator("tbody").innerText()).doesNotContain("Subscribed", "Published");

        company.publish("items", "item");
        TestCompany spoke = world.company();
        spoke.link(company).subscribe(company, "items");
        world.settle();

        assertThat(tab.go(home + "/tables").page().locator("tbody").innerText())
                .contains("Published")
                .doesNotContain("Subscribed");
        assertThat(Tab.admin(spoke, true)
                        .go("/c/" + spoke.code() + "/tables")
                        .page()
                        .locator("tbody")
                        .innerText())
                .contains("Subscribed")
                .doesNotContain("Published");
    }

    @Test
    void aSubscribedRecordOffersOnlyWhatCanWork() {
        company.publish("items", "item").upsert("item", "{no: '1', blocked: false}");
        TestCompany spoke = world.company().table("item", "no", "name", "blocked:boolean", "shelf");
        spoke.link(company).subscribe(company, "items");
        world.settle();

        Tab tab = Tab.admin(spoke, true)
                .sees("item 1 created")
                .follow("1 created")
                .sees("item: 1 created by")
                .sees("only their publisher can take them back")
                .inspect("change-set-subscribed");
        assertThat(tab.page().content()).doesNotContain("/revert");
        tab.follow("item 1").follow("Edit").inspect("record-locked");
        assertThat(tab.field("blocked").inputValue()).isEqualTo("No");
        tab.fill("shelf", "A").press("Save");

        assertThat(spoke.rows("item")).containsExactly("1||false|A");
    }

    @Test
    void theDesignerAsksToDiscardInItsOwnWords() {
        company.upsert("item", "{no: '1', name: 'Desk'}");

        Tab tab = Tab.admin(company, true)
                .go(home + "/tables/item/design")
                .tick("Remove field 2")
                .press("Save the table")
                .sees("they may be discarded.")
                .inspect("design-discard");

        assertThat(tab.page().content()).doesNotContain("discard=true");
    }
}
