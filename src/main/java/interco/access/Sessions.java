package interco.access;

import interco.base.Ids;
import interco.base.Refusal;
import interco.db.Database;
import interco.db.Tx;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Signing in, throttled, and the sessions that it opens. */
public final class Sessions {
    public static final Duration LIFE = Duration.ofHours(12);
    private static final Duration THROTTLE_WINDOW = Duration.ofMinutes(15);
    // The tight bound is on the pair, so that a stranger elsewhere can't easily lock someone out.
    private static final int ATTEMPTS_PER_ACCOUNT_AND_ADDRESS = 5;
    private static final int ATTEMPTS_PER_ACCOUNT = 50;
    private static final int ATTEMPTS_PER_ADDRESS = 200;

    private static final int RESETS_PER_ACCOUNT = 3;
    private static final int RESETS_PER_ADDRESS = 20;

    private final Database database;

    public Sessions(Database database) {
        this.database = database;
    }

    /** The account that has this password, if any. An attempt is counted first, so that parallel guesses count too. */
    public Optional<Account> verify(String email, String password, String address) {
        record Candidate(
                long id,
                String email,
                String name,
                boolean operator,
                @Nullable String passwordHash) {}
        String account = Accounts.normal(email);
        Map<String, Integer> bounds = new TreeMap<>(Map.of(
                Ids.hash("pair " + account + " " + address), ATTEMPTS_PER_ACCOUNT_AND_ADDRESS,
                Ids.hash("account " + account), ATTEMPTS_PER_ACCOUNT,
                Ids.hash("address " + address), ATTEMPTS_PER_ADDRESS));
        database.shared(tx -> tx.update("delete from sign_in_attempt where expires_at <= :now")
                .execute());
        Optional<Candidate> found = database.shared(tx -> {
            bounds.forEach((subject, most) ->
                    count(tx, subject, most == ATTEMPTS_PER_ADDRESS ? null : Ids.hash(account), most));
            return tx.query("select id, email, name, operator, password_hash from account where email = :email")
                    .bind("email", account)
                    .mapTo(Candidate.class)
                    .findOne();
        });
        if (!Passwords.matches(password, found.map(Candidate::passwordHash).orElse(null))) {
            return Optional.empty();
        }
        database.shared(tx -> {
            bounds.forEach((subject, most) -> tx.update(
                            "update sign_in_attempt set attempts = case when :clear then 0 else attempts - 1 end where subject = :subject")
                    .bind("clear", most == ATTEMPTS_PER_ACCOUNT_AND_ADDRESS)
                    .bind("subject", subject)
                    .execute());
            return true;
        });
        return found.map(c -> new Account(c.id, c.email, c.name, c.operator));
    }

    /** Keeps a stranger from filling someone's mailbox. */
    void countResetRequest(String email, String address) {
        database.shared(tx -> tx.update("delete from sign_in_attempt where expires_at <= :now")
                .execute());
        database.shared(tx -> {
            count(tx, Ids.hash("reset from " + address), null, RESETS_PER_ADDRESS);
            count(tx, Ids.hash("reset of " + Accounts.normal(email)), null, RESETS_PER_ACCOUNT);
            return true;
        });
    }

    /** Guesses at an old password say nothing about a new one. */
    static void forgetAttempts(Tx tx, Account account) {
        tx.update("delete from sign_in_attempt where account = :account")
                .bind("account", Ids.hash(account.email()))
                .execute();
    }

    private static void count(Tx tx, String subject, @Nullable String account, int most) {
        int attempts = tx.query("""
                insert into sign_in_attempt (subject, account, attempts, expires_at) values (:subject, :account, 1, :expires)
                on conflict (subject) do update set attempts = sign_in_attempt.attempts + 1
                returning attempts""")
                .bind("subject", subject)
                .bind("account", account)
                .bind("expires", tx.now().plus(THROTTLE_WINDOW))
                .mapTo(Integer.class)
                .one();
        if (attempts > most) {
            throw new Refusal(
                    Refusal.Kind.TOO_FAST,
                    "There have been too many attempts. Try again in %d minutes."
                            .formatted(THROTTLE_WINDOW.toMinutes()));
        }
    }

    /** Returns the secret for the session's cookie. */
    public String open(Account account) {
        String secret = Ids.secret();
        database.shared(tx -> tx.update("""
                with expired as (delete from session where expires_at <= :now)
                insert into session (hash, account_id, expires_at) values (:hash, :account, :expires)""")
                .bind("hash", Ids.hash(secret))
                .bind("account", account.id())
                .bind("expires", tx.now().plus(LIFE))
                .execute());
        return secret;
    }

    public record Session(Account account, Region region) {}

    public Optional<Session> find(String secret) {
        record Row(
                long id,
                String email,
                String name,
                boolean operator,
                @Nullable String region,
                @Nullable String timeZone) {}
        return database.shared(tx -> tx.query("""
                                select a.id, a.email, a.name, a.operator, a.region, a.time_zone from session s join account a on a.id = s.account_id
                                where s.hash = :hash and s.expires_at > :now""")
                        .bind("hash", Ids.hash(secret))
                        .mapTo(Row.class)
                        .findOne())
                .map(row -> new Session(
                        new Account(row.id, row.email, row.name, row.operator), new Region(row.region, row.timeZone)));
    }

    /** Fills in from the browser what the person has no choice of yet. */
    public Session complete(Session session, Region ofBrowser) {
        Region whole = session.region.or(ofBrowser);
        if (!whole.equals(session.region)) {
            database.shared(tx -> tx.update(
                            "update account set region = coalesce(region, :region), time_zone = coalesce(time_zone, :timeZone) where id = :id")
                    .bindMethods(whole)
                    .bind("id", session.account.id())
                    .execute());
        }
        return new Session(session.account, whole);
    }

    public void close(String secret) {
        database.shared(tx -> tx.update("delete from session where hash = :hash")
                .bind("hash", Ids.hash(secret))
                .execute());
    }
}
