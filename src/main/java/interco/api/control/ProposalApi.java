package interco.api.control;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Members;
import interco.access.Permission;
import interco.api.Api;
import interco.api.ApiCall;
import interco.api.RecordJson;
import interco.base.Refusal;
import interco.base.Text;
import interco.broker.Protocol;
import interco.data.log.Change;
import interco.data.log.RecordView;
import interco.data.proposal.Action;
import interco.data.proposal.Proposal;
import interco.data.proposal.ProposedChanges;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.http.Parameters;
import interco.party.Party;
import interco.proposal.MemberTables;
import interco.proposal.Proposals;
import interco.request.Request;
import interco.request.Requests;
import interco.setup.SetupDifference;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Proposals, requests, and the tables that a member is narrowed to. */
public final class ProposalApi {
    private record ProposalJson(
            UUID id,
            Proposal.State state,
            Instant createdAt,
            String summary,
            String author,
            @Nullable String party,
            @Nullable String reason,
            @Nullable Instant effective,
            @Nullable String approver,
            @Nullable String approverOrigin,
            @Nullable String comment,
            @Nullable String problem,
            @Nullable String changeSet,
            List<SetupDifference> setup) {
        static ProposalJson of(Tx tx, Proposal one) {
            Action action = one.action();
            return new ProposalJson(
                    one.id(),
                    one.state(),
                    one.createdAt(),
                    one.summary(),
                    one.author(),
                    one.partyId() == null
                            ? null
                            : Party.byId(tx, one.partyId()).map(Party::code).orElse(one.party()),
                    one.reason(),
                    one.effective(),
                    one.approver(),
                    one.approverOrigin(),
                    one.comment(),
                    one.problem(),
                    Objects.toString(one.changeSet(), null),
                    action == null ? List.of() : SetupDifference.of(action));
        }
    }

    private record ChangeJson(
            String table,
            List<String> key,
            Change.Event event,
            Map<String, @Nullable Object> values,
            Map<String, @Nullable Object> replaced) {
        static ChangeJson of(ProposedChanges.Line line) {
            Change change = line.change();
            return new ChangeJson(
                    line.table().code(),
                    Table.keyParts(line.key()),
                    change.event(),
                    RecordView.values(line.table().fields(), change.values()),
                    RecordView.values(
                            line.table().fields().stream()
                                    .filter(field -> change.replaced().containsKey(field.slot()))
                                    .toList(),
                            change.oldValues()));
        }
    }

    private record Comment(@Nullable String comment) {}

    private record Many(
            Proposals.@Nullable Verdict decision,
            @Nullable List<String> ids,
            @Nullable String comment) {}

    private record NewRequest(
            @Nullable String table,
            @Nullable String record,
            @Nullable String subscription,
            @Nullable JsonNode values,
            @Nullable String reason) {}

    private record RequestJson(
            UUID id,
            Protocol.RequestState state,
            Instant createdAt,
            String title,
            String owner,
            String author,
            String reason,
            @Nullable String comment,
            List<Request.Difference> differences) {
        static RequestJson of(Request one) {
            return new RequestJson(
                    one.id(),
                    one.state(),
                    one.createdAt(),
                    one.title(),
                    one.owner(),
                    one.author(),
                    one.reason(),
                    one.comment(),
                    one.shown().differences());
        }
    }

    private final Proposals proposals;
    private final Requests requests;
    private final Members members;

    public ProposalApi(Proposals proposals, Requests requests, Members members) {
        this.proposals = proposals;
        this.requests = requests;
        this.members = members;
    }

    public void register(Api api) {
        Api.Routes approving = api.needing(Permission.APPROVE);
        Api.Routes editing = api.needing(Permission.EDIT_RECORDS);
        api.get(
                "/proposals",
                call -> call.read(
                        tx -> Proposal.list(tx, state(call), call.page()).map(one -> ProposalJson.of(tx, one))));
        api.get("/proposals/{id}", call -> call.read(tx -> ProposalJson.of(tx, Proposal.get(tx, call.path("id")))));
        api.get(
                "/proposals/{id}/changes",
                call -> call.read(tx -> new ProposedChanges(
                                tx, Proposal.get(tx, call.path("id")).id())
                        .page(call.page())
                        .map(ChangeJson::of)));
        approving.post(
                "/proposals/{id}/approve",
                call -> json(call, proposals.approve(call.actor(), call.path("id"), comment(call))));
        approving.post(
                "/proposals/{id}/reject",
                call -> json(call, proposals.reject(call.actor(), call.path("id"), comment(call))));
        editing.post("/proposals/{id}/cancel", call -> json(call, proposals.cancel(call.actor(), call.path("id"))));
        approving.post("/proposals/decisions", call -> {
            Many many = call.body(Many.class);
            return proposals.decide(
                    call.actor(),
                    Optional.ofNullable(many.decision)
                            .orElseThrow(() -> Refusal.invalid("decision", "A decision is needed: approve or reject.")),
                    requireNonNullElse(many.ids, List.of()),
                    many.comment);
        });
        api.get(
                "/requests",
                call -> call.read(tx -> Request.list(tx, call.page()).map(RequestJson::of)));
        api.get("/requests/{id}", call -> call.read(tx -> RequestJson.of(Request.get(tx, call.path("id")))));
        editing.post("/requests", this::request);
        editing.act(
                "/requests/{id}/cancel", HttpStatus.ACCEPTED, call -> requests.cancel(call.actor(), call.path("id")));
        Api.Routes granting = api.needing(Permission.GRANT_ACCESS);
        granting.get(
                "/members/{id}/tables", call -> call.read(tx -> MemberTables.of(tx, Members.get(tx, call.path("id")))));
        granting.add(HandlerType.PUT, "/members/{id}/tables", call -> {
            MemberTables tables = call.body(MemberTables.class);
            members.narrow(call.actor(), call.path("id"), tables.scope(call.read(Catalog::of)), tables.words());
            return tables;
        });
    }

    private static Proposal.@Nullable State state(ApiCall call) {
        return Parameters.text(call.ctx(), "state")
                .map(word -> Text.constant(Proposal.State.class, word)
                        .orElseThrow(() -> Refusal.invalid(
                                "state",
                                "\"state\" must be pending, scheduled, applied, rejected, cancelled or outdated.")))
                .orElse(null);
    }

    private static @Nullable String comment(ApiCall call) {
        return call.hasBody() ? call.body(Comment.class).comment : null;
    }

    private static ProposalJson json(ApiCall call, Proposal proposal) {
        return call.read(tx -> ProposalJson.of(tx, proposal));
    }

    private @Nullable Object request(ApiCall call) {
        NewRequest asked = call.body(NewRequest.class);
        UUID id = requests.create(
                call.actor(),
                Optional.ofNullable(asked.table).orElseThrow(() -> Refusal.invalid("table", "A table is needed.")),
                asked.record,
                asked.subscription,
                asked.reason != null ? asked.reason : call.actor().intent().reason(),
                table -> RecordJson.checked(table, asked.values));
        return call.reply(HttpStatus.ACCEPTED, Map.of("id", id));
    }
}
