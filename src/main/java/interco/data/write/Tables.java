package interco.data.write;

import static java.util.Objects.requireNonNullElse;

import interco.access.Actor;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Saved;
import interco.base.Text;
import interco.data.proposal.Action;
import interco.data.proposal.Approval;
import interco.data.record.Records;
import interco.data.rule.Rules;
import interco.data.rule.ValueIndexes;
import interco.data.table.Catalog;
import interco.data.table.Layouts;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.TableSpec;
import interco.data.table.TableUse;
import interco.db.Tx;
import interco.work.Job;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates, changes and removes tables. */
public final class Tables {
    private final Writer writer;

    public Tables(Writer writer) {
        this.writer = writer;
    }

    public Saved<Table> put(Actor actor, String code, TableSpec spec, Expected expected, boolean discard) {
        actor.require(Permission.DESIGN_TABLES);
        return writer.write(actor.companyId(), writing -> {
            expected.check(writing.catalog().find(code).map(Table::spec).orElse(null));
            Table before = writing.catalog().find(code).orElse(null);
            Table wanted = design(writing.catalog(), before, code, spec);
            if (before != null && Approval.isLoosened(before, wanted)) {
                new Redesign(writing.tx(), before, wanted).check(discard);
                Approval.require(
                        writing.tx(),
                        actor,
                        Action.ofSetup(
                                Action.Kind.TABLE,
                                "Change the table " + before.name(),
                                List.of(before),
                                code,
                                before.spec(),
                                wanted.spec(),
                                discard));
            }
            Table table = replace(writing, code, spec, discard);
            Audit.change(
                    writing.tx(),
                    actor.caller(),
                    "table",
                    table.name(),
                    before == null ? null : before.spec(),
                    table.spec());
            return new Saved<>(table, before == null);
        });
    }

    /** Makes a table or changes its fields, for a caller that writes the audit trail itself. Its rules and its approval stay. */
    public static Table define(Writing writing, String code, TableSpec spec) {
        return replace(writing, code, keepingControl(writing.catalog(), code, spec), false);
    }

    private static TableSpec keepingControl(Catalog catalog, String code, TableSpec spec) {
        return catalog.find(code).map(table -> table.controlled(spec)).orElse(spec);
    }

    private static Table replace(Writing writing, String code, TableSpec spec, boolean discard) {
        Tx tx = writing.tx();
        Table before = writing.catalog().find(code).orElse(null);
        Table after = design(writing.catalog(), before, code, spec);
        if (after.equals(before)) {
            return after;
        }
        tx.lockSetup();
        if (before != null) {
            Redesign redesign = new Redesign(tx, before, after);
            redesign.check(discard);
            redesign.apply();
        }
        Table table = tx.query("""
                insert into data_table (company_id, code, name, layout) values (:company, :code, :name, cast(:layout as jsonb))
                on conflict (company_id, code) do update set name = excluded.name, layout = excluded.layout
                returning id, code, name, layout, id_offset""")
                .bind("code", code)
                .bind("name", after.name())
                .bind("layout", Json.write(after.layout()))
                .mapTo(Table.class)
                .one();
        writing.catalog().put(table);
        writing.gate().changesMoreThanRecords();
        ValueIndexes.of(tx).keepForRules();
        if (before != null && !before.layout().equals(table.layout())) {
            writing.redesigned(table);
        }

        Job.raise(tx, table.signal());

        return table;
    }

    /** As {@link #define}, but only this transaction's catalog has the table, for a preview. */
    public static Table suppose(Tx tx, String code, TableSpec spec) {
        Table before = Catalog.of(tx).find(code).orElse(null);
        Table after = design(Catalog.of(tx), before, code, keepingControl(Catalog.of(tx), code, spec));
        if (before != null && !after.equals(before)) {
            new Redesign(tx, before, after).check(false);
        }
        Catalog.of(tx).put(after);
        return after;
    }

    /** A new table gets an id that no stored one has. */
    private static Table design(Catalog catalog, @Nullable Table before, String code, TableSpec spec) {
        Faults faults = new Faults();
        faults.code("code", code);
        String name = faults.name(
                "name", requireNonNullElse(spec.name(), before == null ? catalog.freeName(code) : before.name()));
        Table.Layout layout = Layouts.of(spec, before, faults);
        Rules.checkSetup(layout, faults);
        if (before == null || !before.name().equalsIgnoreCase(name)) {
            catalog.named(name)
                    .ifPresent(other -> faults.add(
                            "name",
                            "There is a table %s already. Choose another name.".formatted(Text.quote(other.name()))));
        }
        faults.refuseIfAny();
        if (before != null && before.name().equals(name) && before.layout().equals(layout)) {
            return before;
        }
        Table after = before == null
                ? new Table(-1L - catalog.all().size(), code, name, layout)
                : new Table(before.id(), code, name, layout, before.idOffset());
        checkReferences(catalog, after);
        return after;
    }

