package interco.api.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.http.Route;
import interco.limit.Activity;
import interco.limit.Received;
import interco.sync.run.Bells;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;

/** Where an outside system says that something has changed. It first tries the address with a token, which it wants back. */
public final class BellRoute {
    private static final int LARGEST_NOTICE = 1024 * 1024;

    private BellRoute() {}

    public static Route of(Bells bells) {
        return new Route(HandlerType.POST, Bells.PATH + "/{token}/{bell}", Route.Needs.NOTHING, ctx -> {
            bells.require(ctx.pathParam("token"), ctx.pathParam("bell"));
            String challenge = ctx.queryParam("validationToken");
            if (challenge != null) {
                ctx.contentType("text/plain; charset=utf-8").result(challenge.getBytes(UTF_8));
            } else {
                Activity.awaitBody();
                bells.ring(
                        ctx.pathParam("token"),
                        ctx.pathParam("bell"),
                        Received.bytes(
                                ctx.bodyInputStream(),
                                LARGEST_NOTICE,
                                (body, length) -> Received.asTree(length, length / 4)));
                ctx.status(HttpStatus.ACCEPTED);
            }
        });
    }
}
