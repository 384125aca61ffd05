package interco.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.db.Database;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs jobs: on threads that a commit wakes and a poll backs up, or one step at a time. */
public final class Workers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

    private static final Duration POLL = Duration.ofSeconds(1);

    /** A job that was handed over: its step, or once that has told what comes {@code next}, its release. */
    private record Task(
            JobQueue.Claim claim,
            @Nullable Object brief,
            @Nullable Next next) {}

    private final JobQueue queue;
    private final Bulk bulk = new Bulk();
    private final Map<String, Next.BriefedStep<Object>> steps = new ConcurrentHashMap<>();
    private final Set<JobQueue.Claim> claims = ConcurrentHashMap.newKeySet();
    private final AtomicInteger idle = new AtomicInteger();
    private final Semaphore bell = new Semaphore(0);
    private final Crew crew = new Crew(this::takeTurn, bell::release);
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
    private final Lanes<Task> lanes = new Lanes<>(Lanes.USUAL_COUNT, bell::release, this::afterPatience);

    /** How many handed jobs have yet to start. */
    private final AtomicInteger handed = new AtomicInteger();

    private final Set<String> hurried = ConcurrentHashMap.newKeySet();

    /** Whether a poll has come, and the queue has not been empty since. */
    private final AtomicBoolean polled = new AtomicBoolean();

    /** Whether the queue may have a due job that no thread has looked for. */
    private final AtomicBoolean news = new AtomicBoolean();

    public Workers(Database database) {
        queue = new JobQueue(database);
        Handover handover = database.part(Handover.class, Handover::new);
        handover.onLeft(this::ring);
        handover.to(new Handover.Taker() {
            /** A bulk goes through the queue, which keeps it to its share of the threads. */
            @Override
            public Handover.Offer offer(int company) {
                return crew.isStopping() || bulk.isAt(company)
                        ? Handover.Offer.NONE
                        : new Handover.Offer(idle.get() - handed.get(), Set.copyOf(hurried));
            }

            @Override
            public void start(List<Handover.Handed> jobs) {
                jobs.forEach(job -> claims.add(job.claim()));
                handed.addAndGet(jobs.size());
                lanes.addFirst(jobs.stream()
                        .map(job -> new Task(job.claim(), job.brief(), null))
                        .toList());
            }

            @Override
            public boolean isAtLeisure(String kind) {
                return steps.containsKey(kind) && !hurried.contains(kind);
            }
        });
    }

    public void handle(String kind, Next.Step step) {
        handle(kind, Object.class, (company, subject, brief) -> step.run(company, subject));
    }

    public <B> void handle(String kind, Class<B> briefType, Next.BriefedStep<B> step) {
        hurried.add(kind);
        steps.put(kind, (company, subject, brief) -> step.run(company, subject, briefType.cast(brief)));
    }

    /** For jobs that nobody waits for. They run with the next poll, so that many requests cost one step. */
    public void handleAtLeisure(String kind, Next.Step step) {
        steps.put(kind, (company, subject, brief) -> step.run(company, subject));
    }

    /** Starts the threads. A server that is alone on its database need not wait for the leases that a crash left. */
    @SuppressWarnings("FutureReturnValueIgnored") // The tasks log their own failures.
    public void start(boolean alone) {
        if (alone) {
            queue.breakLeases();
        }
        timer.scheduleWithFixedDelay(crew::fill, 0, Crew.BRIEF_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        timer.scheduleWithFixedDelay(this::poll, 0, POLL.toMillis(), TimeUnit.MILLISECONDS);
        long renewal = JobQueue.LEASE.toMillis() / 4;
        timer.scheduleWithFixedDelay(this::renewLeases, renewal, renewal, TimeUnit.MILLISECONDS);
    }

    /** Something that may take long through no work of ours. */
    public interface Wait<T, E extends Exception> {
        T run() throws E;
    }

    /** Waits for a party, an endpoint or a company's turn. If a worker waits for long, another thread takes its place, so that what is slow delays nothing else. */
    public static <T, E extends Exception> T await(Wait<T, E> wait) throws E {
        return Crew.await(wait);
    }

    /** Holds on to a job for a moment, so that the requests which come meanwhile cost one step. */
    public static void pause(Duration time) {
        await(() -> {
            LockSupport.parkNanos(time.toNanos());
            return true;
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task can't fail.
    private void afterPatience(Runnable task) {
        try {
            timer.schedule(task, Lanes.PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (RejectedExecutionException closed) {
            LOG.debug("The workers have stopped.", closed);
        }
    }

    private void poll() {
        polled.set(true);
        // Not ring(): a poll must wake a thread even if earlier news woke none.
        news.set(true);
        bell.release();
    }

    /** Runs one due job, picked at random, on this thread, and lets its failure through. Tells whether one was due. */
    public boolean step(Random random) {
        Optional<JobQueue.Claim> claim = queue.claimAny(steps.keySet(), random.nextInt(Integer.MAX_VALUE));
        claim.ifPresent(one -> takeStep(one, null, next -> release(one, next)));
        return claim.isPresent();
    }

    /** Has a thread look for due jobs now. */
    public void ring() {
        if (!news.getAndSet(true)) {
            bell.release();
        }
    }

    private void takeTurn(Crew.Shift shift) {
        try {
            if (lanes.runNext(task -> runHanded(shift, task))) {
                return;
            }
            if (news.getAndSet(false)) {
                runNextDue(shift);
            } else {
                idle.incrementAndGet();
                bell.acquireUninterruptibly();
                idle.decrementAndGet();
            }
        } catch (RuntimeException | Error e) {
            report(e);
        }
    }

    private void runNextDue(Crew.Shift shift) {
        boolean all = polled.getAndSet(false);
        JobQueue.Claim claim = queue.claim(all ? steps.keySet() : hurried, bulk.toLeaveOut(crew.jobs()))
                .orElse(null);
        if (claim != null) {
            if (claim.othersDue()) {
                polled.compareAndSet(false, all);
                ring();
            }
            try {
                run(shift, claim, null, next -> release(claim, next));
            } finally {
                // What was left out may have its turn now.
                news.set(true);
            }
        }
    }

    private void runHanded(Crew.Shift shift, Task task) {
        if (news.get()) {
            // This thread may have been the one to look in the queue, and its task may be long.
            bell.release();
        }
        if (task.next != null) {
            release(task.claim, task.next);
            return;
        }
        handed.decrementAndGet();
        run(shift, task.claim, task.brief, next -> {
            if (!lanes.postpone(new Task(task.claim, null, next))) {
                release(task.claim, next);
            }
        });
    }

    private void run(Crew.Shift shift, JobQueue.Claim claim, @Nullable Object brief, Consumer<Next> then) {
        shift.job = claim.name();
        try {
            bulk.weigh(claim.companyId(), shift.job, () -> takeStep(claim, brief, then));
        } finally {
            shift.job = "";
        }
    }

    private void takeStep(JobQueue.Claim claim, @Nullable Object brief, Consumer<Next> then) {
        Next next = Next.RETRY;
        claims.add(claim);
        try {
            next = requireNonNull(steps.get(claim.kind())).run(claim.companyId(), claim.subject(), brief);
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "The job %s %d of company %d failed.".formatted(claim.kind(), claim.subject(), claim.companyId()),
                    e);
        } finally {
            then.accept(next);
        }
    }

    private void release(JobQueue.Claim claim, Next wanted) {
        Next next = Next.RETRY;
        try {
            Optional.ofNullable(wanted.tidying()).ifPresent(Runnable::run);
            next = wanted;
        } finally {
            claims.remove(claim);
            if (queue.release(claim, next)) {
                news.set(true);
            }
        }
    }

    private void renewLeases() {
        try {
            if (!claims.isEmpty()) {
                queue.renew(claims.stream().map(JobQueue.Claim::lease).toList());
            }
        } catch (RuntimeException e) {
            report(e);
        }
    }

    private void report(Throwable failure) {
        if (Database.isUnavailable(failure)) {
            LOG.warn("Background work is waiting for the database.");
        } else if (!crew.isStopping()) {
            LOG.error("A job failed, and will be tried again.", failure);
        }
    }

    /** Takes no more jobs. */
    public void stop() {
        crew.stop();
    }

    @Override
    public void close() {
        stop();
        bell.release(Crew.MOST_THREADS);
        timer.shutdown();
        try {
            crew.dismiss();
            for (Task task = lanes.poll(); task != null; task = lanes.poll()) {
                release(task.claim, requireNonNullElse(task.next, Next.AGAIN));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            report(e);
        }
    }
}
