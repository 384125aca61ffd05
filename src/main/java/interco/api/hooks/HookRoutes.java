package interco.api.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import interco.base.Json;
import interco.http.Parameters;
import interco.http.Route;
import interco.source.Reception;
import interco.source.WebhookSource;
import interco.source.format.Handshakes;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sources' own URLs. A sender proves itself as its source says, not by a token. */
public final class HookRoutes {
    private static final String PATH = WebhookSource.PATH + "/{token}/{source}";

    private HookRoutes() {}

    public static List<Route> of(Reception reception) {
        return List.of(
                new Route(HandlerType.POST, PATH, Route.Needs.NOTHING, ctx -> receive(reception, ctx)),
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

    private static void receive(Reception reception, Context ctx) throws IOException {
        String token = ctx.pathParam("token");
        String source = ctx.pathParam("source");
        String challenge = ctx.queryParam("validationToken");
        if (challenge != null) {
            reception.requireSource(token, source);
            ctx.contentType("text/plain; charset=utf-8").result(challenge.getBytes(UTF_8));
            return;
        }
        reception.expect(token);
        InputStream body = ctx.req().getInputStream();
        byte[] start = body.readNBytes(Handshakes.LONGEST);
        Optional<String> code = Handshakes.eventGridCode(start);
        if (code.isPresent()) {
            reception.requireSource(token, source);
            ctx.contentType("application/json").result(Json.write(Map.of("validationResponse", code.get())));
            return;
        }
        Map<String, String> headers = Parameters.headers(ctx);
        // CloudEvents lets a bearer token come in the query.
        Parameters.text(ctx, "access_token")
                .ifPresent(secret -> headers.putIfAbsent("authorization", "Bearer " + secret));
        long delivery = reception.receive(
                token, source, headers, new SequenceInputStream(new ByteArrayInputStream(start), body));
        ctx.status(HttpStatus.ACCEPTED)
                .contentType("application/json")
                .result(Json.write(Map.of("delivery", delivery)));
    }
}
