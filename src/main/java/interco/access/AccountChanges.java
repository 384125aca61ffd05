package interco.access;

import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.db.Database;
import java.util.ArrayList;
import java.util.List;

/** Corrects and closes accounts. The caller has checked that it may. */
public final class AccountChanges {
    private final Database database;
    private final Accounts accounts;

    public AccountChanges(Database database, Accounts accounts) {
        this.database = database;
        this.accounts = accounts;
    }

    public Account get(String id) {
        return accounts.list().stream()
                .filter(account -> Long.toString(account.id()).equals(id))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("account", id));
    }

    /** A reset link that was sent to the old address no longer works. */
    public Account correct(Caller author, Account account, String name, String email) {
        Faults faults = new Faults();
        Account corrected =
                new Account(account.id(), Accounts.normal(email), faults.name("name", name), account.operator());
        if (!Accounts.isEmail(email)) {
            faults.add("email", "An e-mail address looks like name@example.com.");
        }
        faults.refuseIfAny();
        if (!corrected.equals(account)) {
            int changed =
                    database.shared(tx -> tx.update("""
                            update account set name = :name, email = :email, reset_hash = case when email = :email then reset_hash end
                            where id = :id and not exists (select from account where email = :email and id <> :id)""").bindMethods(corrected).execute());
            if (changed == 0) {
                throw Refusal.invalid("email", "Another account has this address.");
            }
            accounts.audit(author, corrected, "Corrected the account of " + account.signature());
        }
        return corrected;
    }

    /** What closing would end, in words, company by company. */
    public List<String> ties(Account account) {
        List<String> ties = new ArrayList<>();
        accounts.everywhere(tx -> {
            String company = Companies.current(tx).name();
            List<Members.Member> members = Members.list(tx);
            boolean oneAdmin = members.stream()
                            .filter(member -> member.role() == Role.ADMIN)
                            .count()
                    == 1;
            members.stream()
                    .filter(member -> member.id() == account.id())
                    .forEach(member -> ties.add("%s: %s"
                            .formatted(
                                    company,
                                    oneAdmin && member.role() == Role.ADMIN
                                            ? "its only admin"
                                            : Text.word(member.role()))));
            Makers.waysOf(tx, account).forEach(way -> ties.add(company + ": " + way));
        });
        return ties;
    }

    /** History and audit trails keep its name. */
    public void close(Caller operator, Account account) {
        if (account.operator()) {
            throw Refusal.conflict(
                    "%s is an operator. Another operator must end that role first.".formatted(account.name()));
        }
        accounts.audit(operator, account, "Closed an account");
        accounts.everywhere(tx -> {
            tx.lockSetup();
            tx.update("delete from membership where company_id = :company and account_id = :id")
                    .bind("id", account.id())
                    .execute();
            Makers.endAbove(tx, operator, account, null);
        });
        database.shared(tx -> tx.update("delete from account where id = :id")
                .bind("id", account.id())
                .execute());
    }
}
