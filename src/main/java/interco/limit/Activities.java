package interco.limit;

import interco.base.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** All that is under way on one server, and what it draws on. */
public final class Activities implements AutoCloseable {
    /** The database's pool has some more, for accounts and jobs. */
    public static final int CONNECTIONS = 16;

    /** The HTTP server has some more threads, for those who are not in a company yet. */
    private static final int REQUESTS = 200;

    static final Duration ROUND = Duration.ofMillis(250);

    private static final Logger LOG = LoggerFactory.getLogger(Activities.class);
    private static final Duration LONG = Duration.ofSeconds(1);
    private static final Duration BETWEEN_WARNINGS = Duration.ofMinutes(1);

    /** Long work, for the company's own people. While it {@code writes}, their changes wait. */
    public record UnderWay(String what, @Nullable String progress, long seconds, boolean writes) {
        public String words() {
            return "%s has been under way for %s%s"
                    .formatted(what, Text.count(seconds, "second"), progress == null ? "" : " (" + progress + ")");
        }
    }

    /** How often a company has met a limit since this server started, and when last. */
    public record Met(Limit limit, long times, Instant last) {}

    final Limits limits;
    final Shares memory;

    final Shares connections = new Shares(CONNECTIONS);
    final Shares requests = new Shares(REQUESTS);

    final Semaphore waitingWithConnection = new Semaphore(CONNECTIONS / 4);
    final Set<Activity> all = ConcurrentHashMap.newKeySet();
    private final Supplier<Instant> clock;
    private final Map<Integer, Map<Limit, Met>> met = new HashMap<>();
    private final ScheduledExecutorService rounds = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "client-watch");
        thread.setDaemon(true);
        return thread;
    });

    @SuppressWarnings("FutureReturnValueIgnored") // The task does not fail.
    public Activities(Limits limits, Supplier<Instant> clock) {
        this.limits = limits;
        this.clock = clock;
        memory = new Shares(limits.memory());
        rounds.scheduleWithFixedDelay(
                () -> all.forEach(Activity::stopIfDeserted), ROUND.toMillis(), ROUND.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** A request, which is no company's until it {@linkplain Activity#enter enters} one. */
    public Activity request(boolean onlyReads, BooleanSupplier clientHasGone) {
        return new Activity(
                this,
                onlyReads ? Activity.Kind.READ : Activity.Kind.CHANGE,
                Activity.NOBODY,
                clientHasGone,
                BooleanSupplier::getAsBoolean);
    }

    /** {@code waiting} is wrapped around each of its waits. */
    public Activity job(int company, Predicate<BooleanSupplier> waiting) {
        return new Activity(this, Activity.Kind.JOB, company, () -> false, waiting);
    }

    public List<UnderWay> underWay(int company) {
        return all.stream()
                .filter(activity ->
                        activity.company() == company && activity.age().compareTo(LONG) > 0)
                .sorted(Comparator.comparing(Activity::age).reversed())
                .flatMap(activity -> activity.underWay().stream())
                .toList();
    }

    synchronized void note(int company, Limit limit) {
        Map<Limit, Met> own = met.computeIfAbsent(company, unseen -> new EnumMap<>(Limit.class));
        Met before = own.get(limit);
        if (before == null || before.last.plus(BETWEEN_WARNINGS).isBefore(clock.get())) {
            LOG.warn("Company {} has met its limit on {}.", company, limit.label());
        }
        own.put(limit, new Met(limit, before == null ? 1 : before.times + 1, clock.get()));
    }

    public synchronized List<Met> met(int company) {
        return List.copyOf(met.getOrDefault(company, Map.of()).values());
    }

    public long memoryBudget() {
        return limits.memory();
    }

    public long memoryTaken() {
        return memory.taken();
    }

    @Override
    public void close() {
        rounds.shutdownNow();
    }
}
