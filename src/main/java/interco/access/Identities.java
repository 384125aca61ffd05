package interco.access;

import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import java.util.Optional;

/** Which account an identity stands for. It is never told by the e-mail address, which a provider may let anyone claim. */
public final class Identities {
    private final Database database;
    private final Accounts accounts;

    public Identities(Database database, Accounts accounts) {
        this.database = database;
        this.accounts = accounts;
    }

    /** One that is stored under its {@code sub} is known by its lasting id from then on. */
    public Optional<Account> find(Provider.Identity identity) {
        database.shared(tx -> tx.update("""
                        update identity set subject = :subject
                        where issuer = :issuer and subject = :claimed and not exists (select from identity where issuer = :issuer and subject = :subject)""").bindMethods(identity).execute());
        return database.shared(
                tx -> tx.query("""
                select a.id, a.email, a.name, a.operator from identity i join account a on a.id = i.account_id
                        where i.issuer = :issuer and i.subject = :subject""").bindMethods(identity).mapTo(Account.class).findOne());
    }

    public boolean isConnected(Account account, Provider provider) {
        return database.shared(
                tx -> tx.query("select exists (select from identity where account_id = :account and issuer = :issuer)")
                        .bind("account", account.id())
                        .bind("issuer", provider.issuer())
                        .mapTo(Boolean.class)
                        .one());
    }

    /** The caller has proved to be both. */
    public void connect(Account account, Provider.Identity identity) {
        database.shared(tx -> insert(tx, account, identity));
        accounts.audit(new Caller.Person(account), account, "Connected a sign-on identity");
    }

    /** An account without a password. */
    static Account create(Tx tx, Provider.Identity identity) {
        if (!Accounts.isEmail(identity.email())) {
            throw new Refusal(
                    Refusal.Kind.INVALID,
                    "The provider gave no e-mail address, which an account needs. Tell the operator.");
        }
        return insert(
                tx,
                Accounts.insert(
                        tx,
                        new Accounts.Applicant(
                                Text.shortened(Text.line(identity.name()), Faults.LONGEST_NAME - 1),
                                Accounts.normal(identity.email()),
                                null),
                        false),
                identity);
    }

    private static Account insert(Tx tx, Account account, Provider.Identity identity) {
        if (tx.update(
                                "insert into identity (issuer, subject, account_id) values (:issuer, :subject, :account) on conflict do nothing")
                        .bindMethods(identity)
                        .bind("account", account.id())
                        .execute()
                == 0) {
            throw Refusal.conflict("That identity belongs to an account already, or this account has one.");
        }
        return account;
    }

    public void disconnect(Account account) {
        if (!accounts.hasPassword(account)) {
            throw Refusal.conflict("This account has no password, so it could no longer sign in.");
        }
        database.shared(tx -> tx.update("delete from identity where account_id = :account")
                .bind("account", account.id())
                .execute());
        accounts.audit(new Caller.Person(account), account, "Disconnected a sign-on identity");
    }
}
