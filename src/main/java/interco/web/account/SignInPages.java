package interco.web.account;

import interco.access.AccountMails;
import interco.access.Accounts;
import interco.access.Sessions;
import interco.base.Refusal;
import interco.http.Route;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;

/** The first run, signing in and out, and resetting a password. */
public final class SignInPages {
    private final Accounts accounts;
    private final Sessions sessions;
    private final AccountMails mails;

    public SignInPages(Accounts accounts, Sessions sessions, AccountMails mails) {
        this.mails = mails;
        this.accounts = accounts;
        this.sessions = sessions;
    }

    public void register(Site site) {
        site.add(HandlerType.GET, "/setup/{secret}", Route.Needs.NOTHING, this::showSetup);
        site.add(HandlerType.POST, "/setup/{secret}", Route.Needs.NOTHING, this::setUp);
        site.add(HandlerType.GET, "/sign-in", Route.Needs.NOTHING, this::showSignIn);
        site.add(HandlerType.POST, "/sign-in", Route.Needs.NOTHING, this::signIn);
        site.add(HandlerType.POST, "/sign-out", Route.Needs.CALLER, visit -> {
            visit.signOut();
            visit.go("/sign-in", "You are signed out.");
        });
        site.add(HandlerType.GET, "/forgot", Route.Needs.NOTHING, visit -> visit.show("account/forgot.jte", true));
        site.add(
                HandlerType.POST,
                "/forgot",
                Route.Needs.NOTHING,
                visit -> visit.attempt(
                        () -> {
                            mails.offerReset(
                                    visit.form().get("email"), visit.ctx().ip());
                            visit.go(
                                    "/sign-in",
                                    "If that address has an account with a password, a link is on its way to it.");
                        },
                        () -> visit.show("account/forgot.jte", true)));
        site.add(HandlerType.GET, "/reset/{secret}", Route.Needs.NOTHING, this::showReset);
        site.add(
                HandlerType.POST,
                "/reset/{secret}",
                Route.Needs.NOTHING,
                visit -> visit.attempt(
                        () -> {
                            visit.signIn(accounts.reset(
                                    visit.path("secret"), visit.form().get("password")));
                            visit.go("/", "Your new password is set.");
                        },
                        () -> showReset(visit)));
    }

    static Accounts.Applicant applicant(Form form) {
        return Accounts.Applicant.of(form.get("name"), form.get("email"), form.get("password"));
    }

    private void showSetup(Visit visit) {
        requireOpenSetup(visit);
        visit.show("account/setup.jte", true);
    }

    private void requireOpenSetup(Visit visit) {
        if (!accounts.isSetupOpen(visit.path("secret"))) {
            throw Accounts.spentLink();
        }
    }

    private void setUp(Visit visit) {
        requireOpenSetup(visit);
        visit.attempt(
                () -> {
                    visit.signIn(accounts.createOperator(visit.path("secret"), applicant(visit.form())));
                    visit.go("/", "Welcome. You are this environment's operator.");
                },
                () -> showSetup(visit));
    }

    private void showSignIn(Visit visit) {
        visit.form();
        visit.show("account/signIn.jte", accounts.hasOperator());
    }

    private void signIn(Visit visit) {
        Form form = visit.form();
        visit.attempt(
                () -> {
                    visit.signIn(sessions.verify(
                                    form.get("email"),
                                    form.get("password"),
                                    visit.ctx().ip())
                            .orElseThrow(() ->
                                    new Refusal(Refusal.Kind.INVALID, "The e-mail address or the password is wrong.")));
                    visit.go(ownPage(form.get("next")), null);
                },
                () -> showSignIn(visit));
    }

    /** Only an address of this site, or a link could send someone elsewhere once they trust the page. */
    static String ownPage(String next) {
        return next.matches("/[a-z][\\x21-\\x7e]*") ? next : "/";
    }

    private void showReset(Visit visit) {
        visit.show("account/reset.jte", accounts.byReset(visit.path("secret")).orElseThrow(Accounts::spentLink));
    }
}
