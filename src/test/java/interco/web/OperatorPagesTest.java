package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Account;
import interco.access.Accounts;
import interco.access.Caller;
import interco.access.Role;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Set-up files, erasure and a company's end, in the browser. */
class OperatorPagesTest {
    @RegisterExtension
    static World world = World.stepped();

    @TempDir
    Path folder;

    @Test
    void anOperatorCopiesASetUpErasesARecordAndDeletesACompany() {
        TestCompany model = world.company("model").table("item", "no", "name").publish("items", "item");
        model.upsert("item", "{no: '1', name: 'Bolt'}");
        TestCompany other = world.company("other").table("item", "no");
        Tab tab = Tab.admin(model, true);
        Accounts accounts = world.features().access.accounts;
        tab.go("/reset/"
                        + accounts.recover(accounts.byEmail("model@example.com").orElseThrow()))
                .fill("New password", "a recovered password");
        tab.page().keyboard().press("Enter");

        Account standIn =
                accounts.ensure(Accounts.Applicant.of("Stand-in", "stand-in@example.com", Visitor.PASSWORD), true);
        String reset = accounts.openReset(new Caller.Person(standIn), standIn.id());
        world.features()
                .access
                .members
                .invite(
                        world.features().core.companies().enter(new Caller.Person(standIn), "other"),
                        "A way back",
                        Role.ADMIN);
        tab.sees("Your new password is set")
                .go("/accounts")
                .inspect("accounts-operators")
                .press("End the operator's role of Stand-in")
                .sees("no longer an operator");
        assertThat(accounts.list().stream().filter(Account::operator).map(Account::email))
                .containsExactly("model@example.com");
        assertThat(accounts.byReset(reset)).isEmpty();
        assertThat(other.items("member-invitations")).isEmpty();
        tab.go("/c/model/settings");
        Path file = folder.resolve("setup.json");
        tab.page().waitForDownload(() -> tab.follow("Download the set-up")).saveAs(file);
        tab.go("/c/other/settings")
                .press("See what it would change")
                .sees("Choose a file")
                .field("Set-up file")
                .setInputFiles(file);
        tab.press("See what it would change")
                .sees("topic items")
                .inspect("setup-preview")
                .press("Apply the file")
                .sees("Created")
                .inspect("setup-applied");
        assertThat(other.get("setup")).isEqualTo(model.get("setup"));

        String record = "/c/model/" + model.pathOf("item", "1");
        tab.go(record)
                .unfold("Erase this record")
                .press("Erase it for good")
                .sees("The record is erased")
                .go(record)
                .sees("has been erased")
                .inspect("record-erased");
        tab.go("/c/model/history/2").sees("An erasure can't be reverted").inspect("history-erased");

        tab.go("/c/model/settings")
                .fill("Its name", "Model Two")
                .press("Create the subsidiary")
                .sees("Model Two is created")
                .follow("Open the company")
                .follow("Settings")
                .unfold("Delete this company")
                .fill("Type its code, model-two", "model-two")
                .press("Delete Model Two for good")
                .sees("Model Two is deleted");
    }
}
