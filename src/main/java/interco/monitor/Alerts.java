package interco.monitor;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.access.Account;
import interco.access.Actor;
import interco.access.Companies;
import interco.access.Company;
import interco.access.Permission;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import interco.net.Mailer;
import interco.work.Job;
import interco.work.Next;
import interco.work.Workers;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Mails those who have asked for it: once when a trouble starts, and once when it clears. */
public final class Alerts {
    private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);
    private static final Job JOB = new Job("alerts", 0);
    private static final Duration INTERVAL = Duration.ofMinutes(1);

    public record Wish(long accountId, String email, List<String> kinds) {}

    public record Alert(Trouble.Kind kind, String path, String text, long progress, Instant since, boolean told) {
        boolean isAbout(Trouble trouble) {
            return kind == trouble.kind() && path.equals(trouble.path());
        }
    }

    private record News(Wish wish, boolean cleared, List<Alert> alerts) {}

    private final Database database;
    private final @Nullable Mailer mailer;
    private final Supplier<Optional<String>> publicUrl;

    public Alerts(Database database, @Nullable Mailer mailer, Supplier<Optional<String>> publicUrl) {
        this.database = database;
        this.mailer = mailer;
        this.publicUrl = publicUrl;
    }

    public void register(Workers workers) {
        workers.handle(JOB.kind(), (company, unused) -> step(company));
    }

    public static List<String> wishOf(Tx tx, Account account) {
        return tx.query("select unnest(kinds) from alert_wish where company_id = :company and account_id = :account")
                .bind("account", account.id())
                .mapTo(String.class)
                .list();
    }

    public void wish(Actor actor, Account account, Collection<Trouble.Kind> kinds) {
        actor.require(Permission.READ);
        database.run(actor.companyId(), tx -> {
            tx.update("""
                            with unwanted as (delete from alert where company_id = :company and account_id = :account and kind <> all (:kinds))
                            insert into alert_wish (company_id, account_id, kinds) values (:company, :account, :kinds)
                            on conflict (company_id, account_id) do update set kinds = excluded.kinds""")
                    .bind("account", account.id())
                    .bindArray(
                            "kinds",
                            String.class,
                            kinds.stream().map(Text::word).toList())
                    .execute();
            JOB.request(tx);
        });
    }

    private Next step(int company) {
        List<Wish> wishes = database.in(company, tx -> {
            tx.update("""
                            delete from alert_wish w where company_id = :company and (kinds = '{}' or not (
                                exists (select from membership where company_id = :company and account_id = w.account_id)
                                or (select operator from account where id = w.account_id)))""").execute();
            return tx.query(
                            "select account_id, email, kinds from alert_wish join account on id = account_id where company_id = :company")
                    .mapTo(Wish.class)
                    .list();
        });
        if (wishes.isEmpty()) {
            return Next.DONE;
        }
        if (mailer != null) {
            database.in(company, tx -> {
                        List<Trouble> troubles = Trouble.all(tx);
                        return wishes.stream()
                                .flatMap(wish -> review(tx, wish, troubles))
                                .filter(news -> !news.alerts.isEmpty())
                                .toList();
                    })
                    .forEach(news -> tell(company, news));
        }
        return Next.in(INTERVAL);
    }

    /** Notes the present troubles, and returns what the person has yet to be told. */
    private static Stream<News> review(Tx tx, Wish wish, List<Trouble> troubles) {
        List<Alert> gone = new ArrayList<>(tx.query(
                        "select * from alert where company_id = :company and account_id = :accountId order by since, path")
                .bindMethods(wish)
                .mapTo(Alert.class)
                .list());
        List<Alert> started = new ArrayList<>();
        for (Trouble trouble : troubles.stream()
                .filter(one -> wish.kinds.contains(Text.word(one.kind())))
                .toList()) {
            Alert alert = gone.stream()
                    .filter(known -> known.isAbout(trouble) && (known.told || known.progress == trouble.progress()))
                    .findFirst()
                    .orElseGet(() -> save(
                            tx,
                            wish,
                            new Alert(
                                    trouble.kind(),
                                    trouble.path(),
                                    trouble.text(),
                                    trouble.progress(),
                                    tx.now(),
                                    false),
                            false));
            gone.removeIf(known -> known.isAbout(trouble));
            if (!alert.told && !alert.since.plus(trouble.patience()).isAfter(tx.now())) {
                started.add(new Alert(alert.kind, alert.path, trouble.text(), alert.progress, alert.since, false));
            }
        }
        gone.stream().filter(alert -> !alert.told).forEach(alert -> forget(tx, wish, alert));
        return Stream.of(
                new News(wish, true, gone.stream().filter(Alert::told).toList()), new News(wish, false, started));
    }

    /** It is noted once the mail has gone, so a mail that fails is tried again at the next look. */
    private void tell(int company, News news) {
        Company own = database.in(company, Companies::current);
        String home = publicUrl.get().orElseThrow() + "/c/" + own.code();
        String subject = "%s%s: %s"
                .formatted(
                        news.cleared ? "Cleared in " : "",
                        own.name(),
                        news.alerts.size() == 1 ? news.alerts.get(0).text : news.alerts.size() + " alerts");
        String text = (news.cleared ? "This is no longer so:\n\n" : "")
                + news.alerts.stream()
                        .map(alert -> alert.text + "\n" + home + alert.path + "\n\n")
                        .collect(joining()) + "Choose your alerts at " + home + "/alerts\n";
        try {
            Workers.await(() -> {
                requireNonNull(mailer).send(news.wish.email, subject, text);
                return true;
            });
        } catch (IOException e) {
            LOG.warn("An alert could not be mailed, and will be tried again: {}", e.getMessage());
            return;
        }
        database.run(
                company,
                tx -> news.alerts.forEach(alert -> {
                    if (news.cleared) {
                        forget(tx, news.wish, alert);
                    } else {
                        save(tx, news.wish, alert, true);
                    }
                }));
    }

    private static Alert save(Tx tx, Wish wish, Alert alert, boolean told) {
        tx.update("""
                        insert into alert (company_id, account_id, kind, path, text, progress, since, told)
                        values (:company, :account, :kind, :path, :text, :progress, :since, :nowTold)
                        on conflict (company_id, account_id, kind, path) do update
                        set text = excluded.text, progress = excluded.progress, since = excluded.since, told = excluded.told""")
                .bindMethods(alert)
                .bind("account", wish.accountId)
                .bind("nowTold", told)
                .execute();
        return alert;
    }

    private static void forget(Tx tx, Wish wish, Alert alert) {
        tx.update(
                        "delete from alert where company_id = :company and account_id = :account and kind = :kind and path = :path")
                .bindMethods(alert)
                .bind("account", wish.accountId)
                .execute();
    }
}
