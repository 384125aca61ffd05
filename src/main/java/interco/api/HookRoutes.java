package interco.api;

import static java.util.Objects.requireNonNullElse;

import interco.base.Json;
import interco.http.Parameters;
import interco.http.Route;
import interco.webhook.Reception;
import interco.webhook.WebhookSource;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;

/** The sources' own URLs. A sender proves itself as its source says, not by a token. */
public final class HookRoutes {
    private static final String PATH = WebhookSource.PATH + "/{token}/{source}";

    private HookRoutes() {}

    public static List<Route> of(Reception reception) {
        return List.of(
                new Route(HandlerType.POST, PATH, Route.Needs.NOTHING, ctx -> {
                    Map<String, String> headers = Parameters.headers(ctx);
                    // CloudEvents lets a bearer token come in the query.
                    Parameters.text(ctx, "access_token")
                            .ifPresent(token -> headers.putIfAbsent("authorization", "Bearer " + token));
                    long delivery = reception.receive(
                            ctx.pathParam("token"),
                            ctx.pathParam("source"),
                            headers,
                            ctx.req().getInputStream());
                    ctx.status(HttpStatus.ACCEPTED)
                            .contentType("application/json")
                            .result(Json.write(Map.of("delivery", delivery)));
                }),
                new Route(
                        HandlerType.OPTIONS,
                        PATH,
                        Route.Needs.NOTHING,
                        ctx -> ctx.header(
                                        "WebHook-Allowed-Rate",
                                        Long.toString(reception.ratePerMinute(
                                                ctx.pathParam("token"), ctx.pathParam("source"))))
                                .header(
                                        "WebHook-Allowed-Origin",
                                        requireNonNullElse(ctx.header("WebHook-Request-Origin"), "*"))
                                .header("Allow", "POST, OPTIONS")));
    }
}