    /** Gives the fields of a table that was just created those of the wanted references that can work here. */
    public static Table withReferences(Writing writing, Table table, List<TableSpec.FieldSpec> wanted) {
        return define(writing, table.code(), referring(writing.catalog(), table, wanted));
    }

    public static TableSpec referring(Catalog catalog, Table table, List<TableSpec.FieldSpec> wanted) {
        Table proposed = new Table(
                table.id(),
                table.code(),
                table.name(),
                Layouts.of(new TableSpec(table.name(), table.layout().key(), wanted), table, new Faults()),
                table.idOffset());
        return new TableSpec(
                table.name(),
                table.layout().key(),
                proposed.fields().stream()
                        .map(field -> Layouts.referenceProblem(catalog, proposed, field)
                                        .isEmpty()
                                ? field.spec()
                                : field.spec().withoutReference())
                        .toList());
    }

    private static void checkReferences(Catalog present, Table table) {
        Catalog catalog = new Catalog(present.all());
        catalog.put(table);
        Faults faults = new Faults();
        for (int i = 0; i < table.fields().size(); i++) {
            String at = "fields[" + i + "].references";
            Layouts.referenceProblem(catalog, table, table.fields().get(i))
                    .ifPresent(problem -> faults.add(at, problem));
        }
        faults.refuseIfAny();
        for (Reference reference :
                present.find(table.code()).map(present::referencesTo).orElse(List.of())) {
            boolean stays = !reference.from().code().equals(table.code())
                    || table.field(reference.field().code())
                            .filter(field -> table.code().equals(field.references()))
                            .isPresent();
            if (stays
                    && (!reference.to().layout().key().equals(table.layout().key())
                            || (!reference.from().code().equals(table.code())
                                    && Layouts.referenceProblem(catalog, reference.from(), reference.field())
                                            .isPresent()))) {
                faults.add(
                        "key",
                        "The key can't change: %s in %s refers to it."
                                .formatted(
                                        reference.field().label(),
                                        reference.from().name()));
            }
        }
        faults.refuseIfAny(Refusal.Kind.CONFLICT);
    }

    public void delete(Actor actor, String code, Expected expected, boolean discard) {
        actor.require(Permission.DESIGN_TABLES);
        writer.run(actor.companyId(), writing -> {
            Tx tx = writing.tx();
            tx.lockSetup();
            Table table = writing.catalog().get(code);
            expected.check(table.spec());
            List<String> users = Stream.concat(
                            TableUse.of(tx, table).stream().map(TableUse::name),
                            writing.catalog().referencesTo(table).stream()
                                    .filter(reference -> reference.from().id() != table.id())
                                    .map(reference -> "the field %s of %s"
                                            .formatted(
                                                    reference.field().label(),
                                                    reference.from().name())))
                    .toList();
            if (!users.isEmpty()) {
                throw Refusal.conflict(
                        "%s can't be removed. It is used by %s.".formatted(table.name(), Text.some(users)));
            }
            if (!discard && !Records.page(tx, table, Records.FIRST_ID, 1).isEmpty()) {
                throw Refusal.conflict(
                        "Removing %s would discard its records and their history. Confirm that they may be discarded (in the API, ?discard=true)."
                                .formatted(table.name()));
            }
            if (table.control().hasApproval()) {
                Approval.require(
                        tx,
                        actor,
                        Action.ofSetup(
                                Action.Kind.TABLE,
                                "Remove the table " + table.name(),
                                List.of(table),
                                code,
                                table.spec(),
                                null,
                                discard));
            }
            ValueIndexes.of(tx).dropAllOn(table);
            writing.redesigned(table);
            tx.update("""
                    with records as (delete from record where company_id = :company and table_id = :table and id > :first),
                         log as (delete from change_batch where company_id = :company and table_id = :table)
                    delete from data_table where company_id = :company and id = :table""")
                    .bind("table", table.id())
                    .bind("first", Records.FIRST_ID)
                    .execute();
            Audit.change(tx, actor.caller(), "table", table.name(), table.spec(), null);
        });
    }
}
