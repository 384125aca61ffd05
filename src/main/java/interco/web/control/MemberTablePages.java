package interco.web.control;

import static java.util.Objects.requireNonNullElse;

import interco.access.Members;
import interco.access.Permission;
import interco.data.table.Catalog;
import interco.proposal.MemberTables;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrowing what a member may edit and approve to some tables. */
public final class MemberTablePages {
    public record Model(Members.Member member, List<Option> tables) {}

    private final Members members;

    public MemberTablePages(Members members) {
        this.members = members;
    }

    public void register(Site site) {
        Site.Pages granting = site.needing(Permission.GRANT_ACCESS);
        granting.get("/people/{id}/tables", visit -> {
            MemberTables tables = visit.read(tx -> MemberTables.of(tx, Members.get(tx, visit.path("id"))));
            fill(visit.form(), "edit", tables.edit());
            fill(visit.form(), "approve", tables.approve());
            show(visit);
        });
        granting.post(
                "/people/{id}/tables",
                visit -> visit.attempt(
                        () -> {
                            MemberTables tables =
                                    new MemberTables(chosen(visit.form(), "edit"), chosen(visit.form(), "approve"));
                            members.narrow(
                                    visit.actor(),
                                    visit.path("id"),
                                    tables.scope(visit.read(Catalog::of)),
                                    tables.words());
                            visit.done("/people", "The tables are saved.");
                        },
                        () -> show(visit)));
    }

    private static void fill(Form form, String name, @Nullable List<String> codes) {
        form.set(name + ".which", codes == null ? "all" : "chosen").setAll(name, requireNonNullElse(codes, List.of()));
    }

    private static @Nullable List<String> chosen(Form form, String name) {
        return form.has(name + ".which", "all") ? null : form.all(name);
    }

    private static void show(Visit visit) {
        visit.show(
                "company/memberTables.jte",
                visit.read(tx -> new Model(
                        Members.get(tx, visit.path("id")),
                        Option.tables(Catalog.of(tx).all()))));
    }
}
