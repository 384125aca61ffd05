package interco.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.AccountMails;
import interco.access.Actor;
import interco.access.Companies;
import interco.access.Company;
import interco.access.GroupPeople;
import interco.access.Makers;
import interco.access.Members;
import interco.access.Permission;
import interco.access.Role;
import interco.access.Tokens;
import interco.base.Expected;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.http.Bodies;
import interco.http.Route;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Companies, their people and their tokens. */
public final class CompanyApi {
    private record Named(String code, String name) {}

    private record NewToken(@Nullable String name, @Nullable Role role) {}

    private record NewMember(
            @Nullable String invitee, @Nullable Role role) {}

    private record GroupInvitation(
            @Nullable String invitee,
            @Nullable Role role,
            @Nullable List<String> companies) {}

    private record NewRole(@Nullable Role role) {}

    private record MemberJson(String id, String name, String email, Role role, List<Makers.Way> ways) {}

    private final Companies companies;
    private final Members members;
    private final GroupPeople group;
    private final Tokens tokens;
    private final AccountMails mails;
    private final Supplier<String> publicUrl;

    public CompanyApi(
            Companies companies,
            Members members,
            GroupPeople group,
            Tokens tokens,
            AccountMails mails,
            Supplier<String> publicUrl) {
        this.mails = mails;
        this.companies = companies;
        this.members = members;
        this.group = group;
        this.tokens = tokens;
        this.publicUrl = publicUrl;
    }

    public void register(Api api) {
        Api.Routes granting = api.needing(Permission.GRANT_ACCESS);
        api.addOutside(
                HandlerType.GET,
                "/api/v1/companies",
                Route.Needs.CALLER,
                (ctx, caller) -> ApiCall.page(ctx)
                        .of(
                                companies.of(caller).stream()
                                        .map(actor -> new Named(
                                                actor.company().code(),
                                                actor.company().name()))
                                        .toList(),
                                Named::code));
        api.addOutside(HandlerType.PUT, Api.COMPANY, Route.Needs.ADMIN, (ctx, caller) -> {
            String code = ctx.pathParam("company");
            if (!caller.operator()) {
                companies.enter(caller, code).require(Permission.SET_UP_COMPANY);
            }
            Saved<Company> saved = companies.put(
                    caller,
                    code,
                    Bodies.bind(Bodies.read(ctx), Companies.Spec.class),
                    new Expected(ctx.header("If-Match")));
            return tagged(ctx.status(saved.created() ? HttpStatus.CREATED : HttpStatus.OK), saved.value());
        });
        api.get("", call -> tagged(call.ctx(), call.actor().company()));
        api.needing(Permission.SET_UP_COMPANY).add(HandlerType.PATCH, "", call -> {
            Company company = call.actor().company();
            Companies.Spec spec = Bodies.bind(
                    Bodies.merge(Json.tree(new Companies.Spec(company.name())), Bodies.read(call.ctx())),
                    Companies.Spec.class);
            return tagged(
                    call.ctx(),
                    companies
                            .put(call.actor().caller(), company.code(), spec, call.expected())
                            .value());
        });

        granting.get(
                "/tokens",
                call -> call.page()
                        .of(call.read(Tokens::list), token -> token.id().toString()));
        granting.post("/tokens", call -> {
            NewToken body = call.body(NewToken.class);
            return call.reply(HttpStatus.CREATED, tokens.issue(call.actor(), body.name, body.role));
        });
        granting.act(
                "/tokens/{id}/take-over",
                HttpStatus.NO_CONTENT,
                call -> tokens.takeOver(call.actor(), call.path("id")));
        granting.delete("/tokens/{id}", call -> tokens.revoke(call.actor(), call.path("id")));

        granting.get(
                "/members",
                call -> call.page()
                        .of(
                                call.read(tx -> Members.list(tx).stream()
                                        .map(member -> new MemberJson(
                                                Long.toString(member.id()),
                                                member.name(),
                                                member.email(),
                                                member.role(),
                                                Makers.waysOf(tx, member.account())))
                                        .toList()),
                                MemberJson::id));
        granting.add(HandlerType.PUT, "/members/{id}", call -> {
            members.assign(
                    call.actor(),
                    call.path("id"),
                    Optional.ofNullable(call.body(NewRole.class).role)
                            .orElseThrow(() -> Refusal.invalid("role", "A role is needed: viewer, editor or admin.")),
                    null);
            return call.reply(HttpStatus.NO_CONTENT, null);
        });
        granting.delete("/members/{id}", call -> members.assign(call.actor(), call.path("id"), null, null));
        granting.get(
                "/member-invitations",
                call -> call.page()
                        .of(
                                call.read(Members::invitations),
                                invitation -> invitation.id().toString()));
        granting.post("/member-invitations", call -> {
            NewMember body = call.body(NewMember.class);
            Members.Issued issued = members.invite(call.actor(), body.invitee, body.role);
            return call.reply(
                    HttpStatus.CREATED,
                    Map.of(
                            "id",
                            issued.id(),
                            "link",
                            publicUrl.get() + "/join/" + issued.secret(),
                            "mail",
                            mails.invite(List.of(call.actor()), requireNonNull(body.invitee), issued.secret())));
        });
        api.addOutside(HandlerType.POST, "/api/v1/member-invitations", Route.Needs.CALLER, (ctx, caller) -> {
            if (group.administered(caller).isEmpty()) {
                throw new Refusal(Refusal.Kind.FORBIDDEN, "This needs the role admin in a company.");
            }
            GroupInvitation body = Bodies.bind(Bodies.read(ctx), GroupInvitation.class);
            List<Actor> chosen = body.companies == null && !caller.operator()
                    ? group.administered(caller)
                    : group.chosen(caller, requireNonNullElse(body.companies, List.of()));
            String secret = members.invite(chosen, body.invitee, body.role).secret();
            ctx.status(HttpStatus.CREATED);
            return Map.of(
                    "link", publicUrl.get() + "/join/" + secret,
                    "companies",
                            chosen.stream().map(actor -> actor.company().code()).toList(),
                    "mail", mails.invite(chosen, requireNonNull(body.invitee), secret));
        });
        granting.delete("/member-invitations/{id}", call -> members.withdraw(call.actor(), call.path("id")));
    }

    private static Named tagged(Context ctx, Company company) {
        ctx.header("ETag", Expected.tagOf(new Companies.Spec(company.name())));
        return new Named(company.code(), company.name());
    }
}
