package interco.work;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import interco.db.Database;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs jobs: on threads that a commit wakes and a poll backs up, or one step at a time. */
public final class Workers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);
    /** Those beyond the bulk's are there for small jobs. */
    private static final int THREADS = Bulk.THREADS + 3;

    private static final int MOST_THREADS = 256;
    private static final Duration BRIEF_WAIT = Duration.ofMillis(100);
    private static final ThreadLocal<Shift> OWN_SHIFT = new ThreadLocal<>();
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(10);

    private final JobQueue queue;
    private final Bulk bulk = new Bulk();
    private final Map<String, Next.Step> steps = new ConcurrentHashMap<>();
    private final Set<JobQueue.Claim> claims = ConcurrentHashMap.newKeySet();
    private final Queue<JobQueue.Claim> handed = new ConcurrentLinkedQueue<>();
    private final AtomicInteger idle = new AtomicInteger();
    private final Semaphore bell = new Semaphore(0);
    private final Set<Shift> shifts = ConcurrentHashMap.newKeySet();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final ScheduledExecutorService timer = Executors.newScheduledThreadPool(2);
    private final Set<String> hurried = ConcurrentHashMap.newKeySet();

    /** Whether a poll has come, and the queue has not been empty since. */
    private final AtomicBoolean polled = new AtomicBoolean();

    /** Whether the queue may have a due job that no thread has looked for. */
    private final AtomicBoolean news = new AtomicBoolean();

    private volatile boolean stopping;

    /** One thread's time as a worker. */
    private static final class Shift {
        private volatile boolean waiting;
        private volatile long since;
        private volatile String job = "";

        boolean isStuck() {
            return waiting && System.nanoTime() - since > BRIEF_WAIT.toNanos();
        }
    }

    public Workers(Database database) {
        queue = new JobQueue(database);
        Handover handover = database.part(Handover.class, Handover::new);
        handover.onLeft(this::ring);
        handover.to(new Handover.Taker() {
            /** A bulk goes through the queue, which keeps it to its share of the threads. */
            @Override
            public Handover.Offer offer(int company) {
                return stopping || bulk.isAt(company)
                        ? Handover.Offer.NONE
                        : new Handover.Offer(idle.get() - handed.size(), Set.copyOf(hurried));
            }

            @Override
            public void start(JobQueue.Claim claim) {
                claims.add(claim);
                handed.add(claim);
                bell.release();
            }

            @Override
            public boolean isAtLeisure(String kind) {
                return steps.containsKey(kind) && !hurried.contains(kind);
            }
        });
    }

    public void handle(String kind, Next.Step step) {
        hurried.add(kind);
        steps.put(kind, step);
    }

    /** For jobs that nobody waits for. They run with the next poll, so that many requests cost one step. */
    public void handleAtLeisure(String kind, Next.Step step) {
        steps.put(kind, step);
    }

    /** Starts the threads. A server that is alone on its database need not wait for the leases that a crash left. */
    @SuppressWarnings("FutureReturnValueIgnored") // The tasks log their own failures.
    public void start(boolean alone) {
        if (alone) {
            queue.breakLeases();
        }
        timer.scheduleWithFixedDelay(this::fillShifts, 0, BRIEF_WAIT.toMillis(), TimeUnit.MILLISECONDS);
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
        Shift shift = requireNonNullElseGet(OWN_SHIFT.get(), Shift::new);
        shift.since = System.nanoTime();
        shift.waiting = true;
        try {
            return wait.run();
        } finally {
            shift.waiting = false;
        }
    }

    private void poll() {
        polled.set(true);
        ring();
    }

    private long working() {
        return shifts.stream().filter(shift -> !shift.isStuck()).count();
    }

    private synchronized void fillShifts() {

        while (!stopping && working() < THREADS && shifts.size() < MOST_THREADS) {
            Shift shift = new Shift();
            shifts.add(shift);
            threads.execute(() -> work(shift));
        }
    }

    /** Ends the shift if there is a thread too many. */
    private synchronized boolean goesOn(Shift shift) {
        if (stopping || working() > THREADS) {
            shifts.remove(shift);
            // It may have been woken for something that another must now see to.
            bell.release();
        }
        return shifts.contains(shift);
    }

    /** Runs one due job, picked at random, on this thread, and lets its failure through. Tells whether one was due. */
    public boolean step(Random random) {
        Optional<JobQueue.Claim> claim = queue.claimAny(steps.keySet(), random.nextInt(Integer.MAX_VALUE));
        claim.ifPresent(this::run);
        return claim.isPresent();
    }

    /** Has a thread look for due jobs now. */
    public void ring() {
        if (!news.getAndSet(true)) {
            bell.release();
        }
    }

    private void work(Shift shift) {
        OWN_SHIFT.set(shift);
        while (goesOn(shift)) {
            try {
                JobQueue.Claim claim = handed.poll();
                if (claim != null) {
                    run(shift, claim);
                } else if (news.getAndSet(false)) {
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
    }

    private void runNextDue(Shift shift) {
        boolean all = polled.getAndSet(false);
        JobQueue.Claim claim = queue.claim(
                        all ? steps.keySet() : hurried,
                        bulk.toLeaveOut(shifts.stream()
                                .filter(other -> !other.isStuck())
                                .map(other -> other.job)))
                .orElse(null);
        if (claim != null) {
            if (claim.othersDue()) {
                polled.compareAndSet(false, all);
                ring();
            }
            try {
                run(shift, claim);
            } finally {
                // What was left out may have its turn now.
                news.set(true);
            }
        }
    }

    private void run(Shift shift, JobQueue.Claim claim) {
        shift.job = claim.name();
        try {
            bulk.weigh(claim.companyId(), shift.job, () -> run(claim));
        } finally {
            shift.job = "";
        }
    }

    private void run(JobQueue.Claim claim) {
        Next next = Next.RETRY;
        claims.add(claim);
        try {
            next = requireNonNull(steps.get(claim.kind())).run(claim.companyId(), claim.subject());
        } catch (RuntimeException e) {
            throw new IllegalStateException(
                    "The job %s %d of company %d failed.".formatted(claim.kind(), claim.subject(), claim.companyId()),
                    e);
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
        } else if (!stopping) {
            LOG.error("A job failed, and will be tried again.", failure);
        }
    }

    /** Takes no more jobs. */
    public synchronized void stop() {
        stopping = true;
    }

    @Override
    public void close() {
        stop();
        bell.release(MOST_THREADS);
        timer.shutdown();
        threads.shutdown();
        try {
            if (!threads.awaitTermination(LONGEST_STOP.toSeconds(), TimeUnit.SECONDS)) {
                threads.shutdownNow();
            }
            handed.forEach(claim -> queue.release(claim, Next.AGAIN));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            report(e);
        }
    }
}
