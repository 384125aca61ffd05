package interco.agreement;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Reply;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import interco.web.Show;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AgreementPagesTest {
    @RegisterExtension
    static World world = World.stepped().withPlugins("tapped");

    private final Group group = Group.of(world);

    @Test
    void aControllerChecksRemindsResyncsAndCloses() {
        group.write("A Desk", "B Lamp").subscribe();
        group.tamper(group.spoke(), "vals = 'A'", "A");
        String cell = "item at " + Show.words(group.spoke().code());
        Visitor second = Visitor.member(group.hub(), "editor");
        Tab tab = Tab.admin(group.hub(), false)
                .follow("Agreement")
                .sees("not been checked")
                .press("Check now")
                .sees("A check is under way");
        world.settle();
        tab.follow("Agreement")
                .choose("Check by itself", "Every day")
                .press("Save the schedule")
                .follow("Make a closing")
                .fill("Name", "December 2026")
                .press("Check and freeze")
                .sees("another editor or admin must sign it off")
                .follow("Explain " + cell)
                .unfold("Explain A")
                .fill("Explanation of A", "Typed over")
                .press("Save for A")
                .sees("Typed over")
                .fill("Explanation", "Someone edited the database")
                .press("Save the explanation")
                .sees("Someone edited the database");
        String home = "/c/" + group.hub().code() + "/closings/december-2026";
        assertThat(second.post(home + "/sign-off", "tag", "\"stale\"").status()).isEqualTo(412);
        assertThat(second.post(
                                home + "/sign-off",
                                "tag",
                                group.hub()
                                        .send("GET", "closings/december-2026")
                                        .header("ETag"))
                        .status())
                .isEqualTo(303);
        assertThat(second.get(home + "/download").text()).startsWith("PK");
        tab.go(home)
                .sees("Signed off")
                .go("/c/" + group.hub().code() + "/" + group.cell())
                .press("Remind their stewards")
                .press("Resync");
        world.settle();
        tab.press("Check again");
        world.settle();
        tab.follow("Agreement").sees("2 records").follow("History");
        assertThat(tab.page().waitForDownload(() -> tab.follow("Export as CSV")).suggestedFilename())
                .isEqualTo("history.csv");

        Tab.admin(group.spoke(), false)
                .follow("See what to do")
                .sees("does not agree")
                .press("Done with item")
                .sees("No reminders");
    }

    @Test
    void anAuditorIsGivenAWholeGroupInOneStepAndLosesItInOne() {
        TestCompany foreign = world.company();
        Tab tab = Tab.admin(group.hub(), true)
                .go(Visitor.invitation(group.spoke(), "admin"))
                .press("Join as Test Person")
                .go("/people")
                .fill("Who is it for?", "The auditor")
                .press("Make an invitation link");
        String link = URI.create(tab.page().locator("#secret").textContent()).getPath();
        Visitor auditor = new Visitor(world);
        assertThat(auditor.get(link).text()).contains("also in");
        auditor.post(link, "name", "Auditor", "email", "auditor@example.com", "password", Visitor.PASSWORD);
        Function<TestCompany, Integer> reading =
                company -> auditor.get("/c/" + company.code() + "/history").status();
        assertThat(Stream.of(group.hub(), group.spoke(), foreign).map(reading)).containsExactly(200, 200, 404);
        assertThat(group.spoke().texts("members", "role")).containsExactlyInAnyOrder("viewer", "admin");
        assertThat(auditor.get("/people").status()).isEqualTo(403);

        tab.go("/people")
                .follow("Auditor")
                .tick("In all 2")
                .press("Remove them there")
                .sees("no longer a member");
        assertThat(Stream.of(group.hub(), group.spoke()).map(reading)).containsExactly(404, 404);
    }

    @Test
    void nobodyIsInvitedOrAddedBeyondWhatTheCallerAdministers() {
        Visitor admin = Visitor.member(group.hub(), "admin");
        admin.post(Visitor.invitation(group.spoke(), "viewer"));
        Visitor.member(group.spoke(), "editor");
        String stranger = group.spoke().items("members").stream()
                .filter(member -> member.get("role").asText().equals("editor"))
                .findFirst()
                .orElseThrow()
                .get("id")
                .asText();
        assertThat(admin.post(
                                "/people",
                                "invitee",
                                "X",
                                "role",
                                "viewer",
                                "companies",
                                group.spoke().code())
                        .status())
                .isEqualTo(403);
        assertThat(admin.get("/people/" + stranger).status()).isEqualTo(404);
        Function<String, Reply> invite = token -> TestCompany.send(
                TestCompany.HTTP,
                HttpRequest.newBuilder(URI.create(world.url() + "/api/v1/member-invitations"))
                        .header("Authorization", "Bearer " + token)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(TestCompany.json(
                                        "{invitee: 'A', role: 'viewer', companies: ['%s', '%s']}",
                                        group.hub().code(), group.spoke().code())
                                .toString()))
                        .build());
        assertThat(invite.apply(group.hub().withRole("admin").token()).status()).isEqualTo(404);
        String link = URI.create(
                        invite.apply(World.OPERATOR_TOKEN).ok().get("link").asText())
                .getPath();
        group.spoke()
                .delete("member-invitations/"
                        + group.spoke().texts("member-invitations", "id").get(0));
        Visitor late = new Visitor(world);
        late.post(link, "name", "Late", "email", "late@example.com", "password", Visitor.PASSWORD);
        assertThat(Stream.of(group.hub(), group.spoke())
                        .map(company -> late.get("/c/" + company.code()).status()))
                .containsExactly(200, 404);
    }
}
