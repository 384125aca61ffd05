package interco.view;

import static java.util.Objects.requireNonNull;

import interco.access.Account;
import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.data.table.Catalog;
import interco.db.Database;
import interco.db.Tx;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Saves and removes views. Any member keeps their own, and editors the company's. */
public final class Views {
    private static final int MOST = 500;

    private final Database database;

    public Views(Database database) {
        this.database = database;
    }

    /** One of the company's. */
    public Saved<View> put(Actor actor, String code, ViewSpec spec, Expected expected) {
        actor.require(Permission.EDIT_RECORDS);
        Faults faults = new Faults();
        faults.code("code", code);
        faults.refuseIfAny();
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            return store(tx, actor, null, code, spec, expected);
        });
    }

    /** It takes the place of the owner's view of that table with the same name. Without an owner, it is the company's. */
    public View save(Actor actor, @Nullable Account owner, ViewSpec given) {
        actor.require(owner == null ? Permission.EDIT_RECORDS : Permission.READ);
        return database.in(actor.companyId(), tx -> {
            tx.lockSetup();
            ViewSpec spec = given.checked(Catalog.of(tx));
            List<View> own = of(tx, owner);
            String code = own.stream()
                    .filter(view -> view.name().equalsIgnoreCase(spec.name())
                            && Objects.equals(view.spec().table(), spec.table()))
                    .map(View::code)
                    .findFirst()
                    .orElseGet(() -> Codes.from(
                            spec.table() + " " + spec.name(),
                            '-',
                            taken -> own.stream().anyMatch(view -> view.code().equals(taken))));
            return store(tx, actor, owner, code, spec, Expected.ANY).value();
        });
    }

    private static List<View> of(Tx tx, @Nullable Account owner) {
        return View.seenBy(tx, owner).stream()
                .filter(view -> view.isShared() == (owner == null))
                .toList();
    }

    private static Saved<View> store(
            Tx tx, Actor actor, @Nullable Account owner, String code, ViewSpec given, Expected expected) {
        List<View> own = of(tx, owner);
        ViewSpec before = own.stream()
                .filter(view -> view.code().equals(code))
                .map(View::spec)
                .findFirst()
                .orElse(null);
        expected.check(before);
        ViewSpec spec = given.checked(Catalog.of(tx));
        if (before == null && own.size() >= MOST) {
            throw Refusal.conflict("There can be %d views. Remove one first.".formatted(MOST));
        }
        View view = tx.query("""
                        insert into list_view (company_id, table_id, account_id, code, spec) values (:company, :table, :account, :code, cast(:spec as jsonb))
                        on conflict (company_id, account_id, code) do update set table_id = excluded.table_id, spec = excluded.spec
                        returning *""")
                .bind("table", Catalog.of(tx).get(requireNonNull(spec.table())).id())
                .bindByType("account", owner == null ? null : owner.id(), Long.class)
                .bind("code", code)
                .bind("spec", Json.write(spec))
                .mapTo(View.class)
                .one();
        if (owner == null) {
            Audit.change(tx, actor.caller(), "view", view.name(), before, spec);
        }
        return new Saved<>(view, before == null);
    }

    /** {@code which} finds it among those that the actor sees. */
    public void delete(Actor actor, Function<Tx, View> which, Expected expected) {
        actor.require(Permission.READ);
        database.run(actor.companyId(), tx -> {
            tx.lockSetup();
            View view = which.apply(tx);
            expected.check(view.spec());
            if (view.isShared()) {
                actor.require(Permission.EDIT_RECORDS);
                Audit.change(tx, actor.caller(), "view", view.name(), view.spec(), null);
            }
            tx.update("delete from list_view where company_id = :company and id = :id")
                    .bind("id", view.id())
                    .execute();
        });
    }
}
