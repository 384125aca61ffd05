package interco.http;

import interco.base.Refusal;
import interco.base.StartFailure;
import interco.limit.Activities;
import interco.limit.Activity;
import interco.limit.Busy;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.staticfiles.Location;
import io.javalin.util.JavalinException;
import jakarta.servlet.DispatcherType;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The HTTP server. */
public final class Server implements AutoCloseable {
    public static final int LARGEST_REQUEST = 10 * 1024 * 1024;
    public static final int LARGEST_UPLOAD_MB = 250;

    public static final String STATIC_CACHING = "max-age=300";

    private static final Logger LOG = LoggerFactory.getLogger(Server.class);
    static final int MOST_FORM_FIELDS = 20_000;
    private static final long MOST_READ_OFF = (LARGEST_UPLOAD_MB + 1) * 1024L * 1024;
    private static final Pattern BARE_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
    private static final String CONTENT_POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final Javalin javalin;

    /** {@code refuse} writes a refusal as a page or as a problem, whichever suits the request. */
    public Server(
            List<Route> routes,
            Proxies proxies,
            Activities activities,
            Function<Throwable, Optional<String>> trouble,
            BiConsumer<Context, Refusal> writeRefusal) {
        BiConsumer<Context, Refusal> refuse = (ctx, refusal) -> {
            readOff(ctx);
            if (refusal.kind() == Refusal.Kind.TOO_FAST || refusal.kind() == Refusal.Kind.UNAVAILABLE) {
                ctx.header("Retry-After", "1");
            }
            writeRefusal.accept(ctx, refusal);
        };
        javalin = Javalin.create(config -> {
            configure(config);
            config.jetty.modifyServletContextHandler(handler ->
                    handler.addFilter(new RequestActivities(activities), "/*", EnumSet.of(DispatcherType.REQUEST)));
            config.contextResolver.ip = proxies::visitor;
            config.requestLogger.http(RequestLog::end);
            config.routes.before(RequestLog::begin);
            config.routes.before(Server::guard);
            routes.forEach(route -> config.routes.addHttpHandler(route.method(), route.path(), ctx -> {
                RequestLog.matched(ctx, route);
                route.handler().handle(ctx);
            }));
            config.routes.exception(HttpResponseException.class, (e, ctx) -> refuse.accept(ctx, refusal(e, ctx)));
            config.routes.exception(Exception.class, (e, ctx) -> {
                if (e instanceof Refusal refusal) {
                    refuse.accept(ctx, refusal);
                } else if (Busy.within(e).isPresent()) {
                    refuse.accept(ctx, Busy.within(e).orElseThrow().refusal());
                } else if (trouble.apply(e).isPresent()) {
                    refuse.accept(
                            ctx,
                            new Refusal(
                                    Refusal.Kind.UNAVAILABLE, trouble.apply(e).orElseThrow()));
                } else {
                    // The path is left out, since a link's secret may be part of it.
                    String reference = RequestLog.id(ctx);
                    LOG.error("Request {} failed.", reference, e);
                    refuse.accept(
                            ctx,
                            new Refusal(
                                    Refusal.Kind.BROKEN,
                                    "Something went wrong on our side. The server's log has it under %s."
                                            .formatted(reference)));
                }
            });
        });
    }

    /** Many clients send all of a body before they read, and would get a broken pipe in the place of the refusal. */
    private static void readOff(Context ctx) {
        long length = ctx.req().getContentLengthLong();
        boolean waits = ctx.header("Expect") != null
                && length >= 0
                && ServletContextRequest.getServletContextRequest(ctx.req())
                                .getHttpInput()
                                .getContentReceived()
                        == 0;
        if (length <= MOST_READ_OFF && !waits && (length > 0 || ctx.header("Transfer-Encoding") != null)) {
            try {
                Activity.awaitBody();
                ctx.req().getInputStream().skipNBytes(MOST_READ_OFF);
            } catch (IOException | IllegalStateException | Busy ended) {
                // It has ended, been broken off or been read as a form, or too many are being read already.
            }
        }
    }

    private static void configure(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;
        config.http.maxRequestSize = LARGEST_REQUEST;
        config.http.prefer405over404 = true;
        // Compressing pages that hold both a secret and a visitor's text would let the secret be guessed by size.
        config.http.compressionStrategy = CompressionStrategy.NONE;
        config.jetty.multipartConfig.maxInMemoryFileSize(1, SizeUnit.KB);
        config.jetty.multipartConfig.maxTotalRequestSize(LARGEST_UPLOAD_MB + 1, SizeUnit.MB);
        config.jetty.modifyServletContextHandler(handler -> handler.setMaxFormKeys(MOST_FORM_FIELDS));
        config.jetty.modifyServer(server -> server.setErrorHandler(new UnreadRequests()));
        config.staticFiles.add(files -> {
            files.hostedPath = "/static";
            files.directory = "/static";
            files.location = Location.CLASSPATH;
            files.headers = Map.of("Cache-Control", STATIC_CACHING);
        });
    }

    private static void guard(Context ctx) {
        ctx.header("Content-Security-Policy", CONTENT_POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        if (ctx.req().getContentLengthLong() > (LARGEST_UPLOAD_MB + 1) * 1024L * 1024) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "A file can be %d MB at most, and any other request 10 MB.".formatted(LARGEST_UPLOAD_MB));
        }
        if ((ctx.path() + "?" + ctx.queryString()).contains("%00")) {
            throw new Refusal(Refusal.Kind.UNREADABLE, "The address holds a NUL character.");
        }
        // Javalin drops a parameter that it can't decode.
        if (BARE_PERCENT.matcher(String.valueOf(ctx.queryString())).find()) {
            throw new Refusal(Refusal.Kind.UNREADABLE, "A percent sign in the address must be written as %25.");
        }
    }

    private static Refusal refusal(HttpResponseException e, Context ctx) {
        return switch (e.getStatus()) {
            case 404 -> new Refusal(Refusal.Kind.NOT_FOUND, "There is nothing at this address.");
            case 405 ->
                new Refusal(Refusal.Kind.WRONG_METHOD, "This address does not take %s.".formatted(ctx.method()));
            case 413 -> tooLarge();
            default -> new Refusal(Refusal.Kind.UNREADABLE, "The request could not be read: " + e.getMessage());
        };
    }

    public static Refusal tooLarge() {
        return new Refusal(Refusal.Kind.TOO_LARGE, "A request can be 10 MB at most.");
    }

    /** Fails early, before the database is started for nothing. */
    public static void checkPort(String host, int port) {
        try (ServerSocket probe = new ServerSocket()) {
            probe.bind(new InetSocketAddress(host, port));
        } catch (IOException | IllegalArgumentException e) {
            throw cannotListen(host, port, e);
        }
    }

    public void start(String host, int port) {
        try {
            javalin.start(host, port);
        } catch (JavalinException e) {
            throw cannotListen(host, port, e);
        }
    }

    private static StartFailure cannotListen(String host, int port, Exception cause) {
        return new StartFailure(
                "Port %d on %s can't be used: %s. Pass another --port or --host."
                        .formatted(port, host, cause.getMessage()),
                cause);
    }

    public int port() {
        return javalin.port();
    }

    /** Every route that the server really has, as "METHOD path". */
    public List<String> endpoints() {
        return javalin.unsafe.internalRouter.allHttpHandlers().stream()
                .map(parsed -> parsed.endpoint)
                .filter(endpoint -> endpoint.method.isHttpMethod())
                .map(endpoint -> endpoint.method + " " + endpoint.path)
                .toList();
    }

    @Override
    public void close() {
        javalin.stop();
    }
}
