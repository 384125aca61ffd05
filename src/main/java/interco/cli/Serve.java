package interco.cli;

import static java.util.Objects.requireNonNullElse;

import interco.access.Environment;
import interco.access.Provider;
import interco.base.StartFailure;
import interco.base.Text;
import interco.db.Database;
import interco.db.DatabaseUrl;
import interco.db.EmbeddedPostgres;
import interco.feature.Features;
import interco.feature.Portal;
import interco.feature.Settings;
import interco.files.read.Scratch;
import interco.http.Proxies;
import interco.http.Server;
import interco.net.Guard;
import interco.net.Mailer;
import interco.net.Opening;
import interco.net.OutgoingProxy;
import interco.net.Range;
import interco.secret.Vault;
import interco.work.Housekeeping;
import interco.work.Neighbours;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Starts the portal. Its threads keep the process alive until a signal stops it. */
@Command(
        name = "serve",
        mixinStandardHelpOptions = true,
        versionProvider = Main.class,
        sortOptions = false,
        description = "Starts the portal. Each flag is also an environment variable, such as INTERCO_PORT.",
        footer = "%nINTERCO_ADMIN_TOKEN, where set, is an API token of the operator, good in every company.")
final class Serve implements Runnable {
    private static final int SHORTEST_ADMIN_TOKEN = 16;
    private static final int LONGEST_RETENTION = 36_500;

    @Option(
            names = "--demo",
            defaultValue = "${env:INTERCO_DEMO:-false}",
            description = "Runs an invented group of companies, in a database of its own.")
    private boolean demo;

    @Option(
            names = "--host",
            defaultValue = "${env:INTERCO_HOST:-127.0.0.1}",
            description = "The address to listen on (${DEFAULT-VALUE}).")
    private String host = "";

    @Option(
            names = "--port",
            defaultValue = "${env:INTERCO_PORT:-8080}",
            description = "The port to listen on (${DEFAULT-VALUE}).")
    private int port;

