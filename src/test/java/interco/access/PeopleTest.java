package interco.access;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PeopleTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company();

    @Test
    void anInvitationWorksOnceAndExpires() {
        String link = Visitor.invitation(company, "editor");
        Visitor first = Visitor.member(world.company(), "viewer");
        assertThat(first.post(link).status()).isEqualTo(303);
        assertThat(company.texts("members", "role")).containsExactly("editor");
        assertThat(new Visitor(world).get(link).status()).isEqualTo(404);
        String late = Visitor.invitation(company, "admin");
        assertThat(company.items("member-invitations")).hasSize(1);
        world.pass(Members.INVITATION_LIFE);
        assertThat(new Visitor(world).get(late).status()).isEqualTo(404);
    }

    @Test
    void anInvitationIsNoWayIntoSomeoneElsesAccount() {
        Visitor victim = Visitor.member(world.company(), "admin");
        Visitor intruder = new Visitor(world);
        Reply reply = intruder.post(
                Visitor.invitation(company, "admin"),
                "name",
                "X",
                "email",
                victim.email().toUpperCase(Locale.ROOT),
                "password",
                "another long password");
        assertThat(reply.text()).contains("has an account already");
        assertThat(intruder.isSignedIn()).isFalse();
        assertThat(company.items("member-invitations")).hasSize(1);
    }

    @Test
    void wrongPasswordsAreThrottledForAWhile() {
        String email = Visitor.member(company, "viewer").email();
        Visitor guesser = new Visitor(world);
        for (int i = 0; i < 5; i++) {
            assertThat(guesser.signIn(email, "guess").status()).isEqualTo(422);
        }
        assertThat(guesser.signIn(email, Visitor.PASSWORD).status()).isEqualTo(429);
        world.pass(Duration.ofMinutes(15));
        assertThat(guesser.signIn(email, Visitor.PASSWORD).status()).isEqualTo(303);
        world.pass(Sessions.LIFE);
        assertThat(guesser.isSignedIn()).isFalse();
    }

    @Test
    void aNewPasswordEndsTheOtherSessions() {
        Visitor person = Visitor.member(company, "viewer");
        Visitor elsewhere = new Visitor(world);
        elsewhere.signIn(person.email(), Visitor.PASSWORD);
        assertThat(person.post("/account", "current", "wrong", "password", "a brand new password")
                        .text())
                .contains("not your present password");
        assertThat(person.post("/account", "current", Visitor.PASSWORD, "password", "a brand new password")
                        .status())
                .isEqualTo(303);
        assertThat(List.of(person.isSignedIn(), elsewhere.isSignedIn())).containsExactly(true, false);
        assertThat(elsewhere.signIn(person.email(), "a brand new password").status())
                .isEqualTo(303);
    }

    @Test
    void aResetLinkWorksOnceAndShowsInTheAuditTrail() {
        Visitor person = Visitor.member(company, "viewer");
        String link = "/reset/"
                + world.features()
                        .access
                        .accounts
                        .openReset(
                                new Caller.OperatorToken(),
                                company.items("members").get(0).get("id").asLong());
        Visitor returning = new Visitor(world);
        assertThat(returning.post(link, "password", "short").text()).contains("12 to 200 characters");
        returning.post(link, "password", "a brand new password");
        assertThat(List.of(returning.isSignedIn(), person.isSignedIn())).containsExactly(true, false);
        assertThat(returning.get(link).status()).isEqualTo(404);
        assertThat(company.texts("audit", "action")).contains("Made a password reset link", "Changed a password");
    }

    @Test
    void aResetEndsTheThrottle() {
        String email = Visitor.member(company, "viewer").email();
        Visitor forgetful = new Visitor(world);
        for (int i = 0; i < 6; i++) {
            forgetful.signIn(email, "guess");
        }
        String secret = world.features()
                .access
                .accounts
                .openReset(
                        new Caller.OperatorToken(),
                        company.items("members").get(0).get("id").asLong());

        forgetful.post("/reset/" + secret, "password", "a brand new password");

        assertThat(new Visitor(world).signIn(email, "a brand new password").status())
                .isEqualTo(303);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anAdminsInvitationsEndWithHerRole(boolean removed) {
        Visitor admin = Visitor.member(company, "admin");
        String people = "/c/" + company.code() + "/people";
        admin.post(people, "invitee", "Myself", "role", "admin");
        String link = admin.get(people).text().replaceFirst("(?s).*(/join/\\w+).*", "$1");
        Visitor.invitation(company, "viewer");
        assertThat(company.texts("member-invitations", "issuer"))
                .containsExactlyInAnyOrder("Test Person (" + admin.email() + ")", "The operator's token");
        String member = "members/" + company.texts("members", "id").get(0);

        company.send(removed ? "DELETE" : "PUT", member, "{role: 'editor'}").ok();

        assertThat(admin.post(link).status()).isEqualTo(404);
        assertThat(company.texts("member-invitations", "invitee")).containsExactly("Someone");
    }

    @Test
    void signingInLeadsOnlyToThisSite() {
        String email = Visitor.member(company, "viewer").email();
        for (String next : List.of("//example.com", "https://example.com", "/\\example.com")) {
            assertThat(new Visitor(world)
                            .post("/sign-in", "email", email, "password", Visitor.PASSWORD, "next", next)
                            .header("Location"))
                    .isEqualTo("/");
        }
    }

    @Test
    void theLastAdminStaysAndARemovedMemberIsOutAtOnce() {
        Visitor admin = Visitor.member(company, "admin");
        String member = "members/" + company.texts("members", "id").get(0);
        assertThat(company.withRole("admin")
                        .send("PUT", member, "{role: 'viewer'}")
                        .refused(409))
                .contains("only admin");
        company.delete(member);
        assertThat(admin.get("/c/" + company.code()).status()).isEqualTo(404);
    }

    @Test
    void secretsAreStoredHashedAndATokenCanBeRevoked() {
        Visitor.member(company, "viewer");
        TestCompany program = company.withRole("viewer");
        String stored = world.features()
                .core
                .database()
                .in(
                        company.actor().companyId(),
                        tx -> tx.query(
                                        "select (select json_agg(t) from api_token t)::text || (select json_agg(a) from account a)::text || (select json_agg(e) from audit_entry e)::text")
                                .mapTo(String.class)
                                .one());
        assertThat(stored).contains("$argon2id$").doesNotContain(program.token(), Visitor.PASSWORD);
        assertThat(program.items("tables")).isEmpty();
        company.delete("tokens/" + company.texts("tokens", "id").get(0));
        program.send("GET", "tables").refused(401);
    }

    @Test
    void theAuditTrailHoldsSetUpAndWhatTheOperatorDoes() {
        company.table("item", "no").publish("items", "item").upsert("item", "{no: '1'}");
        company.withRole("editor").upsert("item", "{no: '2'}");
        assertThat(company.texts("audit", "action"))
                .containsExactly(
                        "Created an API token as editor",
                        "Changed records",
                        "Created topic",
                        "Created table",
                        "Created company");
    }

    @Test
    void pagesCarryAStrictPolicyAndAGuardedCookie() {
        Reply page = new Visitor(world).get("/sign-in");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(page.header("Set-Cookie")).contains("HttpOnly", "SameSite=Lax");
    }
}
