package interco.web.tables;

import interco.access.Permission;
import interco.base.Codes;
import interco.base.Expected;
import interco.base.Fault;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.RecordCounts;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.data.write.LateReference;
import interco.data.write.Tables;
import interco.data.write.Templates;
import interco.db.Tx;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import interco.web.files.Wording;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The list of tables, and the designer. */
public final class TablePages {
    /** The table is null while it is new. */
    public record Design(@Nullable Table table, long records, List<Table> tables, List<DesignForm.FieldRow> rows) {}

    public record Listing(
            List<Table> tables,
            RecordCounts counts,
            List<Table> subscribed,
            List<Table> published,
            List<LateReference> offers) {
        /** Tables from before names had to differ are told apart by their codes. */
        public boolean sharesName(Table table) {
            return tables.stream()
                            .filter(other -> other.name().equalsIgnoreCase(table.name()))
                            .count()
                    > 1;
        }
    }

    private final Tables tables;
    private final Templates templates;

    public TablePages(Tables tables, Templates templates) {
        this.tables = tables;
        this.templates = templates;
    }

    public void register(Site site) {
        Site.Pages designing = site.needing(Permission.DESIGN_TABLES);
        site.get("/tables", TablePages::list);
        designing.post(
                "/tables/{table}/refer/{field}",
                visit -> visit.attempt(
                        () -> {
                            LateReference added =
                                    templates.refer(visit.actor(), visit.path("table"), visit.path("field"));
                            visit.done(
                                    "/tables",
                                    "%s in %s now refers to %s."
                                            .formatted(
                                                    added.field().label(),
                                                    added.from().name(),
                                                    added.to().name()));
                        },
                        () -> list(visit)));
        designing.get("/tables/new", TablePages::start);
        designing.post(
                "/tables/new",
                visit -> visit.attempt(
                        () -> {
                            List<Table> made =
                                    templates.create(visit.actor(), visit.form().all("templates"));
                            visit.done(
                                    made.size() == 1
                                                    && visit.read(tx -> LateReference.all(Catalog.of(tx))).stream()
                                                            .noneMatch(offer ->
                                                                    offer.to().id()
                                                                            == made.get(0)
                                                                                    .id())
                                            ? "/tables/" + made.get(0).code() + "/records"
                                            : "/tables",
                                    Text.count(made.size(), "table") + " created.");
                        },
                        () -> start(visit)));
        designing.get("/tables/new/blank", visit -> {
            DesignForm.blank(visit.form());
            design(visit, null);
        });
        designing.post("/tables/new/blank", visit -> save(visit, null));
        designing.get("/tables/{table}/design", visit -> {
            DesignForm.fill(visit.form(), table(visit));
            design(visit, table(visit));
        });
        designing.post("/tables/{table}/design", visit -> save(visit, table(visit)));
        designing.post("/tables/{table}/delete", visit -> {
            Table table = table(visit);
            visit.attempt(
                    () -> {
                        tables.delete(visit.actor(), table.code(), Expected.ANY, true);
                        visit.done("/tables", table.name() + " is removed.");
                    },
                    () -> {
                        DesignForm.fill(visit.form(), table);
                        design(visit, table);
                    });
        });
    }

    private static void list(Visit visit) {
        visit.show("tables/list.jte", visit.read(tx -> {
            Catalog catalog = Catalog.of(tx);
            return new Listing(
                    catalog.all(),
                    RecordCounts.of(tx),
                    usedBy(tx, "subscription"),
                    usedBy(tx, "topic"),
                    LateReference.all(catalog));
        }));
    }

    private static List<Table> usedBy(Tx tx, String kind) {
        return Catalog.of(tx).all().stream()
                .filter(table -> !TableUse.users(tx, kind, table).isEmpty())
                .toList();
    }

    public static Table table(Visit visit) {
        return visit.read(tx -> Catalog.of(tx).get(visit.path("table")));
    }

    private static void start(Visit visit) {
        Catalog catalog = visit.read(Catalog::of);
        visit.show(
                "tables/start.jte",
                Templates.all().stream()
                        .filter(template -> catalog.find(template.code()).isEmpty())
                        .map(template -> new Option(template.code(), template.name(), template.description()))
                        .toList());
    }

    private static void design(Visit visit, @Nullable Table table) {
        visit.show(
                "tables/design.jte",
                visit.read(tx -> new Design(
                        table,
                        table == null ? 0 : RecordCounts.of(tx).in(table),
                        Catalog.of(tx).all(),
                        DesignForm.rows(visit.form(), Catalog.of(tx)))));
    }

    private void save(Visit visit, @Nullable Table table) {
        Form form = visit.form();
        if (form.has("step", "add")) {
            DesignForm.addRow(form);
            design(visit, table);
            return;
        }
        Catalog catalog = visit.read(Catalog::of);
        DesignForm reading = new DesignForm(form, catalog, table);
        visit.attempt(
                () -> {
                    String code = table != null
                            ? table.code()
                            : Codes.from(
                                    form.get("name"),
                                    '-',
                                    taken -> catalog.find(taken).isPresent());
                    Table saved = tables.put(
                                    visit.actor(),
                                    code,
                                    table == null ? reading.spec() : table.controlled(reading.spec()),
                                    table == null ? Expected.ABSENT : form.expected(),
                                    form.has("discard"))
                            .value();
                    visit.done("/tables/" + code + "/records", saved.name() + " is saved.");
                },
                () -> {
                    form.reject(new Refusal(
                            Refusal.Kind.INVALID,
                            "",
                            form.faults().stream()
                                    .map(fault -> new Fault(Wording.plain(fault.detail()), fault.field(), null, null))
                                    .toList()));
                    form.relocate(reading::inputFor);
                    design(visit, table);
                });
    }
}
