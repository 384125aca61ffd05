package interco.work;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Where a server's transactions meet its workers. If threads are idle, the statement that asks for a job also claims it for them, so
 * they start without looking in the queue.
 */
final class Handover {
    /** How many jobs the workers would start at once, and of which kinds. */
    record Offer(int jobs, Set<String> kinds) {
        static final Offer NONE = new Offer(0, Set.of());
    }

    record Handed(JobQueue.Claim claim, @Nullable Object brief) {}

    interface Taker {
        Offer offer(int company);

        void start(List<Handed> jobs);

        /** Whether a job of this kind may wait for the next poll. */
        boolean isAtLeisure(String kind);
    }

    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private volatile @Nullable Taker taker;

    void to(Taker workers) {
        taker = workers;
    }

    /** Registers what to call after a commit that has left a job in the queue. */
    void onLeft(Runnable listener) {
        listeners.add(listener);
    }

    Offer offer(int company) {
        Taker workers = taker;
        return workers == null ? Offer.NONE : workers.offer(company);
    }

    /** A job that is running needs no word: whoever runs it sees the request when the step is over. */
    void take(List<JobQueue.Asked> asked, Map<Job, @Nullable Object> briefs) {
        Taker workers = taker;
        List<Handed> handed = new ArrayList<>();
        boolean left = false;
        for (JobQueue.Asked job : asked) {
            if (job.claim() != null && workers != null) {
                handed.add(new Handed(
                        job.claim(), briefs.get(new Job(job.kind(), job.claim().subject()))));
            } else {
                left |= !job.running() && (workers == null || !workers.isAtLeisure(job.kind()));
            }
        }
        if (workers != null && !handed.isEmpty()) {
            workers.start(handed);
        }
        if (left) {
            listeners.forEach(Runnable::run);
        }
    }
}
