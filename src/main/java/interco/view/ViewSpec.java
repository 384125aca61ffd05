package interco.view;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import interco.data.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How a table's records are listed. {@code columns} follow the key; without them, the list chooses. */
@Json.Stored
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties("code")
public record ViewSpec(
        @Nullable String name,
        @Nullable String table,
        @Nullable List<String> columns,
        @Nullable Map<String, String> filter,
        @Nullable String q,
        @Nullable String sort,
        @Nullable Boolean descending) {

    ViewSpec checked(Catalog catalog) {
        Faults faults = new Faults();
        String checkedName = faults.name("name", name);
        Table of = catalog.find(table)
                .orElseThrow(() -> Refusal.invalid(
                        "table", "There is no table %s.".formatted(Text.quote(requireNonNullElse(table, "")))));
        Filter.parse(of, filter, "filter", faults);
        BiConsumer<String, String> known = (member, code) -> {
            if (of.field(code).isEmpty()) {
                faults.add(member, "%s has no field %s.".formatted(of.name(), Text.quote(code)));
            }
        };
        requireNonNullElse(columns, List.<String>of()).forEach(code -> known.accept("columns", code));
        Optional.ofNullable(sort).ifPresent(code -> known.accept("sort", code));
        if (q != null && (!Text.isOneLine(q) || q.length() > Faults.LONGEST_NAME)) {
            faults.add("q", "A view's search is one line of up to %d characters.".formatted(Faults.LONGEST_NAME));
        }
        faults.refuseIfAny();
        return new ViewSpec(
                checkedName,
                table,
                columns == null || columns.isEmpty()
                        ? null
                        : columns.stream().distinct().toList(),
                filter == null || filter.isEmpty() ? null : new TreeMap<>(filter),
                q == null || q.isBlank() ? null : q.strip(),
                sort,
                Boolean.TRUE.equals(descending) ? true : null);
    }

    /** Without the fields that have been removed since it was saved. */
    ViewSpec within(Catalog catalog) {
        Predicate<@Nullable String> exists =
                code -> catalog.find(table).flatMap(of -> of.field(code)).isPresent();
        Map<String, String> conditions = new TreeMap<>(requireNonNullElse(filter, Map.of()));
        conditions.keySet().removeIf(exists.negate());
        List<String> shown = requireNonNullElse(columns, List.<String>of()).stream()
                .filter(exists)
                .toList();
        return new ViewSpec(
                name,
                table,
                shown.isEmpty() ? null : shown,
                conditions.isEmpty() ? null : conditions,
                q,
                exists.test(sort) ? sort : null,
                descending);
    }
}
