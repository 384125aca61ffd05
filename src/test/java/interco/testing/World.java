package interco.testing;

import static org.assertj.core.api.Assertions.assertThat;

import interco.access.Environment;
import interco.cli.Operations;
import interco.cli.Wiring;
import interco.db.Database;
import interco.db.DatabaseUrl;
import interco.web.Show;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * An environment for one test class, on a database of its own. Use it as a static {@code @RegisterExtension}, and take
 * a fresh company for each test.
 */
public final class World implements BeforeAllCallback, AfterAllCallback {
    public static final String OPERATOR_TOKEN = "the-operators-token-for-tests";
    private static final int MOST_STEPS = 20_000;

    private final boolean live;
    private final AtomicInteger companies = new AtomicInteger();
    private final Random random = new Random(1);
    private final Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    private volatile Duration passed = Duration.ZERO;
    private DatabaseUrl databaseUrl;
    private Operations operations;
    private Wiring portal;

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

    @Override
    public void beforeAll(ExtensionContext context) {
        databaseUrl = TestPostgres.freshDatabase();
        java.time.InstantSource time = () -> (live ? Instant.now() : start).plus(passed);
        Database database = new Database(databaseUrl, time.withZone(ZoneOffset.UTC));
        operations = new Operations(
                database, Environment.open(database, false), OPERATOR_TOKEN, World.class.getClassLoader());
        portal = new Wiring(operations, null);
        portal.start("127.0.0.1", 0);
        if (live) {
            operations.workers.start(true);
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        portal.close();
        operations.close();
        operations.database.close();
    }

    public Operations operations() {
        return operations;
    }

    public Wiring portal() {
        return portal;
    }

    public DatabaseUrl databaseUrl() {
        return databaseUrl;
    }

    public String url() {
        return portal.url();
    }

    /** A new company, as the operator's token sees it. */
    public TestCompany company() {
        return company("c" + companies.incrementAndGet());
    }

    public TestCompany company(String code) {
        TestCompany company = new TestCompany(this, code, OPERATOR_TOKEN);
        company.put("", "{name: '%s'}", Show.words(code));
        return company;
    }

    public boolean step() {
        return operations.workers.step(random);
    }

    /** Runs jobs until none is due. */
    public void settle() {
        int steps = 0;
        while (step()) {
            assertThat(++steps).as("steps before the workers fell silent").isLessThan(MOST_STEPS);
        }
    }

    public void pass(Duration time) {
        passed = passed.plus(time);
    }
}
