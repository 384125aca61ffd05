package interco.publish;

import interco.base.Refusal;
import interco.broker.Broker;
import interco.db.Database;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** The worker that turns a topic's changes and loads into messages. */
public final class Publisher {
    private static final String KIND = "publish";

    /** After a step of so many changes more are likely to come, and subscribers are rung once for all that the pause brings. */
    private static final int STREAM = 500;

    /** The pause grows with the step, so that subscribers aren't left idle while a stream begins. */
    private static final Duration GATHERING_PER_CHANGE = Duration.ofNanos(60_000);

    private static final Duration LONGEST_GATHERING = Duration.ofMillis(250);

    private record Step(Next next, int changes) {}

    private final Database database;
    private final Broker broker;

    public Publisher(Database database, Broker broker) {
        this.database = database;
        this.broker = broker;
    }

    public void register(Workers workers) {
        workers.handle(KIND, (company, topic) -> {
            Step step = attempt(company, topic);
            if (step.changes >= STREAM && step.next.equals(Next.DONE)) {
                Workers.pause(
                        Collections.min(List.of(GATHERING_PER_CHANGE.multipliedBy(step.changes), LONGEST_GATHERING)));
            }
            return step.next;
        });
    }

    static Job job(long topic) {
        return new Job(KIND, topic);
    }

    Next step(int company, long topic) {
        return attempt(company, topic).next;
    }

    private Step attempt(int company, long topic) {
        try {
            return database.in(
                    company,
                    tx -> Edition.begin(tx, broker, topic)
                            .map(edition -> new Step(edition.run(), edition.changes()))
                            .orElse(new Step(Next.DONE, 0)));
        } catch (Refusal refusal) {
            database.run(company, tx -> {
                int news = tx.update(
                                "update topic set problem = :problem where company_id = :company and id = :id and problem is distinct from :problem")
                        .bind("problem", refusal.detail())
                        .bind("id", topic)
                        .execute();
                if (news > 0) {
                    // Subscribers ask, and are told why nothing comes.
                    Register.rows(tx, topic).forEach(row -> Notifier.job(row).request(tx));
                }
            });
            return new Step(Next.RETRY, 0);
        }
    }
}
