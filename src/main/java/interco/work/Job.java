package interco.work;

import interco.db.Tx;
import java.util.Collection;

/** A kind of work on one subject, such as publishing one topic. */
public record Job(String kind, long subject) {
    /** Asks for this job to run once the transaction commits. */
    public void request(Tx tx) {
        Requests.of(tx).add(this);
    }

    /** Has this job requested whenever one of these signals is raised, in place of those it watched before. */
    public void watch(Tx tx, Collection<String> signals) {
        tx.update("""
                with dropped as (
                    delete from watch
                    where company_id = :company and kind = :kind and subject = :subject and signal <> all (:signals))
                insert into watch (company_id, signal, kind, subject)
                select :company, unnest(:signals), :kind, :subject
                on conflict do nothing""")
                .bind("kind", kind)
                .bind("subject", subject)
                .bindArray("signals", String.class, signals)
                .execute();
    }

    /** Requests every job that watches the signal. It lets a package wake the ones above it without knowing them. */
    public static void raise(Tx tx, String signal) {
        Requests.of(tx).raise(signal);
    }
}
