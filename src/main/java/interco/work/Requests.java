package interco.work;

import interco.db.Tx;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The jobs that one transaction asks for. They are written last and in one order, so they can't deadlock. */
final class Requests implements Tx.Closing {
    /** Each with its brief. */
    private final Map<Job, @Nullable Object> jobs = new HashMap<>();

    private final Set<String> signals = new HashSet<>();

    static Requests of(Tx tx) {
        return tx.local(Requests.class, () -> {
            Requests requests = new Requests();
            tx.closeWith(requests);
            return requests;
        });
    }

    void add(Job job, @Nullable Object brief) {
        jobs.put(job, brief);
    }

    void raise(String signal) {
        signals.add(signal);
    }

    @Override
    public void close(Tx tx) {
        Handover handover = tx.database().part(Handover.class, Handover::new);
        List<JobQueue.Asked> asked = JobQueue.ask(tx, jobs.keySet(), signals, handover.offer(tx.company()));
        if (!asked.isEmpty()) {
            tx.afterCommit(() -> handover.take(asked, jobs));
        }
    }
}
