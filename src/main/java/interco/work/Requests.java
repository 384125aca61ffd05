package interco.work;

import interco.db.Tx;
import java.util.HashSet;
import java.util.Set;

/** The jobs that one transaction asks for. They are written last and in one order, so they can't deadlock. */
final class Requests {
    private final Set<Job> jobs = new HashSet<>();
    private final Set<String> signals = new HashSet<>();

    static Requests of(Tx tx) {
        return tx.local(Requests.class, () -> {
            Requests requests = new Requests();
            tx.beforeCommit(() -> {
                if (JobQueue.ask(tx, requests.jobs, requests.signals)) {
                    tx.afterCommit(Bell.of(tx.database())::ring);
                }
            });
            return requests;
        });
    }

    void add(Job job) {
        jobs.add(job);
    }

    void raise(String signal) {
        signals.add(signal);
    }
}
