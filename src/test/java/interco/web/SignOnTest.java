package interco.web;

import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Account;
import interco.access.Accounts;
import interco.access.Caller;
import interco.access.Provider;
import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SignOnTest {
    private static final MockOAuth2Server PROVIDER = new MockOAuth2Server();

    static {
        PROVIDER.start(InetAddress.getLoopbackAddress(), 0);
    }

    @RegisterExtension
    static World world =
            World.stepped().withSignOn(() -> PROVIDER.issuerUrl("group").toString());

    private final TestCompany company = world.company();

    @AfterAll
    static void stop() {
        PROVIDER.shutdown();
    }

    private static void nextIs(String subject, String email, long lifeSeconds) {
        PROVIDER.enqueueCallback(new DefaultOAuth2TokenCallback(
                "group", subject, "JWT", null, Map.of("email", email, "name", "Signed On"), lifeSeconds));
    }

    private static Tab signOn(String subject, String email) {
        nextIs(subject, email, 600);
        return new Tab(world, true).go("/sign-in").follow("Sign in with Group login");
    }

    @Test
    void aNewcomerJoinsAndIsKnownBySubjectWhateverTheAddress() {
        signOn("subject-1", "one@example.com").sees("No account here is connected");
        nextIs("subject-1", "one@example.com", 600);
        new Tab(world, true)
                .go(Visitor.invitation(company, "editor"))
                .inspect("join-sign-on")
                .follow("Join with Group login")
                .sees("You have joined");

        signOn("subject-1", "renamed@example.com")
                .go("/account")
                .sees("one@example.com")
                .sees("This account has no password");
        signOn("impostor", "one@example.com").sees("No account here is connected");
        nextIs("impostor", "one@example.com", 600);
        new Tab(world, true)
                .go(Visitor.invitation(company, "viewer"))
                .follow("Join with Group login")
                .sees("This address has an account already");
        assertThat(company.texts("members", "role")).containsExactly("editor");
    }

    @Test
    void anAccountWithAPasswordIsConnectedAndDisconnected() {
        nextIs("subject-2", "other@example.com", 600);
        Tab.admin(company, true)
                .go("/account")
                .inspect("account-sign-on")
                .fill("Your password here", Visitor.PASSWORD)
                .press("Connect to Group login")
                .inspect("sign-on-onward")
                .follow("Continue to Group login")
                .sees("You can now sign in with Group login");
        signOn("subject-2", "other@example.com")
                .go("/account")
                .sees(company.code() + "@example.com")
                .press("Disconnect");
        signOn("subject-2", "other@example.com").sees("No account here is connected");
    }

    @Test
    void aResetLinkLocksOutWhoeverHadTheAccountBefore() {
        Accounts accounts = world.features().access.accounts;
        Account account = accounts.ensure(Accounts.Applicant.of("Ana", "ana@example.com", Visitor.PASSWORD), false);
        Provider.Identity squatter = new Provider.Identity("https://login.example.com", "squatter", "squatter", "", "");
        world.features().access.identities.connect(account, squatter);
        accounts.setPassword(account, "changed while signed in");
        assertThat(world.features().access.identities.find(squatter)).contains(account);
        accounts.reset(accounts.openReset(new Caller.OperatorToken(), account.id()), "set by a reset link");
        assertThat(world.features().access.identities.find(squatter)).isEmpty();
    }

    @Test
    void anAnswerThatIsStaleOrForAnotherBrowserSignsNobodyOn() {
        Visitor starter = new Visitor(world);
        String onward = starter.get("/sign-on").header("Location");
        assertThat(onward).contains("code_challenge_method=S256", "nonce=");
        String back = new Visitor(world).away(onward).header("Location").replace(world.url(), "");
        Visitor victim = new Visitor(world);
        victim.get("/sign-on");
        assertThat(victim.get(back).text()).contains("was not started in this browser");

        nextIs("subject-3", "late@example.com", -3600);
        assertThat(starter.get(back).text()).contains("its answer was not valid");
        assertThat(starter.isSignedIn()).isFalse();
    }

    @Test
    void entraIdsPeopleAreKnownThroughANewRegistration() {
        nextIs("first-sub", "entra@example.com", 600);
        new Tab(world, true)
                .go(Visitor.invitation(company, "editor"))
                .follow("Join with Group login")
                .sees("You have joined");
        for (String subject : List.of("first-sub", "second-sub")) {
            PROVIDER.enqueueCallback(new DefaultOAuth2TokenCallback(
                    "group", subject, "JWT", null, Map.of("tid", "tenant", "oid", "person"), 600));
            new Tab(world, true)
                    .go("/sign-in")
                    .follow("Sign in with Group login")
                    .go("/account")
                    .sees("entra@example.com");
        }
    }
}
