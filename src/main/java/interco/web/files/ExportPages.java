package interco.web.files;

import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.files.export.ExportFormat;
import interco.files.export.ExportRequest;
import interco.files.export.Exports;
import interco.http.Downloads;
import interco.http.Parameters;
import interco.web.Form;
import interco.web.Option;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The export of a table, or of a filtered list of its records. */
public final class ExportPages {
    /** The list's parameters pass through the page as they came. */
    public record Scope(Table table, Map<String, String> list, String description, boolean narrowed, long count) {
        public List<Option> formats() {
            return List.of(
                    Option.of(
                            ExportFormat.XLSX, "Excel workbook", "For working in a spreadsheet. Keeps leading zeros."),
                    Option.of(ExportFormat.CSV, "CSV", "UTF-8 with commas, headed by the fields' labels."),
                    Option.of(ExportFormat.JSON, "JSON", "One object for each record, by the fields' codes."));
        }

        public List<Option> periods() {
            return List.of(
                    Option.of("now", "As they are now"),
                    new Option("asOf", "As they stood at the time below", "Those that have changed since come last."),
                    new Option(
                            "since",
                            "Only what changed since the time below",
                            "In the order of the changes, each marked as created, updated, renamed, withdrawn or deleted."));
        }
    }

    private final Exports exports;

    public ExportPages(Exports exports) {
        this.exports = exports;
    }

    public void register(Site site) {
        site.get("/tables/{table}/export", visit -> {
            visit.form().set("format", ExportFormat.XLSX).set("period", "now");
            show(visit);
        });
        site.get("/tables/{table}/export/file", visit -> visit.attempt(() -> download(visit), () -> show(visit)));
    }

    private static Map<String, String> list(Visit visit) {
        Map<String, String> list = new LinkedHashMap<>();
        Stream.of("q", "status", "sort", "order", "columns")
                .forEach(name -> visit.query(name).ifPresent(value -> list.put(name, value)));
        Parameters.filter(visit.ctx()).forEach((code, expression) -> list.put("f." + code, expression));
        return list;
    }

    private static void show(Visit visit) {
        visit.show("files/export.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            RecordSearch search = Parameters.search(visit.ctx(), table);
            Map<String, String> filter = Parameters.filter(visit.ctx());
            StringJoiner description = new StringJoiner("; ").setEmptyValue("All records");
            if (search.status() == DataRecord.Status.WITHDRAWN) {
                description.add("Withdrawn");
            }
            visit.query("q").ifPresent(text -> description.add("Containing " + Text.quote(text)));
            if (!filter.isEmpty()) {
                description.add(Show.filter(table, filter));
            }
            String order = visit.query("sort")
                    .flatMap(table::field)
                    .map(field -> ", by " + field.label() + (visit.form().has("order", "desc") ? ", descending" : ""))
                    .orElse("");
            return new Scope(
                    table,
                    list(visit),
                    description
                            + order
                            + visit.query("columns")
                                    .map(codes -> ", with the list's columns")
                                    .orElse(""),
                    search.isNarrowed()
                            || visit.query("columns").isPresent()
                            || search.status() == DataRecord.Status.WITHDRAWN,
                    search.count(tx));
        }));
    }

    private void download(Visit visit) {
        Form form = visit.form();
        Map<String, List<String>> parameters = new HashMap<>(Map.of("format", List.of(form.get("format"))));
        list(visit).forEach((name, value) -> parameters.put(name, List.of(value)));
        if (form.has("period", "asOf") || form.has("period", "since")) {
            parameters.put(
                    form.get("period"),
                    List.of(visit.local().instant(form, "time").toString()));
        } else if (form.given("time") != null) {
            throw Refusal.invalid(
                    "time",
                    "A time is given, but the records are to be as they are now. Choose what the time is for, or clear it.");
        }
        Downloads.send(
                visit.ctx(),
                exports.export(
                        visit.actor(),
                        visit.path("table"),
                        ExportRequest.parse(parameters, visit.local().language())));
    }
}
