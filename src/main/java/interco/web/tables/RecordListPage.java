package interco.web.tables;

import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Faults;
import interco.base.Ids;
import interco.base.Refusal;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.search.Filter;
import interco.data.search.NumberedPage;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.db.Tx;
import interco.http.Parameters;
import interco.request.Asking;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A table's records, with search, filters, sorting and paging. */
public final class RecordListPage {
    private static final int MOST_COLUMNS = 9;
    private static final int SUGGESTIONS = 100;

    public record Model(
            Table table,
            List<Field> columns,
            NumberedPage found,
            Map<Long, Source> sources,
            long withdrawn,
            String sort,
            boolean descending,
            boolean narrowed,
            boolean filtered,
            boolean subscribed) {}

    /** How many records there are, and which of their pages is shown. */
    public record Total(long records, long page) {
        public long pages() {
            return Math.max(page, NumberedPage.pages(records, Visit.PAGE_SIZE));
        }
    }

    private RecordListPage() {}

    public static void register(Site site) {
        site.get("/tables/{table}/records", RecordListPage::show);
        site.get("/tables/{table}/total", RecordListPage::showTotal);
        site.needing(Permission.EDIT_RECORDS)
                .get(
                        "/tables/{table}/suggestions/{field}",
                        visit -> visit.show("records/suggestions.jte", visit.read(tx -> {
                            Table table = Catalog.of(tx).get(visit.path("table"));
                            return Catalog.of(tx).referencesFrom(table).stream()
                                    .filter(reference ->
                                            reference.field().code().equals(visit.path("field")))
                                    .findFirst()
                                    .map(reference -> suggestions(
                                            tx,
                                            reference,
                                            visit.query("v." + visit.path("field"))
                                                    .orElse("")))
                                    .orElseThrow(() -> Refusal.notFound("reference", visit.path("field")));
                        })));
    }

    /** The first records that a reference could point at. */
    static List<Option> suggestions(Tx tx, Reference reference, String text) {
        Table to = reference.to();
        Map<String, String> constants = new HashMap<>();
        reference.field().via().forEach((key, via) -> {
            if (via.constant() != null) {
                constants.put(key, "'" + via.constant().replace("'", "''") + "'");
            }
        });
        return new RecordSearch(to, DataRecord.Status.ACTIVE, text, Filter.saved(to, constants), null, false)
                .page(tx, 0, SUGGESTIONS).stream()
                        .map(record -> Option.of(
                                reference.valueFor(record.liveKey()),
                                to.caption()
                                        .map(caption -> record.values().get(caption))
                                        .orElse("")))
                        .toList();
    }

    private static void show(Visit visit) {
        Form form = visit.form();
        visit.show("records/list.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            Map<String, String> expressions = Parameters.filter(visit.ctx());
            Faults faults = new Faults();
            Filter filter = Filter.parse(table, expressions, "f", faults);
            RecordSearch search = new RecordSearch(
                    table,
                    Parameters.status(visit.ctx()),
                    visit.query("q").orElse(""),
                    filter,
                    table.field(form.get("sort")).orElse(null),
                    form.has("order", "desc"));
            if (!faults.isEmpty()) {
                form.reject(new Refusal(Refusal.Kind.INVALID, "", faults.listed()));
            }
            NumberedPage found = faults.isEmpty()
                    ? NumberedPage.of(tx, search, Ids.number(form.get("page")), Visit.PAGE_SIZE)
                    : NumberedPage.EMPTY;
            return new Model(
                    table,
                    columns(
                            table,
                            found.records(),
                            field -> expressions.containsKey(field.code()) || field.equals(search.sort())),
                    found,
                    Source.all(tx),
                    Records.countWithdrawn(tx, table),
                    requireNonNullElse(search.sort(), table.keyFields().get(0)).code(),
                    search.descending(),
                    search.isNarrowed() || !faults.isEmpty(),
                    !expressions.isEmpty(),
                    !Asking.into(tx, table).isEmpty());
        }));
    }

    private static void showTotal(Visit visit) {
        long records =
                visit.read(tx -> Parameters.search(visit.ctx(), Catalog.of(tx).get(visit.path("table")))
                        .count(tx));
        visit.show(
                "records/total.jte",
                new Total(records, Math.max(1, Ids.number(visit.form().get("page")))));
    }

    /** The key and what is filtered or sorted by. A wide table then shows its first fields that have values on this page. */
    private static List<Field> columns(Table table, List<DataRecord> records, Predicate<Field> asked) {
        List<Field> others =
                table.fields().stream().filter(field -> !table.isKey(field)).toList();
        List<Field> first = others.stream()
                .filter(field -> others.size() <= MOST_COLUMNS
                        || records.stream().anyMatch(record -> record.values().get(field) != null))
                .limit(MOST_COLUMNS)
                .toList();
        return Stream.concat(
                        table.keyFields().stream(),
                        others.stream().filter(field -> first.contains(field) || asked.test(field)))
                .toList();
    }
}
