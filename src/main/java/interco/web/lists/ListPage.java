package interco.web.lists;

import interco.access.People;
import interco.access.Permission;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.search.NumberedPage;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.request.Asking;
import interco.view.View;
import interco.web.Form;
import interco.web.Site;
import interco.web.Visit;
import interco.web.tables.TablePages;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's records, with search, conditions, sorting and paging. */
public final class ListPage {
    private static final int MOST_COLUMNS = 9;

    /** {@code adding} is the field for which a condition is being made. */
    public record Model(
            ListQuery query,
            List<Field> columns,
            NumberedPage found,
            Map<Long, Source> sources,
            long withdrawn,
            boolean narrowed,
            boolean subscribed,
            boolean editable,
            boolean hasTree,
            List<View> views,
            @Nullable Field adding) {
        /** The saved view that shows just this. */
        public @Nullable View view() {
            return views.stream()
                    .filter(view -> ListQuery.of(query.table(), view).equals(query))
                    .findFirst()
                    .orElse(null);
        }
    }

    /** How many records there are, and which of their pages is shown. */
    public record Total(long records, long page) {
        public long pages() {
            return Math.max(page, NumberedPage.pages(records, Visit.PAGE_SIZE));
        }
    }

    private ListPage() {}

    public static void register(Site site) {
        site.get("/tables/{table}/records", visit -> {
            if (visit.form().has("operator")) {
                visit.attempt(() -> addCondition(visit), () -> show(visit));
            } else {
                show(visit);
            }
        });
        site.get("/tables/{table}/total", ListPage::showTotal);
    }

    private static void addCondition(Visit visit) {
        Form form = visit.form();
        ListQuery query = ListQuery.of(form, TablePages.table(visit));
        Field field = query.table().field(form.get("add")).orElseThrow(() -> Refusal.invalid("add", "Choose a field."));
        Operator operator = Optional.ofNullable(form.choice("operator", Operator.class))
                .orElseThrow(() -> Refusal.invalid("operator", "Choose what is to hold."));
        ListQuery narrowed = query.withFilter(
                field.code(), operator.addTo(query.filter().get(field.code()), field, form, visit.local()));
        narrowed.search(visit.local());
        visit.go("/c/" + visit.actor().company().code() + narrowed.path(), null);
    }

    static void show(Visit visit) {
        Form form = visit.form();
        visit.show("lists/list.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            ListQuery query = ListQuery.of(form, table);
            Faults faults = new Faults();
            RecordSearch search = query.search(visit.local(), faults);
            if (!faults.isEmpty()) {
                form.reject(new Refusal(Refusal.Kind.INVALID, "", faults.listed()));
            }
            NumberedPage found = faults.isEmpty()
                    ? NumberedPage.of(tx, search, Ids.number(form.get("page")), Visit.PAGE_SIZE)
                    : NumberedPage.EMPTY;
            Field adding = table.field(form.get("add")).orElse(null);
            if (adding != null && !form.has("expression")) {
                form.set("expression", query.filter().get(adding.code()));
            }
            return new Model(
                    query,
                    columns(query, found.records()),
                    found,
                    Source.all(tx),
                    Records.countWithdrawn(tx, table),
                    search.isNarrowed() || !faults.isEmpty(),
                    !Asking.into(tx, table).isEmpty(),
                    visit.actor().can(Permission.EDIT_RECORDS)
                            && !query.isOfWithdrawn()
                            && People.scopeOf(tx, visit.caller()).mayEdit(table.id()),
                    !TreePage.parents(Catalog.of(tx), table).isEmpty(),
                    View.seenBy(tx, visit.account()).stream()
                            .filter(view -> table.code().equals(view.spec().table()))
                            .toList(),
                    adding);
        }));
    }

    private static void showTotal(Visit visit) {
        long records =
                visit.read(tx -> ListQuery.of(visit.form(), Catalog.of(tx).get(visit.path("table")))
                        .search(visit.local())
                        .count(tx));
        visit.show(
                "lists/total.jte",
                new Total(records, Math.max(1, Ids.number(visit.form().get("page")))));
    }

    /** Unless they were chosen: the key, what is filtered or sorted by, and of a wide table the first fields that have values on this page. */
    static List<Field> columns(ListQuery query, List<DataRecord> records) {
        Table table = query.table();
        if (!query.columns().isEmpty()) {
            return table.keyAnd(query.columns());
        }
        List<Field> others =
                table.fields().stream().filter(field -> !table.isKey(field)).toList();
        List<Field> first = others.stream()
                .filter(field -> others.size() <= MOST_COLUMNS
                        || records.stream().anyMatch(record -> record.values().isFilled(field.slot())))
                .limit(MOST_COLUMNS)
                .toList();
        Set<String> filtered = query.filter().keySet();
        return table.keyAnd(others.stream()
                .filter(field -> first.contains(field) || filtered.contains(field.code()) || field.equals(query.sort()))
                .map(Field::code)
                .toList());
    }
}
