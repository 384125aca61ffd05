package interco.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.FilePayload;
import interco.testing.Tab;
import interco.testing.Visitor;
import interco.testing.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FirstRunTest {
    @RegisterExtension
    static World world = World.live();

    @Test
    void fromTheFirstLinkToAnEditSeenAtASpoke() {
        String setup = "/setup/" + world.features().access.accounts.openSetup().orElseThrow();
        Tab tab = new Tab(world, true)
                .go(setup)
                .fill("Your name", "Test Operator")
                .fill("E-mail address", "operator")
                .fill("Password", "short")
                .press("Create the account")
                .sees("looks like name@example.com")
                .sees("12 to 200 characters")
                .inspect("first-run-errors");
        tab.fill("E-mail address", "operator@example.com")
                .fill("Password", Visitor.PASSWORD)
                .press("Create the account")
                .sees("No companies yet")
                .inspect("first-overview");
        assertThat(new Visitor(world).get(setup).status()).isEqualTo(404);
        tab.fill("Name", "Head Office")
                .press("Create the company")
                .fill("Name", "Subsidiary")
                .press("Create the company");

        tab.switchTo("Head Office")
                .inspect("first-dashboard")
                .follow("Add a table")
                .follow("Import a file");
        tab.field("File")
                .setInputFiles(new FilePayload(
                        "accounts.csv",
                        "text/csv",
                        "No.,Name,Blocked\n0100,Cash,false\n0200,Bank,false\n".getBytes(UTF_8)));
        tab.press("Upload")
                .press("Continue")
                .fill("Name of the new table", "Account")
                .press("Check the file")
                .press("Import")
                .follow("Open the table")
                .sees("Bank");

        tab.follow("Topics")
                .inspect("first-topics")
                .follow("Publish a topic")
                .fill("Name", "Chart of accounts")
                .tick("Account")
                .press("Review")
                .inspect("topic-review")
                .press("Publish the topic")
                .sees("Nobody subscribes yet");

        tab.switchTo("Subsidiary")
                .follow("Link a party")
                .press("Link with Head Office")
                .sees("You are linked with Head Office")
                .follow("Subscribe to Chart of accounts")
                .sees("No. (key), Name, Blocked")
                .inspect("wizard-options")
                .press("Continue")
                .sees("2 created")
                .inspect("wizard-review")
                .press("Subscribe")
                .sees("Up to date");

        tab.switchTo("Head Office")
                .follow("Tables")
                .follow("Account")
                .follow("0100")
                .follow("Edit")
                .fill("Name", "Petty cash")
                .press("Save")
                .sees("The record is saved");
        tab.switchTo("Subsidiary")
                .sees("1 changed")
                .follow("Tables")
                .follow("Account")
                .follow("0100")
                .sees("Petty cash")
                .sees("This record belongs to Head Office (Chart of accounts)")
                .inspect("record-subscribed");
        assertThat(tab.page().locator("main a[href$='/edit']").count()).isZero();
    }
}
