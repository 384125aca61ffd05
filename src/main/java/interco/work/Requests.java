package interco.work;

import interco.db.Tx;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/** The jobs that one transaction asks for. They are written last and in one order, so they can't deadlock. */
final class Requests implements Tx.Closing {
    private final Set<Job> jobs = new LinkedHashSet<>();
    private final Set<String> signals = new HashSet<>();

    static Requests of(Tx tx) {
        return tx.local(Requests.class, Requests::new);
    }

    void add(Job job) {
        jobs.add(job);
    }

    void raise(String signal) {
        signals.add(signal);
    }

    @Override
    public boolean beforeCommit(Tx tx) {
        return tx.update("""
                insert into job (company_id, kind, subject, due_at)
                select :company, kind, subject, :now
                from (select * from unnest(:kinds, :subjects) as asked (kind, subject)
                      union
                      select kind, subject from watch where company_id = :company and signal = any (:signals)) as wanted
                order by kind, subject
                on conflict (company_id, kind, subject)
                    do update set due_at = least(job.due_at, excluded.due_at), requests = job.requests + 1""")
                        .bindArray(
                                "kinds",
                                String.class,
                                jobs.stream().map(Job::kind).toList())
                        .bindArray(
                                "subjects",
                                Long.class,
                                jobs.stream().map(Job::subject).toList())
                        .bindArray("signals", String.class, signals)
                        .execute()
                > 0;
    }
}
