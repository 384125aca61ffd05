package interco.control;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Rules, merging, approval and requests, as people do them  in a browser. */
class ControlPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company().table("vendor", "no", "name", "iban");

    @BeforeEach
    void fill() {
        hub.upsert("vendor", "{no: '1', name: 'Müller', iban: 'none'}", "{no: '2', name: 'MULLER.'}");
    }

    /** Another admin each time, on the company's dashboard. */
    private static Tab someone(TestCompany company) {
        return new Tab(world, true)
                .go("/sign-in")
                .fill("E-mail address", Visitor.member(company, "admin").email())
                .fill("Password", Visitor.PASSWORD)
                .press("Sign in")
                .go("/c/" + company.code());
    }

    private static Tab vendors(TestCompany company) {
        return someone(company).follow("Tables").follow("vendor");
    }

    @Test
    void aRuleIsAddedAndWhatBreaksItIsMendedUnderApproval() {
        Tab author = vendors(hub)
                .follow("Quality")
                .follow("Add rules")
                .choose("Format of iban", "IBAN")
                .fill("Pattern of name", "(")
                .tick("Changes of the fields that I tick");
        author.page().locator("#approval input[value=iban]").check();
        author.press("Save")
                .sees("The pattern of name is wrong")
                .inspect("rules")
                .fill("Pattern of name", "")
                .press("Save")
                .sees("is not a valid IBAN")
                .inspect("quality")
                .follow("Mend 1")
                .fill("iban", "DE89370400440532013000")
                .fill("Reason", "Their letter")
                .inspect("record-form-approval")
                .press("Save")
                .sees("your own")
                .follow("vendor 1")
                .sees("Waits for approval")
                .inspect("record-pending");
        // The designer knows nothing of rules, and must not lose them.
        author.go("/c/" + hub.code() + "/tables/vendor/design")
                .press("Save the table")
                .sees("is saved");

        Tab approver = someone(hub)
                .sees("Approval is wanted for 1 proposal")
                .follow("Decide")
                .inspect("proposals")
                .follow("vendor: 1 to change")
                .sees("Their letter")
                .inspect("proposal")
                .press("Reject")
                .sees("Say why")
                .go("/c/" + hub.code() + "/proposals");
        approver.page().locator("input[name=ids]").check();
        approver.press("Approve the ticked")
                .sees("1 proposal approved")
                .follow("Applied")
                .follow("vendor: 1 to change")
                .sees("Joined as")
                .inspect("proposal-applied")
                .follow("See it in history")
                .sees("Approved by");
        assertThat(hub.rows("vendor")).contains("1|Müller|DE89370400440532013000");
        assertThat(hub.get("tables/vendor").findValuesAsText("format")).containsExactly("iban");
    }

    @Test
    void theFormWarnsOfADuplicateAndTwoAreMerged() {
        Tab tab = vendors(hub)
                .follow("New record")
                .fill("no", "3")
                .fill("name", "müller")
                .press("Save")
                .sees("may exist already")
                .inspect("record-duplicate");
        assertThat(hub.rows("vendor")).hasSize(2);
        tab.press("Create it anyway")
                .sees("is saved")
                .follow("Tables")
                .follow("vendor")
                .follow("Quality")
                .follow("Duplicates")
                .inspect("duplicates")
                .follow("Merge into 1")
                .follow("Keep 2 instead")
                .inspect("merge")
                .press("Merge")
                .sees("are merged");
        assertThat(hub.rows("vendor")).containsExactly("2|MULLER.|none", "3|müller|");
        tab.follow("Tables")
                .follow("vendor")
                .follow("Quality")
                .follow("Duplicates")
                .press("Not a duplicate of 2")
                .sees("No two records are alike");
    }

    @Test
    void aChangeIsDatedAndCancelled() {
        Tab.admin(hub, false)
                .follow("Tables")
                .follow("vendor")
                .follow("2")
                .follow("Edit")
                .fill("name", "Later")
                .unfold("Give a reason")
                .fill("Takes effect (UTC)", "2001-01-01T00:00")
                .press("Save")
                .sees("within the next ten years")
                .fill(
                        "Takes effect (UTC)",
                        LocalDate.ofInstant(world.features().core.database().now(), ZoneOffset.UTC)
                                        .plusDays(9) + "T08:00")
                .press("Save")
                .sees("8:00 AM UTC")
                .press("Cancel the proposal")
                .sees("is cancelled");
        assertThat(hub.texts("proposals", "state")).containsExactly("cancelled");
    }

    @Test
    void aSubsidiaryRequestsAChangeAndThenMaintainsTheField() {
        TestCompany spoke = world.company().link(hub.publish("v", "vendor"));
        spoke.subscribe(hub, "v");
        String name = spoke.get("").get("name").asText();
        world.settle();
        vendors(spoke)
                .follow("2")
                .follow("Request a change")
                .fill("name", "Muller Ltd")
                .press("Send the request")
                .sees("Say why")
                .inspect("request-form")
                .fill("Reason", "Renamed")
                .press("Send the request");
        world.settle();
        someone(hub)
                .follow("Decide")
                .follow("vendor: 1 to change")
                .sees("Who would get it")
                .sees(name)
                .fill("Comment", "Thanks")
                .press("Approve");
        world.settle();
        someone(spoke).follow("Requests").sees("Thanks").inspect("requests");

        Tab owner = someone(hub)
                .go("/c/" + hub.code() + "/topics/v/edit")
                .unfold("What subscribers may change")
                .choose("Field to govern", "iban")
                .choose("What holds for it", "Is maintained by " + name)
                .inspect("topic-governing")
                .press("Review")
                .sees("What this ends")
                .inspect("topic-endings")
                .press("Save the topic");
        owner.go("/c/" + hub.code() + "/topics/v/edit").press("Review").press("Save the topic");
        world.settle();
        vendors(spoke)
                .follow("2")
                .follow("Edit")
                .fill("iban", "Theirs")
                .press("Save")
                .sees("on its way");
        world.settle();
        assertThat(spoke.rows("vendor")).isEqualTo(hub.rows("vendor")).contains("2|Muller Ltd|Theirs");
    }

    @Test
    void aMemberIsLimitedToSomeTables() {
        Visitor.member(hub, "editor");
        Tab tab = someone(hub).follow("People");
        tab.page().getByText("Limit to some tables").click();
        tab.tick("Only in the tables that I tick")
                .tick("vendor")
                .inspect("member-tables")
                .press("Save")
                .sees("The tables are saved");
        assertThat(hub.texts("members", "id"))
                .extracting(id -> hub.get("members/" + id + "/tables").toString())
                .contains("{\"edit\":[\"vendor\"],\"approve\":null}");
    }
}
