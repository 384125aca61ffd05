package interco.web.company;

import interco.access.AccountMails;
import interco.access.Actor;
import interco.access.Company;
import interco.access.GroupPeople;
import interco.access.Makers;
import interco.access.Members;
import interco.access.Role;
import interco.base.Fault;
import interco.base.Refusal;
import interco.base.Text;
import interco.http.Route;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** People across the companies that the visitor administers. */
public final class GroupPeoplePages {
    /** The link is given just after it was made. */
    public record Listing(
            List<Company> companies,
            List<GroupPeople.Person> people,
            @Nullable String link) {}

    /** What the person has made in each company, and would end with their role. */
    public record One(GroupPeople.Person person, Map<Company, List<Makers.Way>> ways) {}

    private final GroupPeople group;
    private final Members members;
    private final AccountMails mails;

    public GroupPeoplePages(GroupPeople group, Members members, AccountMails mails) {
        this.group = group;
        this.members = members;
        this.mails = mails;
    }

    public void register(Site site) {
        site.add(HandlerType.GET, "/people", Route.Needs.CALLER, visit -> {
            // The operator's companies may be of several groups.
            visit.form().set("role", Role.VIEWER).tick("all", !visit.account().operator());
            list(
                    visit,
                    visit.takeSecret()
                            .map(secret -> visit.link("/join/" + secret))
                            .orElse(null));
        });
        site.add(
                HandlerType.POST,
                "/people",
                Route.Needs.CALLER,
                visit -> visit.attempt(() -> invite(visit), () -> list(visit, null)));
        site.add(HandlerType.GET, "/people/{id}", Route.Needs.CALLER, visit -> {
            visit.form().set("role", Role.VIEWER);
            show(visit);
        });
        site.add(
                HandlerType.POST,
                "/people/{id}",
                Route.Needs.CALLER,
                visit -> visit.attempt(() -> assign(visit), () -> show(visit)));
    }

    private List<Actor> administered(Visit visit) {
        List<Actor> administered = group.administered(visit.caller());
        if (administered.isEmpty() && !visit.account().operator()) {
            throw new Refusal(Refusal.Kind.FORBIDDEN, "This is for the admins of a company.");
        }
        return administered;
    }

    private void list(Visit visit, @Nullable String link) {
        visit.show(
                "company/groupPeople.jte",
                new Listing(
                        administered(visit).stream().map(Actor::company).toList(), group.all(visit.caller()), link));
    }

    /** "All" means those that the page has shown. */
    private static List<String> chosen(Form form) {
        return form.all(form.has("all") ? "shown" : "companies");
    }

    private void invite(Visit visit) {
        Form form = visit.form();
        administered(visit);
        List<Actor> chosen = group.chosen(visit.caller(), chosen(form));
        String secret = members.invite(chosen, form.get("invitee"), form.choice("role", Role.class))
                .secret();
        AccountMails.Fate mail = mails.invite(chosen, form.get("invitee"), secret);
        if (mail == AccountMails.Fate.SENT) {
            visit.go("/people", "The invitation is mailed to %s.".formatted(form.get("invitee")));
        } else {
            visit.goWithSecret(
                    "/people",
                    secret,
                    mail == AccountMails.Fate.FAILED
                            ? "The mail could not be sent, so pass the link on yourself."
                            : null);
        }
    }

    private void show(Visit visit) {
        List<Actor> administered = administered(visit);
        GroupPeople.Person person = group.get(visit.caller(), visit.path("id"));
        Map<Company, List<Makers.Way>> ways = new LinkedHashMap<>();
        administered.forEach(actor -> ways.put(actor.company(), group.waysOf(actor, person)));
        visit.show("company/groupPerson.jte", new One(person, ways));
    }

    private void assign(Visit visit) {
        Form form = visit.form();
        administered(visit);
        Role role = form.has("remove")
                ? null
                : Optional.ofNullable(form.choice("role", Role.class))
                        .orElseThrow(() -> Refusal.invalid("role", "Choose a role."));
        List<String> codes = chosen(form);
        List<String> refused =
                group.assign(visit.caller(), visit.path("id"), codes, role, code -> form.get("seen." + code));
        if (!refused.isEmpty()) {
            throw new Refusal(
                    Refusal.Kind.CONFLICT,
                    refused.get(0),
                    Stream.concat(
                                    refused.stream(),
                                    Stream.of("In the other companies it is done.")
                                            .filter(any -> refused.size() < codes.size()))
                            .map(Fault::of)
                            .toList());
        }
        visit.go(
                group.administered(visit.caller()).isEmpty() ? "/" : "/people",
                "%s in %s."
                        .formatted(
                                role == null ? "They are no longer a member" : "They have the role " + Text.word(role),
                                codes.size() == 1 ? "that company" : codes.size() + " companies"));
    }
}
