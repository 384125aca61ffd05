package interco.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Actor;
import interco.access.Caller;
import interco.access.Companies;
import interco.access.Intent;
import interco.access.Permission;
import interco.access.Tokens;
import interco.base.Fault;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Refusal;
import interco.data.proposal.Deferred;
import interco.db.Database;
import interco.http.Parameters;
import interco.http.Route;
import interco.limit.Activity;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Registers the API's routes behind their checks of token, permission and parameters. */
public final class Api {
    public static final String COMPANY = "/api/v1/companies/{company}";

    /** Returns what to send as JSON, or null where it has written the reply itself or there is none. */
    public interface Handler {
        @Nullable
        Object handle(ApiCall call) throws IOException;
    }

    /** As {@link Handler}, for a route that is not within one company. */
    interface CallerHandler {
        @Nullable
        Object handle(Context ctx, Caller caller) throws IOException;
    }

    /** Knows a token that is good for one route's own resource, and for nothing else. */
    interface OwnToken {
        Optional<Actor> actor(Context ctx, String token);
    }

    private final Database database;
    private final Tokens tokens;
    private final Companies companies;
    private final JsonNode description;
    private final Supplier<String> publicUrl;
    private final List<Route> routes = new ArrayList<>();

    public Api(
            Database database, Tokens tokens, Companies companies, JsonNode description, Supplier<String> publicUrl) {
        this.database = database;
        this.tokens = tokens;
        this.companies = companies;
        this.description = description;
        this.publicUrl = publicUrl;
    }

    public String publicUrl() {
        return publicUrl.get();
    }

    public List<Route> routes() {
        return List.copyOf(routes);
    }

    /** A route below a company's address that any member may read. */
    public void get(String path, Handler handler) {
        needing(Permission.READ).get(path, handler);
    }

    public Routes needing(Permission permission) {
        return new Routes(permission);
    }

    /** Routes below a company's address. A caller without the permission is turned away before anything is read or looked up. */
    public final class Routes {
        private final Permission permission;

        private Routes(Permission permission) {
            this.permission = permission;
        }

        public void get(String path, Handler handler) {
            add(HandlerType.GET, path, handler);
        }

        public void post(String path, Handler handler) {
            add(HandlerType.POST, path, handler);
        }

        public void delete(String path, Consumer<ApiCall> action) {
            add(HandlerType.DELETE, path, call -> {
                action.accept(call);
                return call.reply(HttpStatus.NO_CONTENT, null);
            });
        }

        /** A POST that is answered with a status alone. */
        public void act(String path, HttpStatus status, Consumer<ApiCall> action) {
            post(path, call -> {
                action.accept(call);
                return call.reply(status, null);
            });
        }

        public void add(HandlerType method, String path, Handler handler) {
            add(method, path, (ctx, token) -> Optional.empty(), handler);
        }

        void add(HandlerType method, String path, OwnToken own, Handler handler) {
            QueryNames query = new QueryNames(description, method, COMPANY + path);
            routes.add(new Route(method, COMPANY + path, Route.Needs.of(permission), ctx -> {
                Actor actor = own.actor(ctx, bearer(ctx))
                        .orElseGet(() -> companies.enter(authenticate(ctx), ctx.pathParam("company")));
                actor.require(permission);
                Activity.enter(actor.companyId());
                query.refuseOthers(ctx);
                Intent intent = method.equals(HandlerType.GET)
                        ? Intent.NONE
                        : Intent.of(
                                "reason",
                                Parameters.text(ctx, "reason").orElse(null),
                                Parameters.text(ctx, "effective").orElse(null),
                                database.now());
                try {
                    send(ctx, handler.handle(new ApiCall(ctx, actor.with(intent), database)));
                } catch (Deferred deferred) {
                    send(ctx.status(HttpStatus.ACCEPTED), Map.of(deferred.kind(), deferred.id()));
                }
            }));
        }
    }

    void addOutside(HandlerType method, String path, Route.Needs needs, CallerHandler handler) {
        QueryNames query = new QueryNames(description, method, path);
        routes.add(new Route(method, path, needs, ctx -> {
            Caller caller = authenticate(ctx);
            query.refuseOthers(ctx);
            send(ctx, handler.handle(ctx, caller));
        }));
    }

    /** {@code ownToken} is good for this route too. */
    void addForOperator(HandlerType method, String path, @Nullable String ownToken, CallerHandler handler) {
        QueryNames query = new QueryNames(description, method, path);
        routes.add(new Route(method, path, Route.Needs.OPERATOR, ctx -> {
            Caller caller = ownToken != null && Ids.sameSecret(ownToken, bearer(ctx))
                    ? new Caller.OperatorToken()
                    : authenticate(ctx);
            if (!caller.operator()) {
                Optional.ofNullable(ctx.pathParamMap().get("company")).ifPresent(code -> companies.enter(caller, code));
                throw new Refusal(Refusal.Kind.FORBIDDEN, "This is for the environment's operator.");
            }
            query.refuseOthers(ctx);
            send(ctx, handler.handle(ctx, caller));
        }));
    }

    /** A route that checks its callers itself, as those for webhooks and parties do. */
    public void addOwn(Route route) {
        routes.add(route);
    }

    void addPublic(String path, Supplier<Object> reply) {
        routes.add(new Route(HandlerType.GET, path, Route.Needs.NOTHING, ctx -> send(ctx, reply.get())));
    }

    private static void send(Context ctx, @Nullable Object reply) throws IOException {
        if (reply != null) {
            ctx.contentType("application/json").result(Json.MAPPER.writeValueAsBytes(reply));
        }
    }

    private static String bearer(Context ctx) {
        String header = requireNonNullElse(ctx.header("Authorization"), "");
        if (!header.regionMatches(true, 0, "Bearer ", 0, 7)) {
            throw new Refusal(Refusal.Kind.UNAUTHENTICATED, "Send an API token, as \"Authorization: Bearer TOKEN\".");
        }
        return header.substring(7).strip();
    }

    private Caller authenticate(Context ctx) {
        return tokens.authenticate(bearer(ctx))
                .orElseThrow(
                        () -> new Refusal(Refusal.Kind.UNAUTHENTICATED, "The token is wrong, or has been revoked."));
    }

    /** Writes a refusal as RFC 9457 has it. */
    public static void refuse(Context ctx, Refusal refusal) {
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        record Problem(String title, int status, String detail, List<Fault> errors, List<?> doubts) {}
        int status = refusal.kind().status();
        if (refusal.kind() == Refusal.Kind.UNAUTHENTICATED) {
            ctx.header("WWW-Authenticate", "Bearer");
        }
        ctx.status(status)
                .contentType("application/problem+json")
                .result(Json.write(new Problem(
                                HttpStatus.forStatus(status).getMessage(),
                                status,
                                refusal.detail(),
                                refusal.faults(),
                                refusal.doubts()))
                        .getBytes(UTF_8));
    }
}
