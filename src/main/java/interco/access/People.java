package interco.access;

import interco.base.Refusal;
import interco.db.Tx;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Who a caller is where a second person is needed, and the tables that a member is narrowed to. */
public final class People {
    /** The ids of the tables in which a member may edit, and approve. Null for all. */
    public record Scope(
            @Nullable List<Long> edits, @Nullable List<Long> approves) {
        public static final Scope ALL = new Scope(null, null);

        public boolean mayEdit(long table) {
            return edits == null || edits.contains(table);
        }

        public boolean mayApprove(Collection<Long> tables) {
            return approves == null || approves.containsAll(tables);
        }
    }

    private People() {}

    public static String of(Account account) {
        return "account " + account.id();
    }

    /** A token counts as whoever made it or took it over. One that the operator's token made counts as its own. */
    public static String of(Tx tx, Caller caller) {
        if (caller instanceof Caller.Token token) {
            return tx.query("select person from api_token where company_id = :company and id = :id")
                    .bind("id", token.id())
                    .mapTo(String.class)
                    .findOne()
                    .orElseThrow(() -> new Refusal(Refusal.Kind.FORBIDDEN, "The token has been revoked."));
        }
        return caller instanceof Caller.Person person ? of(person.account()) : caller.signature();
    }

    static String ofToken(Tx tx, Caller maker, UUID token) {
        return maker instanceof Caller.Person || maker instanceof Caller.Token ? of(tx, maker) : "token " + token;
    }

    /** A token is narrowed as the person is whom it counts as. */
    public static Scope scopeOf(Tx tx, Caller caller) {
        return caller.operator()
                ? Scope.ALL
                : scope(tx.query("""
                select edits, approves from membership where company_id = :company
                and 'account ' || account_id = coalesce(:account, (select person from api_token where company_id = :company and id = :token))""")
                        .bind("account", caller instanceof Caller.Person person ? of(person.account()) : null)
                        .bindByType("token", caller instanceof Caller.Token token ? token.id() : null, UUID.class));
    }

    public static void requireEditing(Tx tx, Caller caller, long table, String tableName) {
        if (!scopeOf(tx, caller).mayEdit(table)) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "You may edit only some tables, and %s is not among them.".formatted(tableName));
        }
    }

    public static Scope scopeOf(Tx tx, Members.Member member) {
        return scopeOf(tx, new Caller.Person(member.account()));
    }

    private static Scope scope(Query query) {
        return query.map((row, context) -> new Scope(ids(row.getArray(1)), ids(row.getArray(2))))
                .findOne()
                .orElse(Scope.ALL);
    }

    private static @Nullable List<Long> ids(java.sql.@Nullable Array array) throws SQLException {
        return array == null
                ? null
                : Stream.of((Integer[]) array.getArray())
                        .map(Integer::longValue)
                        .toList();
    }

    /** How a caller came to be in the company, since an admin's second account can't be prevented. */
    public static Optional<String> originOf(Tx tx, Caller caller) {
        return (caller instanceof Caller.Token token
                        ? tx.query(
                                        "select 'Made by ' || coalesce(maker, 'someone unknown') as how, created_at as at from api_token where company_id = :company and id = :id")
                                .bind("id", token.id())
                        : tx.query("""
                                select action as how, at from audit_entry
                                where company_id = :company and starts_with(action, 'Joined as ') and (subject = :signature or strpos(subject, :email) > 0)
                                order by id desc limit 1""")
                                .bind("signature", caller.signature())
                                .bind(
                                        "email",
                                        caller instanceof Caller.Person person
                                                ? "(" + person.account().email() + ")"
                                                : caller.signature()))
                .map((row, context) -> "%s, on %s"
                        .formatted(
                                row.getString(1),
                                LocalDate.ofInstant(row.getTimestamp(2).toInstant(), ZoneOffset.UTC)))
                .findOne();
    }
}
