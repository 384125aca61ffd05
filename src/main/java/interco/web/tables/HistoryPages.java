package interco.web.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Slice;
import interco.base.Text;
import interco.data.log.ChangeSet;
import interco.data.log.History;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Revert;
import interco.files.export.HistoryExport;
import interco.http.Downloads;
import interco.http.Parameters;
import interco.intake.apply.Reverts;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;

/** The company's history, and each change set in it. */
public final class HistoryPages {
    public record Listing(
            Slice<ChangeSet> sets, List<String> authors, List<Table> tables, List<Field> fields, boolean narrowed) {}

    public record Detail(ChangeSet set, Slice<History.Entry> entries, boolean narrowed) {}

    private final Reverts reverts;
    private final HistoryExport export;

    public HistoryPages(Reverts reverts, HistoryExport export) {
        this.export = export;
        this.reverts = reverts;
    }

    public void register(Site site) {
        site.get("/history", HistoryPages::list);
        site.get(
                "/history/export",
                visit -> Downloads.send(
                        visit.ctx(),
                        Downloads.history(visit.ctx(), visit.local().zone(), visit.actor(), export)));
        site.get("/history/{id}", HistoryPages::show);
        site.needing(Permission.EDIT_RECORDS)
                .post(
                        "/history/{id}/revert",
                        visit -> visit.attempt(
                                () -> {
                                    Revert.Result result = reverts.revert(visit.intending(), visit.path("id"));
                                    String skipped = result.skipped() == 0
                                            ? ""
                                            : " What has changed since was left alone in: %s."
                                                    .formatted(Text.some(
                                                            result.skippedRecords().stream()
                                                                    .map(record -> String.join(" · ", record.key()))
                                                                    .toList(),
                                                            result.skipped()));
                                    visit.done(
                                            "/history/"
                                                    + requireNonNullElse(
                                                            result.outcome().changeSet(), visit.path("id")),
                                            (result.outcome().changeSet() == null
                                                            ? "There was nothing to revert."
                                                            : "The change set is reverted.")
                                                    + skipped);
                                },
                                () -> show(visit)));
    }

    private static void list(Visit visit) {
        Form form = visit.form();
        Catalog catalog = visit.read(Catalog::of);
        List<Field> fields = catalog.find(form.get("table")).map(Table::fields).orElse(List.of());
        // Choosing another table leaves the last one's field in the form.
        if (form.given("field") != null
                && fields.stream().noneMatch(field -> field.code().equals(form.get("field")))) {
            visit.go(
                    visit.ctx().path() + "?"
                            + requireNonNull(visit.ctx().queryString()).replaceAll("(^|&)field=[^&]*", ""),
                    null);
            return;
        }
        History.Search search =
                Parameters.historySearch(visit.ctx(), visit.local().zone(), catalog);
        visit.show(
                "history/list.jte",
                visit.read(tx -> new Listing(
                        History.changeSets(tx, search, visit.slice()),
                        History.authors(tx),
                        catalog.all(),
                        fields,
                        !search.equals(History.Search.ALL))));
    }

    private static void show(Visit visit) {
        visit.show("history/show.jte", visit.read(tx -> {
            ChangeSet set = History.changeSet(tx, visit.path("id"));
            History.Search search =
                    Parameters.historySearch(visit.ctx(), visit.local().zone(), Catalog.of(tx));
            return new Detail(set, History.changes(tx, set, search, visit.slice()), search.table() != null);
        }));
    }
}
