package interco.access;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.Visitor;
import interco.testing.World;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Access ends with its maker, and the audit trail names who acted. */
class MakersTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final Pattern SECRET = Pattern.compile("id=\"secret\"[^>]*>([^<]+)<");

    private final TestCompany company = world.company();
    private final Visitor leaver = Visitor.member(company, "admin");
    private final String member = "members/" + company.texts("members", "id").get(0);

    private TestCompany tokenOfLeaver(String name, String role) {
        String page = "/c/" + company.code() + "/tokens";
        leaver.post(page, "name", name, "role", role);
        return new TestCompany(
                world,
                company.code(),
                SECRET.matcher(leaver.get(page).text())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1));
    }

    private static int status(TestCompany token) {
        return token.send("GET", "tables").status();
    }

    private String idOf(String token) {
        return "tokens/"
                + company.texts("tokens", "id")
                        .get(company.texts("tokens", "name").indexOf(token));
    }

    @Test
    void removingAMemberEndsEveryWayInButATokenThatWasTakenOver() {
        TestCompany token = tokenOfLeaver("Own", "admin");
        TestCompany kept = tokenOfLeaver("ERP", "editor");
        TestCompany child = token.withRole("admin");
        child.post("member-invitations", "{invitee: 'A friend', role: 'admin'}");
        child.post("invitations", "{party: 'friend'}");
        company.post("member-invitations", "{invitee: '%s', role: 'admin'}", leaver.email());
        company.post(idOf("ERP") + "/take-over");
        assertThat(company.get("members").at("/items/0/ways").findValuesAsText("name"))
                .containsExactlyInAnyOrder("Own", "Test", "A friend", "friend", leaver.email());

        company.delete(member);
        assertThat(Stream.of(token, child, kept).map(MakersTest::status)).containsExactly(401, 401, 200);
        assertThat(company.items("member-invitations")).isEmpty();
        assertThat(company.items("invitations")).isEmpty();
    }

    @Test
    void aLesserRoleEndsOnlyWhatGivesMore() {
        List<TestCompany> tokens = List.of(tokenOfLeaver("Strong", "admin"), tokenOfLeaver("Weak", "editor"));
        company.put(member, "{role: 'editor'}");
        assertThat(tokens.stream().map(MakersTest::status)).containsExactly(401, 200);
    }

    @Test
    void revokingATokenEndsWhatItMadeUnlessItsSuccessorRevokesIt() {
        TestCompany successor = tokenOfLeaver("First", "admin").withRole("admin");
        successor.delete(idOf("First"));
        TestCompany grandchild = successor.withRole("viewer");
        String invitation = successor
                .post("invitations", "{party: 'friend'}")
                .get("invitation")
                .toString();

        company.delete(idOf("Test"));
        assertThat(status(grandchild)).isEqualTo(401);
        world.company()
                .send("PUT", "parties/hub", "{invitation: %s}", invitation)
                .refused(422);
    }

    @Test
    void aTokenCannotShakeOffItsMaker() {
        TestCompany child = tokenOfLeaver("First", "admin").withRole("admin");
        assertThat(child.send("POST", idOf("Test") + "/take-over").refused(409)).contains("itself");
        child.send("POST", idOf("First") + "/take-over").refused(409);
    }

    @Test
    void theMigrationFindsMakersInTheAuditTrail() throws IOException {
        TestCompany token = tokenOfLeaver("First", "admin");
        world.pass(Duration.ofSeconds(1));
        TestCompany child = token.withRole("admin");
        world.pass(Duration.ofSeconds(1));
        child.post("member-invitations", "{invitee: 'A friend', role: 'admin'}");
        child.post("invitations", "{party: 'friend'}");
        String migration = Files.readString(Path.of("migrations/V10__safeguards.sql"));
        TestPostgres.execute(
                world.databaseUrl(),
                "update api_token set maker = null, maker_id = null, maker_token = null",
                "update member_invitation set maker_id = null, maker_token = null",
                "update party_invitation set maker_id = null, maker_token = null",
                migration.substring(
                        migration.indexOf("update api_token t"), migration.indexOf("alter table api_token force")));
        assertThat(company.get("members").at("/items/0/ways").findValuesAsText("name"))
                .containsExactly("First", "Test", "A friend", "friend");
    }

    @Test
    void anAuthorIsFoundByAPartAndTokensOfOneNameAreToldApart() {
        company.withRole("admin").table("one", "no").upsert("one", "{no: '1'}");
        company.withRole("admin").upsert("one", "{no: '2'}");
        assertThat(company.texts("change-sets?author=TEST", "author")).containsExactly("Token Test (2)", "Token Test");
        assertThat(company.texts("change-sets?author=Token+Test", "author")).containsExactly("Token Test");
        assertThat(company.texts("audit?author=" + leaver.email(), "action"))
                .containsExactly("Joined as admin, by the invitation that The operator's token made for \"Someone\"");
    }

    @Test
    void theOperatorCorrectsAndClosesAnAccount() {
        TestCompany token = tokenOfLeaver("Own", "viewer");
        String account = "../../accounts/" + company.texts("members", "id").get(0);
        assertThat(operator("PATCH", account, "{\"name\": \"Ana\", \"email\": \"Ana@" + company.code() + ".example\"}")
                        .ok()
                        .get("email")
                        .asText())
                .startsWith("ana@");
        assertThat(company.texts("members", "name")).containsExactly("Ana");

        operator("DELETE", account, "").ok();
        assertThat(leaver.isSignedIn()).isFalse();
        assertThat(status(token)).isEqualTo(401);
        assertThat(operator("GET", "../../accounts", "").text()).doesNotContain("Ana");
    }

    private Reply operator(String method, String path, String body) {
        return TestCompany.send(
                TestCompany.HTTP,
                HttpRequest.newBuilder(URI.create(world.url() + "/api/v1/companies/c/" + path)
                                .normalize())
                        .header("Authorization", "Bearer " + World.OPERATOR_TOKEN)
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(body))
                        .build());
    }

    @Test
    void aPersonCorrectsTheirAddressOnlyWithTheirPassword() {
        String address = "new@" + company.code() + ".example";
        assertThat(leaver.post("/account/details", "name", "Bo", "email", address)
                        .status())
                .isEqualTo(422);
        leaver.post("/account/details", "name", "Bo", "email", address, "proof", Visitor.PASSWORD);
        assertThat(company.texts("members", "email")).containsExactly(address);
    }

    @Test
    void aFormThatIsSentTwiceActsOnceAndLeadsToItsResult() {
        String page = "/c/" + company.code() + "/tokens";
        List<String> cookies = Stream.of("a", "a", "b")
                .map(once -> leaver.post(page, "once", once, "name", "Twice", "role", "viewer")
                        .header("Set-Cookie"))
                .toList();
        assertThat(cookies.get(1)).isEqualTo(cookies.get(0)).isNotEqualTo(cookies.get(2));
        assertThat(company.items("tokens")).hasSize(2);
    }

    @Test
    void invitingAndJoiningTwiceEachActOnce() {
        Stream.of(1, 2)
                .forEach(time -> leaver.post(
                        "/c/" + company.code() + "/people", "once", "a", "invitee", "Twice", "role", "viewer"));
        assertThat(company.items("member-invitations")).hasSize(1);

        String link = Visitor.invitation(company, "viewer");
        Visitor joiner = new Visitor(world);
        String csrf = joiner.get(link).text().replaceAll("(?s).*name=\"csrf\" value=\"([^\"]+).*", "$1");
        assertThat(Stream.of(1, 2)
                        .map(time -> joiner.postAsIs(
                                        link,
                                        "csrf",
                                        csrf,
                                        "once",
                                        "b",
                                        "name",
                                        "Jo",
                                        "email",
                                        "twice@example.com",
                                        "password",
                                        Visitor.PASSWORD)
                                .status()))
                .containsExactly(303, 303);
        assertThat(joiner.isSignedIn()).isTrue();
    }
}
