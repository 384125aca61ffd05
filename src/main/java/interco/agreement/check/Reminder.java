package interco.agreement.check;

import interco.broker.spi.TableShape;
import interco.db.Tx;
import interco.subscribe.Subscription;
import interco.work.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** A publisher's wish that the company's stewards look at a table that does not agree. */
public record Reminder(String subscription, String publisher, String tableName, Instant at, boolean mailed) {
    static final Job MAIL = new Job("reminder-mail", 0);

    /** So that no publisher can flood a company's mailboxes. */
    private static final Duration BETWEEN_MAILS = Duration.ofDays(1);

    /** A subscription has one. Where that is of several tables, it names the topic. */
    static void receive(Tx tx, Subscription subscription, String table) {

        tx.update("""
                        insert into reminder as old (company_id, subscription_id, table_name, at) values (:company, :id, :name, :now)
                        on conflict (company_id, subscription_id) do update
                        set table_name = case when old.dismissed or old.table_name = :name then :name else :topic end, dismissed = false,
                            mailed = old.mailed and old.at > :lately, at = case when old.at > :lately then old.at else :now end""")
                .bind("id", subscription.id())
                .bind(
                        "name",
                        subscription
                                .shape()
                                .table(table)
                                .map(TableShape::name)
                                .orElse(subscription.shape().name()))
                .bind("topic", subscription.shape().name())
                .bind("lately", tx.now().minus(BETWEEN_MAILS))
                .execute();
        MAIL.request(tx);
    }

    /** Those that nobody has dismissed. */
    public static List<Reminder> open(Tx tx) {
        return tx.query("""
                        select s.code as subscription, p.name as publisher, r.table_name, r.at, r.mailed
                        from reminder r join subscription s on s.company_id = :company and s.id = r.subscription_id
                        join party p on p.company_id = :company and p.id = s.party_id
                        where r.company_id = :company and not r.dismissed order by r.at, s.code, r.table_name""").mapTo(Reminder.class).list();
    }

    public String words() {
        return "%s has found that %s here does not agree with its own, and asks you to look at it."
                .formatted(publisher, tableName);
    }
}
