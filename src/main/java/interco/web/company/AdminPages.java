package interco.web.company;

import interco.access.AccountMails;
import interco.access.Makers;
import interco.access.Members;
import interco.access.Permission;
import interco.access.Role;
import interco.access.Tokens;
import interco.base.Refusal;
import interco.base.Text;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A company's people and tokens. */
public final class AdminPages {
    /** The link is given just after it was made. */
    public record People(
            List<Members.Member> members,
            Map<Members.Member, List<Makers.Way>> ways,
            List<Members.Invitation> invitations,
            @Nullable String link) {}

    /** The secret is given just after it was made. */
    public record TokenList(
            List<Tokens.Token> tokens, @Nullable String secret, String apiUrl) {}

    private final AccountMails mails;
    private final Members members;
    private final Tokens tokens;

    public AdminPages(Members members, Tokens tokens, AccountMails mails) {
        this.mails = mails;
        this.members = members;
        this.tokens = tokens;
    }

    public void register(Site site) {
        Site.Pages granting = site.needing(Permission.GRANT_ACCESS);
        granting.get(
                "/people",
                visit -> people(
                        visit,
                        visit.takeSecret()
                                .map(secret -> visit.link("/join/" + secret))
                                .orElse(null)));
        granting.post(
                "/people",
                visit -> visit.attempt(
                        () -> {
                            String secret = members.invite(
                                            visit.actor(),
                                            visit.form().get("invitee"),
                                            visit.form().choice("role", Role.class))
                                    .secret();
                            AccountMails.Fate mail = mails.invite(
                                    List.of(visit.actor()), visit.form().get("invitee"), secret);
                            if (mail == AccountMails.Fate.SENT) {
                                visit.done(
                                        "/people",
                                        "The invitation is mailed to %s."
                                                .formatted(visit.form().get("invitee")));
                            } else {
                                visit.goWithSecret(
                                        visit.ctx().path(),
                                        secret,
                                        mail == AccountMails.Fate.FAILED
                                                ? "The mail could not be sent, so pass the link on yourself."
                                                : null);
                            }
                        },
                        () -> people(visit, null)));
        granting.post("/people/{id}", this::assign);
        granting.post("/people/invitations/{id}/withdraw", visit -> {
            members.withdraw(visit.actor(), visit.path("id"));
            visit.done("/people", "The invitation is withdrawn.");
        });
        granting.get("/tokens", visit -> tokens(visit, visit.takeSecret().orElse(null)));
        granting.post(
                "/tokens",
                visit -> visit.attempt(
                        () -> {
                            String secret = tokens.issue(
                                            visit.actor(),
                                            visit.form().get("name"),
                                            visit.form().choice("role", Role.class))
                                    .token();
                            visit.goWithSecret(visit.ctx().path(), secret);
                        },
                        () -> tokens(visit, null)));
        granting.post("/tokens/{id}/take-over", visit -> {
            tokens.takeOver(visit.actor(), visit.path("id"));
            visit.done(
                    "/people",
                    "The token is yours now. Whoever has a copy of it can still use it, so replace it when you can.");
        });
        granting.post("/tokens/{id}/revoke", visit -> {
            tokens.revoke(visit.actor(), visit.path("id"));
            visit.done("/tokens", "The token is revoked, with any tokens and invitations that it has made.");
        });
    }

    private static void preselectRole(Form form) {
        if (!form.has("role")) {
            form.set("role", Role.VIEWER);
        }
    }

    private static void people(Visit visit, @Nullable String link) {
        preselectRole(visit.form());
        People people = visit.read(tx -> {
            List<Members.Member> all = Members.list(tx);
            return new People(
                    all,
                    all.stream()
                            .collect(Collectors.toMap(member -> member, member -> Makers.waysOf(tx, member.account()))),
                    Members.invitations(tx),
                    link);
        });
        people.members.forEach(member -> visit.form().set("role" + member.id(), member.role()));
        visit.show("company/people.jte", people);
    }

    private void assign(Visit visit) {
        visit.attempt(
                () -> {
                    Role role = visit.form().has("remove")
                            ? null
                            : Optional.ofNullable(visit.form().choice("role" + visit.path("id"), Role.class))
                                    .orElseThrow(() -> Refusal.invalid("role", "Choose a role."));
                    List<Makers.Way> ended = members.assign(
                            visit.actor(), visit.path("id"), role, visit.form().given("seen"));
                    boolean own = visit.path("id")
                            .equals(Long.toString(visit.account().id()));
                    visit.go(
                            own ? "/" : "/c/" + visit.actor().company().code() + "/people",
                            (role == null ? "The member is removed." : "The role is saved.")
                                    + (ended.isEmpty()
                                            ? ""
                                            : " Ended with that: %s."
                                                    .formatted(Text.some(ended.stream()
                                                            .map(Makers.Way::toString)
                                                            .toList()))));
                },
                () -> people(visit, null));
    }

    private static void tokens(Visit visit, @Nullable String secret) {
        preselectRole(visit.form());
        visit.show(
                "company/tokens.jte",
                new TokenList(
                        visit.read(Tokens::list),
                        secret,
                        visit.link(
                                "/api/v1/companies/" + visit.actor().company().code())));
    }
}
