package interco.testing;

import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Environment;
import interco.access.Provider;
import interco.db.Database;
import interco.db.DatabaseUrl;
import interco.feature.Features;
import interco.feature.Portal;
import interco.feature.Settings;
import interco.http.Proxies;
import interco.limit.Limits;
import interco.net.Guard;
import interco.net.Mailer;
import interco.net.Opening;
import interco.net.Range;
import interco.secret.Vault;
import interco.web.Show;
import interco.work.Housekeeping;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * An environment for one test class, on a database of its own. Use it as a static {@code @RegisterExtension}, and take
 * a fresh company for each test.
 */
public final class World implements BeforeAllCallback, AfterAllCallback {
    public static final String OPERATOR_TOKEN = "the-operators-token-for-tests";
    public static final String METRICS_TOKEN = "the-token-for-metrics-in-tests";

    private static final int MOST_STEPS = 20_000;
    private static final AtomicInteger COMPANIES = new AtomicInteger();

    /** The host names that are known. */
    public final Set<String> names = new CopyOnWriteArraySet<>(List.of("localhost", "127.0.0.1"));

    private final boolean live;

    private final Random random = new Random(1);
    private final Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private volatile Duration passed = Duration.ZERO;
    private ClassLoader plugins = World.class.getClassLoader();
    private boolean reachable = true;
    private Limits limits = Limits.usual();
    private String allowed = "127.0.0.0/8";
    /** The test class, and a nested one while that runs. */
    private int classes;

    private int port;
    private Supplier<Mailer> mailer = () -> null;
    private Supplier<Provider> provider = () -> null;
    private DatabaseUrl databaseUrl;
    private Features features;
    private Portal portal;

    private World(boolean live) {
        this.live = live;
    }

    /** Its clock stands still, and its workers move only in {@link #settle} and {@link #step}. */
    public static World stepped() {
        return new World(false);
    }

    /** Its clock and its workers run by themselves. */
    public static World live() {
        return new World(true);
    }

    /** Also loads the plug-ins that a folder of the tests' resources names. */
    public World withPlugins(String folder) {
        plugins = new URLClassLoader(new URL[] {World.class.getResource("/" + folder + "/")}, plugins);
        return this;
    }

    public World withLimits(Limits own) {
        limits = own;
        return this;
    }

    public World withMail(Supplier<String> smtpUrl) {
        mailer = () -> new Mailer(smtpUrl.get(), "interco@example.com");
        return this;
    }

    public World withSignOn(Supplier<String> issuer) {
        provider = () -> new Provider("Group login", issuer.get(), "interco", "client-secret");
        return this;
    }

    /** Stops, and starts on another database with the same key and port. */
    public void moveTo(DatabaseUrl other) {
        stop();
        databaseUrl = other;
        start();
    }

    /** As if it stood behind a firewall. */
    public World withoutPublicUrl() {
        reachable = false;
        return this;
    }

    /** As if the operator had passed this to --allow-network. */
    public World allowing(String opening) {
        allowed = opening;
        return this;
    }

    /** As if the operator had not passed --allow-network. */
    public World withoutLoopback() {
        allowed = null;
        return this;
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        if (classes++ == 0) {
            databaseUrl = TestPostgres.freshDatabase();
            start();
        }
    }

    /** Every name that it knows is this machine's, so no test can reach another. */
    private InetAddress[] resolve(String host) throws UnknownHostException {
        if (!names.contains(host)) {
            throw new UnknownHostException(host);
        }
        return new InetAddress[] {InetAddress.getLoopbackAddress()};
    }

    /** After {@link #stop}, on the same database and port. */
    public void start() {
        InstantSource time = () -> (live ? Instant.now() : start).plus(passed);
        Database database = new Database(databaseUrl, time.withZone(ZoneOffset.UTC), limits);
        Environment environment = Environment.open(database, false);
        features = new Features(
                database,
                environment,
                new Settings(
                        OPERATOR_TOKEN,
                        METRICS_TOKEN,
                        plugins,
                        Vault.open(
                                database,
                                Path.of("target", "test-keys", environment.id().toString()),
                                false),
                        new Guard(
                                Stream.ofNullable(allowed)
                                        .map(range -> Opening.parse(range).orElseThrow())
                                        .toList(),
                                this::resolve),
                        null,
                        () -> reachable ? Optional.of(url()) : Optional.empty(),
                        Housekeeping.Retention.USUAL,
                        mailer.get(),
                        provider.get()));
        portal = new Portal(
                features, new Proxies(List.of(Range.parse("127.0.0.1/32").orElseThrow())));
        portal.start("127.0.0.1", port);
        port = URI.create(url()).getPort();
        if (live) {
            features.workers.start(true);
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (--classes == 0) {
            stop();
        }
    }

    public void stop() {
        portal.close();
        features.close();
        features.core.database().close();
    }

    public Features features() {
        return features;
    }

    public Portal portal() {
        return portal;
    }

    public DatabaseUrl databaseUrl() {
        return databaseUrl;
    }

    public String url() {
        return portal.listeningUrl();
    }

    /** A new company, as the operator's token sees it. */
    public TestCompany company() {
        return company("c" + COMPANIES.incrementAndGet());
    }

    public TestCompany company(String code) {
        TestCompany company = new TestCompany(this, code, OPERATOR_TOKEN);
        company.put("", "{name: '%s'}", Show.words(code));
        return company;
    }

    public boolean step() {
        return features.workers.step(random);
    }

    /** Runs jobs until none is due. */
    public void settle() {
        settle(this);
    }

    /** Runs the jobs of several environments until none has any due. */
    public static void settle(World... worlds) {
        for (int steps = 0; Arrays.stream(worlds).filter(World::step).count() > 0; steps++) {
            assertThat(steps).as("steps before the workers fell silent").isLessThan(MOST_STEPS);
        }
    }

    public void pass(Duration time) {
        passed = passed.plus(time);
    }
}
