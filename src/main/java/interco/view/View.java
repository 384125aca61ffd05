package interco.view;

import static java.util.Objects.requireNonNull;

import interco.access.Account;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.db.Tx;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A saved view. One without an account is the company's. */
public record View(long id, String code, @Nullable Long accountId, ViewSpec spec) {
    public String name() {
        return requireNonNull(spec.name());
    }

    public boolean isShared() {
        return accountId == null;
    }

    public static List<View> shared(Tx tx) {
        return seenBy(tx, null);
    }

    /** The company's, and then the account's own. */
    public static List<View> seenBy(Tx tx, @Nullable Account account) {
        return tx
                .query("""
                        select * from list_view where company_id = :company and (account_id is null or account_id = :account)
                        order by account_id nulls first, lower(spec ->> 'name'), id""")
                .bindByType("account", account == null ? null : account.id(), Long.class)
                .mapTo(View.class)
                .list()
                .stream()
                .map(view -> new View(view.id, view.code, view.accountId, view.spec.within(Catalog.of(tx))))
                .toList();
    }

    public static View get(Tx tx, String code) {
        return shared(tx).stream()
                .filter(view -> view.code.equals(code))
                .findFirst()
                .orElseThrow(() -> Refusal.notFound("view", code));
    }
}
