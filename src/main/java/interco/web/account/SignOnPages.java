package interco.web.account;

import interco.access.Account;
import interco.access.Company;
import interco.access.Identities;
import interco.access.Members;
import interco.access.Provider;
import interco.access.Sessions;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.http.Route;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Signing on through the identity provider, joining a company that way, and connecting an account to it. */
public final class SignOnPages {
    private static final String CALLBACK = "/sign-on/callback";

    /** In place of the page to go on to. */
    private static final String CONNECT = "connect";

    /** A form can't lead to another site, so the last step is a link. */
    public record Onward(String provider, String url) {}

    private final @Nullable Provider provider;
    private final Identities identities;
    private final Sessions sessions;
    private final Members members;

    public SignOnPages(@Nullable Provider provider, Identities identities, Sessions sessions, Members members) {
        this.provider = provider;
        this.identities = identities;
        this.sessions = sessions;
        this.members = members;
    }

    public void register(Site site) {
        site.add(
                HandlerType.GET,
                "/sign-on",
                Route.Needs.NOTHING,
                visit -> visit.go(
                        start(visit, SignInPages.ownPage(visit.query("next").orElse(""))), null));
        site.add(HandlerType.GET, CALLBACK, Route.Needs.NOTHING, this::finish);
        site.add(HandlerType.POST, "/account/sign-on", Route.Needs.CALLER, visit -> {
            if (sessions.verify(
                            visit.account().email(),
                            visit.form().get("confirm"),
                            visit.ctx().ip())
                    .isEmpty()) {
                throw Refusal.invalid("confirm", "That is not your present password. Go back, and try again.");
            }
            visit.show("account/onward.jte", new Onward(provider().name(), start(visit, CONNECT)));
        });
        site.add(HandlerType.POST, "/account/sign-on/disconnect", Route.Needs.CALLER, visit -> {
            identities.disconnect(visit.account());
            visit.go("/account", "You now sign in with your password only.");
        });
    }

    private Provider provider() {
        return Optional.ofNullable(provider)
                .orElseThrow(() -> new Refusal(Refusal.Kind.NOT_FOUND, "This environment has no single sign-on."));
    }

    private String start(Visit visit, String next) {
        String secret = Ids.secret();
        String url = provider().start(new Provider.Attempt(secret, visit.link(CALLBACK)));
        visit.remember(
                secret + " " + (next.equals(CONNECT) ? CONNECT + visit.account().id() : next));
        return url;
    }

    private void finish(Visit visit) {
        String[] started = visit.recall().orElse("").split(" ", 2);
        Provider.Attempt attempt = new Provider.Attempt(started[0], visit.link(CALLBACK));
        if (started.length < 2
                || !Ids.sameSecret(attempt.state(), visit.query("state").orElse(""))) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "This sign-on was not started in this browser, or has taken too long. Start again.");
        }
        Provider.Identity identity = provider()
                .finish(
                        attempt,
                        visit.query("code")
                                .orElseThrow(() -> new Refusal(
                                        Refusal.Kind.INVALID,
                                        "%s did not sign you on. It answered %s."
                                                .formatted(
                                                        provider().name(),
                                                        Text.quote(visit.query("error")
                                                                .orElse(""))))));
        String next = started[1];
        if (visit.isSignedIn() && next.equals(CONNECT + visit.account().id())) {
            identities.connect(visit.account(), identity);
            visit.go(
                    "/account",
                    "You can now sign in with %s.".formatted(provider().name()));
            return;
        }
        Optional<Account> known = identities.find(identity);
        if (known.isPresent()) {
            visit.signIn(known.get());
            visit.go(SignInPages.ownPage(next), null);
        } else if (next.startsWith("/join/")) {
            String link = next.substring("/join/".length());
            Company company = members.inspect(link).company();
            visit.signIn(members.join(link, identity));
            visit.go("/c/" + company.code(), "You have joined %s.".formatted(company.name()));
        } else {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "No account here is connected to this identity. Ask a company's admin for an invitation. If you have an account, sign in with its password and connect it under Your account.");
        }
    }
}
