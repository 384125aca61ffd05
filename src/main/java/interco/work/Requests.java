package interco.work;

import interco.db.Tx;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The jobs that one transaction asks for. They are written last and in one order, so they can't deadlock. */
final class Requests implements Tx.Closing {
    private final Set<Job> jobs = new LinkedHashSet<>();
    private final Set<String> signals = new HashSet<>();

    static Requests of(Tx tx) {
        return tx.local(Requests.class, () -> {
            Requests requests = new Requests();
            tx.closeWith(requests);
            return requests;
        });
    }

    void add(Job job) {
        jobs.add(job);
    }

    void raise(String signal) {
        signals.add(signal);
    }

    @Override
    public void close(Tx tx) {
        Handover handover = tx.database().part(Handover.class, Handover::new);
        List<JobQueue.Asked> asked = JobQueue.ask(tx, jobs, signals, handover.offer(tx.company()));
        if (!asked.isEmpty()) {
            tx.afterCommit(() -> handover.take(asked));
        }
    }
}
