package interco.web.account;

import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.util.ULocale;
import interco.access.Account;
import interco.access.AccountChanges;
import interco.access.Accounts;
import interco.access.Region;
import interco.access.Sessions;
import interco.base.Ids;
import interco.base.Refusal;
import interco.http.Route;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;
import java.text.Collator;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A person's own account, and the operator's list of all accounts. */
public final class AccountPages {
    /** The link is given just after it was made. */
    public record All(List<Account> accounts, @Nullable String resetLink) {}

    /** {@code connected} is to the identity provider. */
    public record Own(boolean hasPassword, boolean connected) {
        public List<Option> regions() {
            return Stream.of(ULocale.getAvailableLocales())
                    .filter(locale -> !locale.getCountry().isEmpty())
                    .map(locale -> new ULocale(locale.getLanguage(), locale.getCountry()))
                    .distinct()
                    .map(locale -> Option.of(
                            locale.toLanguageTag(),
                            "%s (%s)"
                                    .formatted(
                                            locale.getDisplayCountry(ULocale.ENGLISH),
                                            locale.getDisplayLanguage(ULocale.ENGLISH))))
                    .sorted(Comparator.comparing(Option::label, Collator.getInstance(Locale.ENGLISH)))
                    .toList();
        }
    }

    public record Other(Account account, List<String> ties) {}

    private final Accounts accounts;
    private final Sessions sessions;
    private final Predicate<Account> connected;

    private final AccountChanges changes;

    public AccountPages(AccountChanges changes, Accounts accounts, Sessions sessions, Predicate<Account> connected) {
        this.changes = changes;
        this.connected = connected;
        this.accounts = accounts;
        this.sessions = sessions;
    }

    public void register(Site site) {
        site.add(HandlerType.GET, "/account", Route.Needs.CALLER, this::show);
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
        site.add(
                HandlerType.POST,
                "/account/details",
                Route.Needs.CALLER,
                visit -> visit.attempt(() -> correctOwn(visit), () -> show(visit)));
        site.add(
                HandlerType.POST,
                "/account/region",
                Route.Needs.CALLER,
                visit -> visit.attempt(
                        () -> {
                            accounts.setRegion(
                                    visit.account(),
                                    new Region(
                                            visit.form().given("region"),
                                            visit.form().given("timeZone")));
                            visit.go("/account", "Your region is saved.");
                        },
                        () -> show(visit)));
        site.add(HandlerType.GET, "/accounts/{id}", Route.Needs.OPERATOR, this::showOther);
        site.add(
                HandlerType.POST,
                "/accounts/{id}",
                Route.Needs.OPERATOR,
                visit -> visit.attempt(
                        () -> {
                            changes.correct(
                                    visit.caller(),
                                    changes.get(visit.path("id")),
                                    visit.form().get("name"),
                                    visit.form().get("email"));
                            visit.go("/accounts", "The account is saved.");
                        },
                        () -> showOther(visit)));
        site.add(HandlerType.POST, "/accounts/{id}/close", Route.Needs.OPERATOR, visit -> {
            changes.close(visit.caller(), changes.get(visit.path("id")));
            visit.go("/accounts", "The account is closed.");
        });
        site.add(HandlerType.POST, "/accounts/{id}/demote", Route.Needs.OPERATOR, visit -> {
            accounts.demote(visit.account(), Ids.number(visit.path("id")));
            visit.go("/accounts", "The account is no longer an operator.");
        });
    }

    private static void fill(Visit visit, Account account) {
        if (!visit.form().has("name")) {
            visit.form().set("name", account.name()).set("email", account.email());
        }
    }

    private void showOther(Visit visit) {
        Account account = changes.get(visit.path("id"));
        fill(visit, account);
        visit.show("account/other.jte", new Other(account, changes.ties(account)));
    }

    /** Reset links go to the address, so changing it takes the password. */
    private void correctOwn(Visit visit) {
        Account account = visit.account();
        String email = requireNonNullElse(visit.form().given("email"), account.email());
        if (!email.equalsIgnoreCase(account.email())
                && sessions.verify(
                                account.email(),
                                visit.form().get("proof"),
                                visit.ctx().ip())
                        .isEmpty()) {
            throw Refusal.invalid("proof", "To change the address, give your present password.");
        }
        changes.correct(visit.caller(), account, visit.form().get("name"), email);
        visit.go("/account", "Your details are saved.");
    }

    private void show(Visit visit) {
        fill(visit, visit.account());
        visit.form()
                .set("region", visit.local().region().region())
                .set("timeZone", visit.local().zone().getId());
        visit.show("account/own.jte", new Own(accounts.hasPassword(visit.account()), connected.test(visit.account())));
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
