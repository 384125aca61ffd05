package interco.publish;

import interco.base.Refusal;
import interco.broker.Broker;
import interco.db.Database;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;

/** The worker that turns a topic's changes and loads into messages. */
public final class Publisher {
    private static final String KIND = "publish";

    private final Database database;
    private final Broker broker;

    public Publisher(Database database, Broker broker) {
        this.database = database;
        this.broker = broker;
    }

    public void register(Workers workers) {
        workers.handle(KIND, this::step);
    }

    static Job job(long topic) {
        return new Job(KIND, topic);
    }

    Next step(int company, long topic) {

        try {
            return database.in(
                    company,
                    tx -> PublishStep.begin(tx, broker, topic)
                            .map(PublishStep::run)
                            .orElse(Next.DONE));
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
            return Next.RETRY;
        }
    }
}
