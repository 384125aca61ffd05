package interco.access;

import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** People's accounts. One account may belong to several companies, so no company's admin has a way into it. */
public final class Accounts {
    public static final int SHORTEST_PASSWORD = Passwords.SHORTEST;
    public static final Duration RESET_LIFE = Duration.ofHours(24);
    private static final Pattern EMAIL = Pattern.compile("[^@\\s]{1,100}@[^@\\s]{1,150}");

    /** The checked details of an account that is about to be made. Hashing is slow, so it precedes the transaction. */
    public record Applicant(
            String name, String email, @Nullable String passwordHash) {
        public static Applicant of(String name, String email, String password) {
            Faults faults = new Faults();
            String checkedName = faults.name("name", name);
            if (!isEmail(email)) {
                faults.add("email", "An e-mail address looks like name@example.com.");
            }
            Passwords.check(faults, password);
            faults.refuseIfAny();
            return new Applicant(checkedName, normal(email), Passwords.hash(password));
        }
    }

    private final Database database;
    private final Companies companies;

    public Accounts(Database database, Companies companies) {
        this.database = database;
        this.companies = companies;
    }

    static boolean isEmail(String email) {
        return EMAIL.matcher(normal(email)).matches() && Text.isOneLine(email);
    }

    public boolean hasPassword(Account account) {
        return database.shared(tx -> tx.query("select password_hash is not null from account where id = :id")
                .bind("id", account.id())
                .mapTo(Boolean.class)
                .one());
    }

    static String normal(String email) {
        return email.strip().toLowerCase(Locale.ROOT);
    }

    /** While there is no operator, makes the secret of the link that creates one. Each call voids the last. */
    public Optional<String> openSetup() {
        String secret = Ids.secret();
        int opened = database.shared(tx -> tx.update(
                        "update environment set setup_hash = :hash where not exists (select from account where operator)")
                .bind("hash", Ids.hash(secret))
                .execute());
        return opened == 1 ? Optional.of(secret) : Optional.empty();
    }

    public boolean isSetupOpen(String secret) {
        return database.shared(tx -> tx.query("select exists (select from environment where setup_hash = :hash)")
                .bind("hash", Ids.hash(secret))
                .mapTo(Boolean.class)
                .one());
    }

    public boolean hasOperator() {
        return database.shared(tx -> tx.query("select exists (select from account where operator)")
                .mapTo(Boolean.class)
                .one());
    }

    public Account createOperator(String secret, Applicant applicant) {
        return database.shared(tx -> {
            if (tx.update("update environment set setup_hash = null where setup_hash = :hash")
                            .bind("hash", Ids.hash(secret))
                            .execute()
                    == 0) {
                throw spentLink();
            }
            return insert(tx, applicant, true);
        });
    }

    static Account insert(Tx tx, Applicant applicant, boolean operator) {
        return tx.query("""
                insert into account (email, name, password_hash, operator) values (:email, :name, :passwordHash, :operator)
                on conflict (email) do nothing
                returning id, email, name, operator""")
                .bindMethods(applicant)
                .bind("operator", operator)
                .mapTo(Account.class)
                .findOne()
                .orElseThrow(() ->
                        Refusal.invalid("email", "This address has an account already. Sign in with it instead."));
    }

    /** Finds or makes an account, for a caller that needs no invitation: the demo. */
    public Account ensure(Applicant applicant, boolean operator) {
        return list().stream()
                .filter(account -> account.email().equals(applicant.email()))
                .findFirst()
                .orElseGet(() -> database.shared(tx -> insert(tx, applicant, operator)));
    }

    public List<Account> list() {
        return database.shared(tx -> tx.query("select id, email, name, operator from account order by lower(name), id")
                .mapTo(Account.class)
                .list());
    }

    public Optional<Account> byEmail(String email) {
        return database.shared(tx -> tx.query("select id, email, name, operator from account where email = :email")
                .bind("email", normal(email))
                .mapTo(Account.class)
                .findOne());
    }

    /** For whoever has the server's command line: makes the account an operator, and returns the secret of a reset link. */
    public String recover(Account account) {
        if (!account.operator()) {
            database.shared(tx -> tx.update("update account set operator = true where id = :id")
                    .bind("id", account.id())
                    .execute());
            auditEverywhere(new Caller.CommandLine(), account, "Made an account an operator", tx -> {});
        }
        return openReset(new Caller.CommandLine(), account.id());
    }

