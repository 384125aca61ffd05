package interco.web.account;

import interco.access.Company;
import interco.access.Members;
import interco.http.Route;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.HandlerType;

/** Accepting an invitation to a company, with an account or as a newcomer. */
public final class JoinPages {
    private final Members members;

    public JoinPages(Members members) {
        this.members = members;
    }

    public void register(Site site) {
        site.add(HandlerType.GET, "/join/{secret}", Route.Needs.NOTHING, this::show);
        site.add(HandlerType.POST, "/join/{secret}", Route.Needs.NOTHING, this::join);
    }

    private void show(Visit visit) {
        visit.show("account/join.jte", members.inspect(visit.path("secret")));
    }

    private void join(Visit visit) {
        Company company = members.inspect(visit.path("secret")).company();
        visit.attempt(
                () -> {
                    if (visit.isSignedIn()) {
                        members.join(visit.path("secret"), visit.account());
                    } else {
                        visit.signIn(members.join(visit.path("secret"), SignInPages.applicant(visit.form())));
                    }
                    visit.go("/c/" + company.code(), "You have joined %s.".formatted(company.name()));
                },
                () -> show(visit));
    }
}
