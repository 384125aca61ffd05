package interco.web.control;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Fault;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.bulk.Audience;
import interco.data.proposal.Action;
import interco.data.proposal.Proposal;
import interco.data.proposal.ProposedChanges;
import interco.data.table.Catalog;
import interco.db.Tx;
import interco.proposal.Proposals;
import interco.setup.SetupDifference;
import interco.web.Option;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changes that wait for approval or for their date, and deciding on them. */
public final class ProposalPages {
    private static final int LINES_IN_LIST = 3;

    /** The objection is why the visitor can't decide on it. */
    public record Row(
            Proposal proposal,
            Slice<ProposedChanges.Line> lines,
            @Nullable String objection) {
        static Row of(Tx tx, Actor actor, Proposal proposal, Slice.Request lines) {
            return new Row(
                    proposal,
                    new ProposedChanges(tx, proposal.id()).page(lines),
                    Proposals.objection(tx, actor, proposal).orElse(null));
        }

        public boolean decidable() {
            return proposal.state() == Proposal.State.PENDING && objection == null;
        }

        public List<SetupDifference> setup() {
            return proposal.action() == null ? List.of() : SetupDifference.of(proposal.action());
        }

        /** The page of the record or the change set that an act is about. */
        public @Nullable String subjectPath() {
            Action action = proposal.action();
            return action == null
                    ? null
                    : switch (action.kind()) {
                        case ERASURE, UNDOING_OF_ADOPTION ->
                            "/tables/%s/records/%s".formatted(action.asked(String.class), action.subject());
                        case REVERT -> "/history/" + action.subject();
                        default -> null;
                    };
        }
    }

    public record Listing(Proposal.State state, List<Option> tabs, Slice<Row> rows) {}

    public record Detail(Row row, List<String> recipients, boolean cancellable) {}

    private final Proposals proposals;

    public ProposalPages(Proposals proposals) {
        this.proposals = proposals;
    }

    public static String tone(Proposal.State state) {
        return switch (state) {
            case PENDING -> "warn";
            case SCHEDULED -> "busy";
            case APPLIED -> "good";
            case REJECTED, OUTDATED -> "bad";
            case CANCELLED -> "idle";
        };
    }

    public void register(Site site) {
        Site.Pages approving = site.needing(Permission.APPROVE);
        site.get("/proposals", ProposalPages::list);
        site.get("/proposals/{id}", ProposalPages::show);
        approving.post("/proposals", visit -> visit.attempt(() -> decideMany(visit), () -> list(visit)));
        approving.post(
                "/proposals/{id}",
                visit -> visit.attempt(
                        () -> {
                            String comment = visit.form().given("comment");
                            tell(
                                    visit,
                                    verdict(visit) == Proposals.Verdict.APPROVE
                                            ? proposals.approve(visit.actor(), visit.path("id"), comment)
                                            : proposals.reject(visit.actor(), visit.path("id"), comment));
                        },
                        () -> show(visit)));
        site.needing(Permission.EDIT_RECORDS)
                .post(
                        "/proposals/{id}/cancel",
                        visit -> visit.attempt(
                                () -> tell(visit, proposals.cancel(visit.actor(), visit.path("id"))),
                                () -> show(visit)));
    }

    private static Proposals.Verdict verdict(Visit visit) {
        return Optional.ofNullable(visit.form().choice("decision", Proposals.Verdict.class))
                .orElseThrow(() -> Refusal.invalid("comment", "Choose Approve or Reject."));
    }

    private static void tell(Visit visit, Proposal proposal) {
        visit.done("/proposals/" + proposal.id(), "The proposal is %s.".formatted(Text.word(proposal.state())));
    }

    private void decideMany(Visit visit) {
        Proposals.Decided decided = proposals.decide(
                visit.actor(),
                verdict(visit),
                visit.form().all("ids"),
                visit.form().given("comment"));
        String done = "%s %s."
                .formatted(
                        Text.count(decided.decided(), "proposal"),
                        verdict(visit) == Proposals.Verdict.APPROVE ? "approved" : "rejected");
        if (!decided.left().isEmpty()) {
            throw new Refusal(
                    Refusal.Kind.CONFLICT,
                    done,
                    Stream.concat(
                                    Stream.of(done + " These were not:"),
                                    decided.left().stream().map(Proposals.Left::detail))
                            .map(Fault::of)
                            .toList(),
                    null);
        }
        visit.done("/proposals", done);
    }

    private static void list(Visit visit) {
        Proposal.State state = visit.query("state")
                .flatMap(word -> Text.constant(Proposal.State.class, word))
                .orElse(Proposal.State.PENDING);
        visit.show(
                "proposals/list.jte",
                visit.read(tx -> new Listing(
                        state,
                        Option.all(
                                List.of(Proposal.State.values()),
                                one -> visit.ctx().path() + "?state=" + Text.word(one),
                                Show::words),
                        Proposal.list(tx, state, visit.slice())
                                .map(proposal ->
                                        Row.of(tx, visit.actor(), proposal, Slice.Request.first(LINES_IN_LIST))))));
    }

    private static void show(Visit visit) {
        visit.show("proposals/show.jte", visit.read(tx -> {
            Proposal proposal = Proposal.get(tx, visit.path("id"));
            Audience audience = new Audience(tx);
            if (proposal.isOpen()) {
                new ProposedChanges(tx, proposal.id()).forEach(batch -> audience.add(batch.table(), batch.changes()));
                proposal.tables().forEach(id -> Catalog.of(tx).find(id).ifPresent(audience::add));
            }
            return new Detail(
                    Row.of(tx, visit.actor(), proposal, visit.slice()),
                    audience.names(),
                    Proposals.mayCancel(tx, visit.actor(), proposal));
        }));
    }
}