    /** An operator takes the role from another, and with it the tokens, invitations and reset links that it could have made. */
    public void demote(Account operator, long accountId) {
        Account account = database.shared(tx -> {
            List<Long> operators = tx.query("select id from account where operator order by id for no key update")
                    .mapTo(Long.class)
                    .list();
            if (accountId == operator.id() || !operators.containsAll(List.of(operator.id(), accountId))) {
                throw Refusal.conflict("Only another account's role as operator can be ended.");
            }
            tx.update("update account set reset_hash = null, reset_expires = null where reset_hash is not null")
                    .execute();
            return tx.query("update account set operator = false where id = :id returning id, email, name, operator")
                    .bind("id", accountId)
                    .mapTo(Account.class)
                    .one();
        });
        Caller author = new Caller.Person(operator);
        auditEverywhere(
                author,
                account,
                "Ended an account's role as operator",
                tx -> Members.endBeyondRole(tx, author, account));
    }

    /** An operator is an admin of every company, so each is told. */
    private void auditEverywhere(Caller author, Account account, String action, Consumer<Tx> also) {
        everywhere(tx -> {
            Audit.record(tx, author, action, account.signature());
            also.accept(tx);
        });
    }

    void everywhere(Consumer<Tx> work) {
        companies.of(new Caller.OperatorToken()).forEach(admin -> database.run(admin.companyId(), work));
    }

    /** Makes the secret of a link that sets a new password. The person's companies see that in their audit trails. */
    public String openReset(Caller operator, long accountId) {
        String secret = Ids.secret();
        Account account = database.shared(tx -> tx.query("""
                update account set reset_hash = :hash, reset_expires = :expires where id = :id
                returning id, email, name, operator""")
                        .bind("hash", Ids.hash(secret))
                        .bind("expires", tx.now().plus(RESET_LIFE))
                        .bind("id", accountId)
                        .mapTo(Account.class)
                        .findOne())
                .orElseThrow(() -> Refusal.notFound("account", Long.toString(accountId)));
        audit(operator, account, "Made a password reset link");
        return secret;
    }

    public Optional<Account> byReset(String secret) {
        return database.shared(tx -> tx.query(
                        "select id, email, name, operator from account where reset_hash = :hash and reset_expires > :now")
                .bind("hash", Ids.hash(secret))
                .mapTo(Account.class)
                .findOne());
    }

    public Account reset(String secret, String password) {
        Account account = byReset(secret).orElseThrow(Accounts::spentLink);
        setPassword(account, password, Ids.hash(secret));
        return account;
    }

    /** Sets a password, and ends all the account's sessions. The caller has checked that it may. */
    public void setPassword(Account account, String password) {
        setPassword(account, password, null);
    }

    private void setPassword(Account account, String password, @Nullable String resetHash) {
        Faults faults = new Faults();
        Passwords.check(faults, password);
        faults.refuseIfAny();
        String hash = Passwords.hash(password);
        database.shared(tx -> {
            int changed = tx.update("""
                    update account set password_hash = :hash, reset_hash = null, reset_expires = null
                    where id = :id and (cast(:reset as text) is null or reset_hash = :reset)""")
                    .bind("hash", hash)
                    .bind("id", account.id())
                    .bind("reset", resetHash)
                    .execute();
            if (changed == 0) {
                throw spentLink();
            }
            if (resetHash != null) {
                // Whoever had the account before may have connected an identity of their own.
                tx.update("delete from identity where account_id = :id")
                        .bind("id", account.id())
                        .execute();
            }
            Sessions.forgetAttempts(tx, account);
            return tx.update("delete from session where account_id = :id")
                    .bind("id", account.id())
                    .execute();
        });
        audit(new Caller.Person(account), account, "Changed a password");
    }

    void audit(Caller author, Account account, String action) {
        Account asMember = new Account(account.id(), account.email(), account.name(), false);
        for (Actor member : companies.of(new Caller.Person(asMember))) {
            database.run(member.companyId(), tx -> Audit.record(tx, author, action, account.signature()));
        }
    }

    public static Refusal spentLink() {
        return new Refusal(
                Refusal.Kind.NOT_FOUND, "This link has been used, has expired or was withdrawn. Ask for a new one.");
    }

    public void setRegion(Account account, Region region) {
        database.shared(tx -> tx.update("update account set region = :region, time_zone = :timeZone where id = :id")
                .bindMethods(region.checked())
                .bind("id", account.id())
                .execute());
    }
}
