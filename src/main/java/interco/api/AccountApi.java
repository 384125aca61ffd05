package interco.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Account;
import interco.access.AccountChanges;
import interco.access.Accounts;
import interco.base.Refusal;
import interco.http.Bodies;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** People's accounts, for the operator. */
public final class AccountApi {
    private static final String ALL = "/api/v1/accounts";

    private record AccountJson(
            @Nullable String id,
            @Nullable String name,
            @Nullable String email,
            @Nullable Boolean operator) {
        AccountJson(Account account) {
            this(Long.toString(account.id()), account.name(), account.email(), account.operator());
        }
    }

    private final Accounts accounts;
    private final AccountChanges changes;

    public AccountApi(Accounts accounts, AccountChanges changes) {
        this.accounts = accounts;
        this.changes = changes;
    }

    public void register(Api api) {
        api.addForOperator(
                HandlerType.GET,
                ALL,
                null,
                (ctx, caller) -> ApiCall.page(ctx)
                        .of(
                                accounts.list().stream().map(AccountJson::new).toList(),
                                account -> requireNonNull(account.id)));
        api.addForOperator(HandlerType.PATCH, ALL + "/{id}", null, (ctx, caller) -> {
            Account account = changes.get(ctx.pathParam("id"));
            AccountJson given = Bodies.bind(Bodies.read(ctx), AccountJson.class);
            if (given.operator != null && given.operator != account.operator()) {
                throw Refusal.invalid("operator", "Only a signed-in operator can change who is one, under Accounts.");
            }
            return new AccountJson(changes.correct(
                    caller,
                    account,
                    requireNonNullElse(given.name, account.name()),
                    requireNonNullElse(given.email, account.email())));
        });
        api.addForOperator(HandlerType.DELETE, ALL + "/{id}", null, (ctx, caller) -> {
            changes.close(caller, changes.get(ctx.pathParam("id")));
            ctx.status(HttpStatus.NO_CONTENT);
            return null;
        });
    }
}
