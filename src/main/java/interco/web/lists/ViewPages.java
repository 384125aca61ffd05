package interco.web.lists;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Ids;
import interco.base.Refusal;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.view.View;
import interco.view.Views;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import interco.web.tables.TablePages;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Choosing and ordering a list's columns, and saving a list as a view. */
public final class ViewPages {
    /** The columns that follow the key. */
    public record Columns(ListQuery query, List<Field> chosen) {
        private List<String> codes() {
            return chosen.stream().map(Field::code).collect(Collectors.toCollection(ArrayList::new));
        }

        public ListQuery moving(int place, int to) {
            List<String> codes = codes();
            codes.add(to, codes.remove(place));
            return query.withColumns(codes);
        }

        public List<Option> options() {
            return Option.fields(query.table().fields().stream()
                    .filter(field -> !query.table().isKey(field))
                    .toList());
        }
    }

    private final Views views;

    public ViewPages(Views views) {
        this.views = views;
    }

    public void register(Site site) {
        site.get("/tables/{table}/columns", ViewPages::columns);
        Site.Pages anyone = site.needing(Permission.READ);
        anyone.post("/tables/{table}/views", visit -> visit.attempt(() -> save(visit), () -> ListPage.show(visit)));
        anyone.post("/tables/{table}/views/{id}/delete", visit -> {
            views.delete(
                    visit.actor(),
                    tx -> View.seenBy(tx, visit.account()).stream()
                            .filter(view -> view.id() == Ids.number(visit.path("id")))
                            .findFirst()
                            .orElseThrow(() -> Refusal.notFound("view", visit.path("id"))),
                    Expected.ANY);
            visit.done("/tables/" + TablePages.table(visit).code() + "/records", "The view is removed.");
        });
    }

    /** Each tick box has a name of its own, since a page's address takes one value for each. */
    private static void columns(Visit visit) {
        Form form = visit.form();
        ListQuery query = ListQuery.of(form, TablePages.table(visit));
        Table table = query.table();
        if (form.has("then")) {
            List<String> ticked = Stream.concat(
                            query.columns().stream(), table.fields().stream().map(Field::code))
                    .distinct()
                    .filter(code -> form.has("show." + code))
                    .toList();
            visit.go(
                    "/c/" + visit.actor().company().code()
                            + query.withColumns(
                                            ticked.isEmpty() ? table.layout().key() : ticked)
                                    .path(form.has("then", "order") ? "columns" : "records"),
                    null);
            return;
        }
        List<Field> chosen = ListPage.columns(query, List.of()).stream()
                .filter(field -> !table.isKey(field))
                .toList();
        chosen.forEach(field -> form.tick("show." + field.code(), true));
        visit.show(
                "lists/columns.jte",
                new Columns(query.withColumns(chosen.stream().map(Field::code).toList()), chosen));
    }

    private void save(Visit visit) {
        ListQuery query = ListQuery.of(visit.form(), TablePages.table(visit));
        View view = views.save(
                visit.actor(),
                visit.form().has("shared") ? null : visit.account(),
                query.asView(visit.form().get("name")));
        visit.done(ListQuery.of(query.table(), view).path(), "The view is saved.");
    }
}
