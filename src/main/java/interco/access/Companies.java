package interco.access;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.db.Database;
import interco.db.Tx;
import interco.work.Housekeeping;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The environment's companies, and who may act in them. */
public final class Companies {
    @JsonIgnoreProperties("code")
    public record Spec(@Nullable String name) {}

    private final Database database;
    private final Map<String, Integer> idsByToken = new ConcurrentHashMap<>();

    public Companies(Database database) {
        this.database = database;
    }

    public static Company current(Tx tx) {
        return tx.query("select id, code, name, token from company where id = :company")
                .mapTo(Company.class)
                .one();
    }

    public static Optional<String> codeOf(Tx tx, String token) {
        return tx.query("select code from company where token = :token")
                .bind("token", token)
                .mapTo(String.class)
                .findOne();
    }

    /** A value that only this company can derive from a text. */
    public static String derive(Tx tx, String text) {
        return Ids.hash(tx.query("select salt from company where id = :company")
                        .mapTo(String.class)
                        .one()
                + text);
    }

    public Optional<Company> byCode(String code) {
        return database.statement(tx -> tx.query("select id, code, name, token from company where code = :code")
                .bind("code", code)
                .mapTo(Company.class)
                .findOne());
    }

    /** A token stands for one id for good, so the answer is remembered. */
    public Optional<Integer> idOf(String token) {
        return Optional.ofNullable(idsByToken.get(token)).or(() -> {
            Optional<Integer> id = database.statement(tx -> tx.query("select id from company where token = :token")
                    .bind("token", token)
                    .mapTo(Integer.class)
                    .findOne());
            id.ifPresent(found -> idsByToken.put(token, found));
            return id;
        });
    }

    /** To a caller without a role in it, a company is as unknown as one that doesn't exist. */
    public Actor enter(Caller caller, String code) {
        Optional<Actor> actor = caller.operator()
                ? byCode(code).map(company -> new Actor(caller, company, Role.ADMIN))
                : caller instanceof Caller.Token token
                        ? byCode(code)
                                .filter(company -> company.id() == token.companyId())
                                .map(company -> new Actor(caller, company, token.role()))
                        : of(caller).stream()
                                .filter(one -> one.company().code().equals(code))
                                .findFirst();
        return actor.orElseThrow(() -> Refusal.notFound("company", code));
    }

    /** The caller in each company where it has a role. The operator is an admin everywhere. */
    public List<Actor> of(Caller caller) {

        record Seat(int id, String code, String name, String token, Role role) {}
        return database.shared(tx -> {
            if (caller instanceof Caller.Person person) {
                tx.query("select set_config('interco.account', :account, true)")
                        .bind("account", Long.toString(person.account().id()))
                        .mapTo(String.class)
                        .one();
            }
            Caller.Token token = caller instanceof Caller.Token t ? t : null;
            return tx.query("""
                    select c.id, c.code, c.name, c.token,
                           case when :operator then 'admin' else coalesce(m.role, :tokenRole) end as role
                    from company c left join membership m on m.company_id = c.id
                    where :operator or m.role is not null or c.id = :tokenCompany
                    order by lower(c.name), c.id""")
                    .bind("operator", caller.operator())
                    .bind("tokenCompany", token == null ? 0 : token.companyId())
                    .bind("tokenRole", token == null ? Role.VIEWER : token.role())
                    .mapTo(Seat.class)
                    .map(membership -> new Actor(
                            caller,
                            new Company(membership.id, membership.code, membership.name, membership.token),
                            membership.role))
                    .list();
        });
    }

    /** Creates a company, which only the operator may, or renames one. */
    public Saved<Company> put(Caller caller, String code, Spec spec, Expected expected) {
        boolean creating = caller.operator() && byCode(code).isEmpty();
        if (!creating && expected.equals(Expected.ABSENT)) {
            throw Refusal.invalid("code", "There is a company %s already.".formatted(Text.quote(code)));
        }
        if (!creating) {
            enter(caller, code).require(Permission.SET_UP_COMPANY);
        }
        Faults faults = new Faults();
        faults.code("code", code);
        String name = faults.name("name", spec.name());
        faults.refuseIfAny();
        if (creating) {
            expected.check(null);
            return new Saved<>(create(caller, code, name), true);
        }
        Actor actor = enter(caller, code);
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            Spec before = new Spec(current(tx).name());
            expected.check(before);
            tx.update("update company set name = :name where id = :company")
                    .bind("name", name)
                    .execute();
            Audit.change(tx, caller, "company", name, before, new Spec(name));
            return new Saved<>(current(tx), false);
        });
    }

    private Company create(Caller caller, String code, String name) {
        int id = database.shared(tx -> tx.query("select nextval(pg_get_serial_sequence('company', 'id'))")
                .mapTo(Integer.class)
                .one());
        return database.in(id, tx -> {
            int created = tx.update("""
                    insert into company (id, code, name, token, salt) overriding system value
                    values (:company, :code, :name, :token, :salt)
                    on conflict (code) do nothing""")
                    .bind("code", code)
                    .bind("name", name)
                    .bind("token", Ids.secret().substring(0, 16))
                    .bind("salt", Ids.secret())
                    .execute();
            if (created == 0) {
                throw Refusal.conflict("The company %s has just been created by someone else.".formatted(code));
            }
            Audit.change(tx, caller, "company", name, null, new Spec(name));
            Housekeeping.JOB.request(tx);
            return current(tx);
        });
    }
}
