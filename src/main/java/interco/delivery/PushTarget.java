package interco.delivery;

import interco.db.Tx;
import interco.secret.RotatingSecret;
import interco.work.Job;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A URL that is sent pushes. The schema explains the columns. */
public record PushTarget(
        long id,
        String kind,
        String url,
        RotatingSecret secret,
        boolean paused,
        int failures,
        @Nullable Instant nextAttemptAt,
        @Nullable String problem,
        boolean disabled,
        @Nullable Instant deliveredAt) {
    public static PushTarget get(Tx tx, long id) {
        return find(tx, id).orElseThrow();
    }

    static Optional<PushTarget> find(Tx tx, long id) {
        return tx.query("select * from push_target where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(PushTarget.class)
                .findOne();
    }

    /** Whoever changes its pushes holds this, so that none is made twice or for a target that is gone. */
    public static Optional<PushTarget> lock(Tx tx, long id) {
        return tx.query("select * from push_target where company_id = :company and id = :id for no key update")
                .bind("id", id)
                .mapTo(PushTarget.class)
                .findOne();
    }

    /** Request it when there is something new to push. */
    public Job job() {
        return new Job(kind, id);
    }

    /** Ends any wait, and enables it. */
    void wake(Tx tx) {
        tx.update(
                        "update push_target set disabled = false, failures = 0, next_attempt_at = null, problem = null where company_id = :company and id = :id")
                .bind("id", id)
                .execute();
        job().request(tx);
    }

    /** A URL may hold a token. */
    @Override
    public String toString() {
        return kind + " " + id;
    }
}
