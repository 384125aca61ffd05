package interco.web.parties;

import interco.access.Actor;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Codes;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.PluginSettings;
import interco.broker.spi.Transfer;
import interco.party.Invitations;
import interco.party.Parties;
import interco.party.Party;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Linking with another company: in one click, or by invitation. */
public final class LinkPages {
    /** The invitation is given just after it was made, and the inviter once one has been pasted. */
    public record Model(
            List<Company> own,
            List<Party> unlinked,
            @Nullable String invitation,
            boolean reusable,
            Parties.@Nullable Inviter inviter,
            List<Option> transfers,
            boolean hasPublicUrl) {}

    /** Stands before a reusable invitation on its way to the page that shows it. */
    private static final String REUSABLE = "reusable.";

    private final PluginSettings transfers;
    private final Supplier<Optional<String>> publicUrl;
    private final Parties parties;
    private final Invitations invitations;

    public LinkPages(
            Parties parties, Invitations invitations, PluginSettings transfers, Supplier<Optional<String>> publicUrl) {
        this.transfers = transfers;
        this.publicUrl = publicUrl;
        this.parties = parties;
        this.invitations = invitations;
    }

    public void register(Site site) {
        Site.Pages linking = site.needing(Permission.LINK_PARTIES);
        linking.get("/parties/new", visit -> show(visit, visit.takeSecret().orElse(null), null));
        post(
                site,
                "/parties/link",
                visit -> linked(visit, parties.link(visit.actor(), visit.form().get("company"))));
        post(site, "/parties/invite", this::invite);
        post(
                site,
                "/parties/inspect",
                visit -> show(
                        visit, null, parties.inspect(visit.actor(), visit.form().get("invitation"))));
        post(
                site,
                "/parties/accept",
                visit ->
                        linked(visit, parties.accept(visit.actor(), visit.form().get("invitation"))));
        linking.post("/invitations/{id}/withdraw", visit -> {
            invitations.withdraw(visit.actor(), visit.path("id"));
            visit.done("/parties", "The invitation is withdrawn.");
        });
    }

    private void post(Site site, String path, Consumer<Visit> action) {
        site.needing(Permission.LINK_PARTIES)
                .post(path, visit -> visit.attempt(() -> action.accept(visit), () -> show(visit, null, null)));
    }

    private static void linked(Visit visit, Party party) {
        visit.done(PartyPages.path(party.code()), "You are linked with %s.".formatted(party.name()));
    }

    private void invite(Visit visit) {
        Form form = visit.form();
        if (form.has("reusable")) {
            List<String> groups = Stream.ofNullable(form.given("group"))
                    .map(group -> Codes.from(group, '-', taken -> false))
                    .toList();
            issue(visit, new Invitations.Spec(null, true, groups, form.given("transfer")));
            return;
        }
        String name = form.given("party");
        if (name == null && form.given("again") == null) {
            throw Refusal.invalid("party", "Say which company the invitation is for.");
        }
        List<Party> known = visit.read(Party::all);
        String code = name == null
                ? form.get("again")
                : known.stream()
                        .filter(party -> !party.linked()
                                && Stream.of(party.name(), party.code())
                                        .map(Text::fold)
                                        .anyMatch(Text.fold(name)::equals))
                        .map(Party::code)
                        .findFirst()
                        .orElseGet(() -> Codes.from(
                                name,
                                '-',
                                taken -> known.stream()
                                        .anyMatch(party -> party.code().equals(taken))));
        issue(visit, new Invitations.Spec(code, false, null, form.given("transfer")));
    }

    private void issue(Visit visit, Invitations.Spec spec) {
        visit.goWithSecret(
                "/c/" + visit.actor().company().code() + "/parties/new",
                (Boolean.TRUE.equals(spec.reusable()) ? REUSABLE : "")
                        + invitations.issue(visit.actor(), spec).invitation());
    }

    private void show(Visit visit, @Nullable String invitation, Parties.@Nullable Inviter inviter) {
        if (!visit.form().has("transfer")) {
            visit.form().set("transfer", Invitations.DEFAULT_TRANSFER);
        }
        List<Party> known = visit.read(Party::all);
        List<Company> own = visit.memberships().stream()
                .filter(membership -> membership.can(Permission.LINK_PARTIES)
                        && membership.companyId() != visit.actor().companyId())
                .map(Actor::company)
                .filter(company -> known.stream()
                        .noneMatch(party -> party.linked() && party.peer().equals(company.token())))
                .toList();
        visit.show(
                "parties/link.jte",
                new Model(
                        own,
                        known.stream().filter(party -> !party.linked()).toList(),
                        invitation == null ? null : invitation.replace(REUSABLE, ""),
                        invitation != null && invitation.startsWith(REUSABLE),
                        inviter,
                        Option.all(visit.read(transfers::usable), Transfer::name, Transfer::label),
                        publicUrl.get().isPresent()));
    }
}
