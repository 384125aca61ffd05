package interco.web.account;

import interco.access.Account;
import interco.access.Accounts;
import interco.access.Sessions;
import interco.base.Ids;
import interco.base.Refusal;
import interco.http.Route;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A person's own account, and the operator's list of all accounts. */
public final class AccountPages {
    /** The link is given just after it was made. */
    public record All(List<Account> accounts, @Nullable String resetLink) {}

    private final Accounts accounts;
    private final Sessions sessions;

    public AccountPages(Accounts accounts, Sessions sessions) {
        this.accounts = accounts;
        this.sessions = sessions;
    }

    public void register(Site site) {
        site.add(HandlerType.GET, "/account", Route.Needs.CALLER, AccountPages::show);
        site.add(HandlerType.POST, "/account", Route.Needs.CALLER, this::changePassword);
        site.add(
                HandlerType.GET,
                "/accounts",
                Route.Needs.OPERATOR,
                visit -> visit.show(
                        "account/all.jte",
                        new All(
                                accounts.list(),
                                visit.takeSecret()
                                        .map(secret -> visit.link("/reset/" + secret))
                                        .orElse(null))));
        site.add(
                HandlerType.POST,
                "/accounts/{id}/reset",
                Route.Needs.OPERATOR,
                visit -> visit.goWithSecret(
                        "/accounts", accounts.openReset(visit.caller(), Ids.number(visit.path("id")))));
    }

    private static void show(Visit visit) {
        visit.show("account/own.jte", visit.account());
    }

    private void changePassword(Visit visit) {
        visit.attempt(
                () -> {
                    Account account = sessions.verify(
                                    visit.account().email(),
                                    visit.form().get("current"),
                                    visit.ctx().ip())
                            .orElseThrow(() -> Refusal.invalid("current", "That is not your present password."));
                    accounts.setPassword(account, visit.form().get("password"));
                    visit.signIn(account);
                    visit.go("/account", "Your password is changed, and you are signed out everywhere else.");
                },
                () -> show(visit));
    }
}