    @Mixin
    private Storage storage = new Storage();

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            defaultValue = "${env:INTERCO_PUBLIC_URL}",
            description = "The address that people and other environments use. With https, cookies are marked secure.")
    private @Nullable String publicUrl;

    @Option(
            names = "--allow-network",
            paramLabel = "CIDR",
            split = ",",
            defaultValue = "${env:INTERCO_ALLOW_NETWORK}",
            description =
                    "A private or loopback range that outgoing calls may reach, also without TLS. It opens the range to every company; COMPANY=CIDR opens it to that company's connectors alone.")
    private @Nullable List<String> allowedNetworks;

    @Option(
            names = "--outgoing-proxy",
            paramLabel = "URL",
            defaultValue = "${env:INTERCO_OUTGOING_PROXY}",
            description = "The proxy for outgoing HTTP calls: http://user:password@host:3128.")
    private @Nullable String outgoingProxy;

    @Option(
            names = "--no-proxy",
            paramLabel = "CIDR",
            split = ",",
            defaultValue = "${env:INTERCO_NO_PROXY}",
            description = "A range that is called without that proxy.")
    private @Nullable List<String> unproxied;

    @Option(
            names = "--forget-secrets",
            defaultValue = "${env:INTERCO_FORGET_SECRETS:-false}",
            description = "Starts although the key for secrets is lost. What it encrypted must be set up again.")
    private boolean forgetSecrets;

    @Option(
            names = "--keep-messages",
            paramLabel = "DAYS",
            defaultValue = "${env:INTERCO_KEEP_MESSAGES}",
            description = "How long messages, delivery logs and finished documents are kept (30).")
    private @Nullable Integer keepMessages;

    @Option(
            names = "--keep-history",
            paramLabel = "DAYS",
            defaultValue = "${env:INTERCO_KEEP_HISTORY}",
            description = "How long the history of records is kept (3650).")
    private @Nullable Integer keepHistory;

    @Option(
            names = "--plugins",
            paramLabel = "DIR",
            defaultValue = "${env:INTERCO_PLUGINS}",
            description = "A folder of partners' jars. They run with all the server's rights.")
    private @Nullable Path plugins;

    @Option(
            names = "--trusted-proxy",
            paramLabel = "CIDR",
            split = ",",
            defaultValue = "${env:INTERCO_TRUSTED_PROXY}",
            description = "A range of proxies whose X-Forwarded-For is believed.")
    private @Nullable List<String> trustedProxies;

    @Option(
            names = "--metrics-token",
            paramLabel = "TOKEN",
            defaultValue = "${env:INTERCO_METRICS_TOKEN}",
            description = "A token that can read /metrics and nothing else.")
    private @Nullable String metricsToken;

    @Option(
            names = "--json-logs",
            defaultValue = "${env:INTERCO_JSON_LOGS:-false}",
            description = "Logs a JSON object a line, and every request.")
    private boolean jsonLogs;

    @Mixin
    private Connections connections = new Connections();

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    @Override
    public void run() {
        String adminToken = Optional.ofNullable(System.getenv("INTERCO_ADMIN_TOKEN"))
                .filter(token -> !token.isEmpty())
                .orElse(null);
        check(adminToken);
        if (jsonLogs) {
            JsonLogs.enable();
        }
        Optional<String> address = Optional.ofNullable(publicUrl).map(given -> given.replaceFirst("/$", ""));
        // All that the flags can get wrong comes before the database is started.
        ClassLoader loader = PluginFolder.load(plugins);
        Guard guard = new Guard(openings(), InetAddress::getAllByName);
        OutgoingProxy proxy =
                outgoingProxy == null ? null : OutgoingProxy.parse(outgoingProxy, ranges("--no-proxy", unproxied));
        Proxies proxies = new Proxies(ranges("--trusted-proxy", trustedProxies));
        Mailer mailer = connections.mailer(publicUrl);
        Provider provider = connections.provider();
        Server.checkPort(host, port);

        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        start(
                (vault, more) -> new Settings(
                        adminToken,
                        metricsToken,
                        loader,
                        vault,
                        guard.opening(more),
                        proxy,
                        () -> address,
                        retention(),
                        mailer,
                        provider),
                proxies);
    }

    private void check(@Nullable String adminToken) {
        if (Stream.of(adminToken, metricsToken)
                .anyMatch(token -> token != null && token.length() < SHORTEST_ADMIN_TOKEN)) {
            throw new StartFailure("INTERCO_ADMIN_TOKEN and --metrics-token need at least %d characters."
                    .formatted(SHORTEST_ADMIN_TOKEN));
        }
        if (Stream.of(keepMessages, keepHistory)
                .anyMatch(days -> days != null && (days < 1 || days > LONGEST_RETENTION))) {
            throw new StartFailure(
                    "--keep-messages and --keep-history are from 1 to %d days.".formatted(LONGEST_RETENTION));
        }
        if (publicUrl != null && !publicUrl.matches("https?://[^/\\s?#@]+/?")) {
            throw new StartFailure("--public-url must look like https://interco.example.com, with no path.");
        }
    }

    private Housekeeping.Retention retention() {
        Housekeeping.Retention usual = Housekeeping.Retention.USUAL;
        return new Housekeeping.Retention(
                keepMessages == null ? usual.messages() : Duration.ofDays(keepMessages),
                keepHistory == null ? usual.history() : Duration.ofDays(keepHistory));
    }

    private List<Opening> openings() {
        return requireNonNullElse(allowedNetworks, List.<String>of()).stream()
                .map(given -> Opening.parse(given)
                        .orElseThrow(() -> new StartFailure(
                                "--allow-network must be a range such as 10.0.0.0/8, or a company's code and a range such as fabrikam=10.1.0.0/16, and %s is not."
                                        .formatted(Text.quote(given)))))
                .toList();
    }

    private static List<Range> ranges(String flag, @Nullable List<String> given) {
        return requireNonNullElse(given, List.<String>of()).stream()
                .map(range -> Range.parse(range.strip())
                        .orElseThrow(() -> new StartFailure("%s must be a range such as 10.0.0.0/8, and %s is not."
                                .formatted(flag, Text.quote(range)))))
                .toList();
    }

    /** Holds the lock that stopping needs, so a signal during the start can't leave the database running. */
    private synchronized void start(BiFunction<Vault, List<Opening>, Settings> settings, Proxies proxies) {
        if (demo) {
            storage.data = storage.data.resolve("demo");
        }
        String databaseUrl = storage.databaseUrl;
        Scratch.sweep(Path.of(System.getProperty("java.io.tmpdir")), Instant.now());
        DatabaseUrl url = databaseUrl != null
                ? DatabaseUrl.parse(databaseUrl)
                : open(EmbeddedPostgres.start(storage.data)).url();
        Database database = open(new Database(url, Clock.systemUTC()));
        Environment environment = Environment.open(database, demo);
        Vault vault = Vault.open(database, storage.key(), forgetSecrets);
        Optional<DemoErps> erps = demo
                ? Optional.of(open(new DemoErps(open(EmbeddedPostgres.start(storage.data.resolve("erps")))
                        .url())))
                : Optional.empty();
        Features features = open(new Features(
                database,
                environment,
                settings.apply(vault, erps.map(DemoErps::openings).orElse(List.of()))));
        features.workers.start(databaseUrl == null);
        if (databaseUrl != null) {
            open(new Neighbours(url, database, features.workers::ring));
        }
        Optional<String> demoLogin = demo ? Optional.of(new Demo(features).prepare()) : Optional.empty();
        erps.ifPresent(invented -> invented.connect(features).keepChanging());
        if (demo) {
            DemoAgreement.setUp(features);
        }
        Portal portal = open(new Portal(features, proxies));
        portal.start(host, port);
        System.out.println("Interco is running at " + portal.url());
        demoLogin.ifPresent(System.out::println);
        features.access
                .accounts
                .openSetup()
                .ifPresent(
                        secret -> System.out.println("Create the operator's account with this link, which works once: "
                                + portal.url() + "/setup/" + secret));
    }

    private <T extends AutoCloseable> T open(T part) {
        opened.push(part);
        return part;
    }

    private synchronized void stop() {
        for (AutoCloseable part : opened) {
            try {
                part.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Serve.class).error("A part of the server did not stop cleanly.", e);
            }
        }
    }
}
