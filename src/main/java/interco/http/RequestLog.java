package interco.http;

import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Gives each request an id, which its reply and all that it logs carry. */
public final class RequestLog {
    private static final Logger LOG = LoggerFactory.getLogger(RequestLog.class);
    private static final String HEADER = "X-Request-Id";
    private static final String ID = "requestId";
    private static final String ROUTE = "route";
    private static final Pattern FIT = Pattern.compile("[\\w-]{8,64}");

    private RequestLog() {}

    /** A proxy's id is kept. */
    static void begin(Context ctx) {
        String id = Optional.ofNullable(ctx.header(HEADER))
                .filter(FIT.asMatchPredicate())
                .orElseGet(() ->
                        HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
        ctx.header(HEADER, id);
        MDC.put(ID, id);
    }

    static String id(Context ctx) {
        return Objects.toString(ctx.res().getHeader(HEADER), "");
    }

    static void matched(Context ctx, Route route) {
        ctx.attribute(ROUTE, route.path());
    }

    /** The route stands in for the path, which may hold a link's secret. */
    static void end(Context ctx, float millis) {
        if (LOG.isDebugEnabled()) {
            String route = requireNonNullElse(ctx.attribute(ROUTE), "(other)");
            LOG.atDebug()
                    .addKeyValue("method", ctx.method())
                    .addKeyValue(ROUTE, route)
                    .addKeyValue("status", ctx.statusCode())
                    .addKeyValue("millis", Math.round(millis))
                    .log("{} {} {}", ctx.method(), route, ctx.statusCode());
        }
        MDC.remove(ID);
    }
}
