package interco.agreement.check;

import interco.access.Actor;
import interco.access.Companies;
import interco.access.Company;
import interco.access.Members;
import interco.access.Permission;
import interco.db.Database;
import interco.net.Mailer;
import interco.subscribe.Subscription;
import interco.work.Next;
import interco.work.Workers;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Mails a company's editors and admins what a publisher reminds them of, and takes it off their dashboard when they are done. */
public final class Reminders {
    private static final Logger LOG = LoggerFactory.getLogger(Reminders.class);

    private final Database database;
    private final @Nullable Mailer mailer;
    private final Supplier<Optional<String>> publicUrl;

    public Reminders(Database database, @Nullable Mailer mailer, Supplier<Optional<String>> publicUrl) {
        this.database = database;
        this.mailer = mailer;
        this.publicUrl = publicUrl;
    }

    public void register(Workers workers) {
        workers.handle(
                Reminder.MAIL.kind(),
                (company, unused) -> mailer == null || publicUrl.get().isEmpty() ? Next.DONE : step(company, mailer));
    }

    public void dismiss(Actor actor, String subscription) {
        actor.require(Permission.OPERATE);
        database.run(
                actor.companyId(),
                tx -> tx.update(
                                "update reminder set dismissed = true where company_id = :company and subscription_id = :id")
                        .bind("id", Subscription.get(tx, subscription).id())
                        .execute());
    }

    private Next step(int company, Mailer server) {
        Reminder reminder = database.in(company, Reminder::open).stream()
                .filter(one -> !one.mailed())
                .findFirst()
                .orElse(null);
        if (reminder == null) {
            return Next.DONE;
        }
        Company own = database.in(company, Companies::current);
        List<Members.Member> stewards = database.in(company, Members::list).stream()
                .filter(member -> member.role().covers(Permission.OPERATE.role()))
                .toList();
        String subject = "%s: a reminder from %s".formatted(own.name(), reminder.publisher());
        String text = "%s\n\n%s/c/%s/reminders\n"
                .formatted(reminder.words(), publicUrl.get().orElseThrow(), own.code());
        if (stewards.stream()
                                .filter(member -> send(server, member.email(), subject, text))
                                .count()
                        == 0
                && !stewards.isEmpty()) {
            return Next.RETRY;
        }
        database.run(company, tx -> tx.update("""
                        update reminder set mailed = true where company_id = :company
                        and subscription_id = (select id from subscription where company_id = :company and code = :subscription)""").bindMethods(reminder).execute());
        return Next.AGAIN;
    }

    private static boolean send(Mailer server, String to, String subject, String text) {
        try {
            return Workers.await(() -> {
                server.send(to, subject, text);
                return true;
            });
        } catch (IOException e) {
            LOG.warn("A reminder could not be mailed: {}", e.getMessage());
            return false;
        }
    }
}
