package interco.web.lists;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.search.ConditionWords;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.view.View;
import interco.view.ViewSpec;
import interco.web.Form;
import interco.web.Local;
import interco.web.Page;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a list shows, as its address has it: the search, the filter, the order and the columns. */
public record ListQuery(Table table, Map<String, String> parameters) {
    private static final String FILTER = "f.";
    private static final List<String> NAMES = List.of("q", "status", "sort", "order", "columns");

    /** From the address, or from a form that has passed it on. */
    static ListQuery of(Form form, Table table) {
        Map<String, String> parameters = new TreeMap<>();
        form.values().keySet().stream()
                .filter(name -> (NAMES.contains(name) || name.startsWith(FILTER)) && form.given(name) != null)
                .forEach(name -> parameters.put(name, form.get(name).strip()));
        return new ListQuery(table, parameters);
    }

    public static ListQuery of(Table table, View view) {
        ViewSpec spec = view.spec();
        Map<String, String> parameters = new TreeMap<>();
        requireNonNullElse(spec.filter(), Map.<String, String>of())
                .forEach((code, expression) -> parameters.put(FILTER + code, expression));
        return new ListQuery(table, parameters)
                .with("q", spec.q())
                .with("sort", spec.sort())
                .with("order", Boolean.TRUE.equals(spec.descending()) ? "desc" : null)
                .withColumns(requireNonNullElse(spec.columns(), List.of()));
    }

    ViewSpec asView(String name) {
        return new ViewSpec(
                name, table.code(), columns(), filter(), parameters.get("q"), parameters.get("sort"), isDescending());
    }

    public ListQuery with(String name, @Nullable String value) {
        Map<String, String> changed = new TreeMap<>(parameters);
        changed.compute(name, (key, old) -> value == null || value.isEmpty() ? null : value);
        return new ListQuery(table, changed);
    }

    public ListQuery withFilter(String code, @Nullable String expression) {
        return with(FILTER + code, expression);
    }

    public ListQuery withColumns(List<String> codes) {
        return with("columns", String.join(",", codes));
    }

    /** With the same columns and order. */
    public ListQuery whole() {
        Map<String, String> kept = new TreeMap<>(parameters);
        kept.keySet().removeIf(name -> name.equals("q") || name.startsWith(FILTER));
        return new ListQuery(table, kept);
    }

    public Map<String, String> filter() {
        Map<String, String> filter = new TreeMap<>();
        parameters.forEach((name, value) -> {
            if (name.startsWith(FILTER)) {
                filter.put(name.substring(FILTER.length()), value);
            }
        });
        return filter;
    }

    public String text() {
        return parameters.getOrDefault("q", "");
    }

    /** Those that were chosen and still exist. */
    public List<String> columns() {
        return Stream.of(parameters.getOrDefault("columns", "").split(",", -1))
                .filter(code -> table.field(code).isPresent())
                .distinct()
                .toList();
    }

    public Field sort() {
        return table.field(parameters.get("sort")).orElse(table.keyFields().get(0));
    }

    public boolean isDescending() {
        return "desc".equals(parameters.get("order"));
    }

    public boolean isOfWithdrawn() {
        return "withdrawn".equals(parameters.get("status"));
    }

    /** Adds a fault for each expression that is wrong. */
    RecordSearch search(Local local, Faults faults) {
        if (!Text.isStorable(text())
                || !parameters.getOrDefault("status", "active").matches("active|withdrawn")) {
            throw Refusal.invalid("q", "The search must be plain text, and \"status\" active or withdrawn.");
        }
        return new RecordSearch(
                table,
                isOfWithdrawn() ? DataRecord.Status.WITHDRAWN : DataRecord.Status.ACTIVE,
                text(),
                Filter.parse(table, filter(), "f", faults),
                sort(),
                isDescending(),
                local.language());
    }

    RecordSearch search(Local local) {
        Faults faults = new Faults();
        RecordSearch search = search(local, faults);
        faults.refuseIfAny();
        return search;
    }

    /** Within the company, of one of the table's pages. */
    public String path(String page) {
        return parameters.entrySet().stream()
                .map(one -> Page.encode(one.getKey()) + "=" + Page.encode(one.getValue()))
                .collect(joining("&", "/tables/" + table.code() + "/" + page + (parameters.isEmpty() ? "" : "?"), ""));
    }

    public String path() {
        return path("records");
    }

    /** One condition in plain words. */
    public String words(Local local, String code) {
        String expression = requireNonNull(filter().get(code));
        return table.field(code)
                .map(field -> field.label()
                        + ConditionWords.of(field, expression, value -> local.value(field, value))
                                .map(words -> " " + words)
                                .orElse(": " + expression))
                .orElse(code + ": " + expression);
    }
}
