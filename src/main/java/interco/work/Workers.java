package interco.work;

import static java.util.Objects.requireNonNull;

import interco.db.Database;
import interco.limit.Activities;
import interco.limit.Activity;
import interco.limit.Busy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs jobs: on threads that a commit wakes and a poll backs up, or one step at a time. */
public final class Workers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

    private static final Duration POLL = Duration.ofSeconds(1);

    /** A step that waits keeps its thread, so a company must leave this many free for each that it has. */
    private static final int THREADS_LEFT_FREE = 4;

    private final JobQueue queue;
    private final Activities activities;
    private final Fairness fairness = new Fairness();
    private final Map<String, Next.Step> steps = new ConcurrentHashMap<>();

    /** Of the steps under way, with their companies. */
    private final Map<UUID, Integer> leases = new ConcurrentHashMap<>();

    private final Map<List<Object>, Activity.Need> needs = new ConcurrentHashMap<>();
    private final WorkerPool threads = new WorkerPool(() -> reporting(this::takeTurn));
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);

    public Workers(Database database) {
        queue = new JobQueue(database);
        activities = database.activities();
        Bell.of(database).listen(this::ring);
    }

    public void handle(String kind, Next.Step step) {
        steps.put(kind, step);
    }

    /** Starts the threads. A server that is alone on its database need not wait for the leases that a crash left. */
    @SuppressWarnings("FutureReturnValueIgnored") // The tasks log their own failures.
    public void start(boolean alone) {
        if (alone) {
            queue.breakLeases();
        }
        timer.scheduleWithFixedDelay(threads::fill, 0, WorkerPool.BRIEF_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        timer.scheduleWithFixedDelay(this::ring, 0, POLL.toMillis(), TimeUnit.MILLISECONDS);
        long renewal = JobQueue.LEASE.toMillis() / 4;
        timer.scheduleWithFixedDelay(() -> reporting(this::renewLeases), renewal, renewal, TimeUnit.MILLISECONDS);
    }

    /** Something that may take long through no work of ours. */
    public interface Wait<T, E extends Exception> {
        T run() throws E;
    }

    /** Waits for a party, an endpoint or a company's turn. If a worker waits for long, another thread takes its place, so that what is slow delays nothing else. */
    public static <T, E extends Exception> T await(Wait<T, E> wait) throws E {
        return WorkerPool.await(wait);
    }

    /** Runs one due job, picked at random, on this thread, and lets its failure through. Tells whether one was due. */
    public boolean step(Random random) {
        Optional<JobQueue.Claim> claim = queue.claimAny(steps.keySet(), random.nextInt(Integer.MAX_VALUE));
        claim.ifPresent(this::run);
        return claim.isPresent();
    }

    /** Has a thread look for due jobs now. */
    public void ring() {
        threads.wake();
    }

    private void takeTurn() {

        List<Integer> full = leases.values().stream()
                .collect(Collectors.groupingBy(company -> company, Collectors.counting()))
                .entrySet()
                .stream()
                .filter(steps -> THREADS_LEFT_FREE * steps.getValue() >= WorkerPool.MOST_THREADS - leases.size())
                .map(Map.Entry::getKey)
                .toList();
        queue.claim(steps.keySet(), fairness.order(), full).ifPresent(claim -> {
            if (claim.othersDue()) {
                ring();
            }
            run(claim);
        });
    }

    private void run(JobQueue.Claim claim) {
        Next next = Next.RETRY;
        long start = WorkerPool.workTime();
        leases.put(claim.lease(), claim.companyId());
        try (Activity activity = activities.job(claim.companyId(), wait -> await(wait::getAsBoolean))) {
            next = step(claim, activity);
        } catch (RuntimeException e) {
            if (Busy.within(e).isEmpty()) {
                throw new IllegalStateException(
                        "The job %s %d of company %d failed."
                                .formatted(claim.kind(), claim.subject(), claim.companyId()),
                        e);
            }
            next = Next.in(POLL);
        } finally {
            fairness.charge(claim.companyId(), Duration.ofNanos(WorkerPool.workTime() - start));
            leases.remove(claim.lease());
            if (queue.release(claim, next)) {
                ring();
            }
        }
    }

    /** A step that has found no memory begins by waiting for it the next time. */
    private Next step(JobQueue.Claim claim, Activity activity) {
        List<Object> job = List.of(claim.companyId(), claim.kind(), claim.subject());
        try {
            Optional.ofNullable(needs.remove(job)).ifPresent(activity::draw);
            return requireNonNull(steps.get(claim.kind())).run(claim.companyId(), claim.subject());
        } finally {
            activity.lacked().ifPresent(need -> needs.put(job, need));
        }
    }

    private void renewLeases() {
        if (!leases.isEmpty()) {
            queue.renew(List.copyOf(leases.keySet()));
        }
    }

    private void reporting(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error failure) {
            if (Database.isUnavailable(failure)) {
                LOG.warn("Background work is waiting for the database.");
            } else if (!threads.isStopping()) {
                LOG.error("A job failed, and will be tried again.", failure);
            }
        }
    }

    /** Takes no more jobs. */
    public void stop() {
        threads.stop();
    }

    @Override
    public void close() {
        stop();

        try {
            threads.dismiss();

        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            timer.shutdown();
        }
    }
}
