package interco.endpoint;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import interco.data.search.Filter;
import interco.data.table.Catalog;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint as the API and the pages state it. The stored one has its defaults filled in.
 *
 * @param filters by table
 * @param batch the most events in one call; with 1, each event is a call's whole body
 */
@Json.Stored
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties({"code", "secret", "state", "problem", "waiting", "setAside", "nextAttemptAt", "deliveredAt"})
public record EndpointSpec(
        @Nullable String name,
        @Nullable String url,
        @Nullable List<String> tables,
        @Nullable Map<String, Map<String, String>> filters,
        @Nullable Integer batch,
        @Nullable Boolean paused) {
    public static final int LARGEST_BATCH = 1000;

    EndpointSpec checked(String code, Catalog catalog, Faults faults) {
        faults.code("code", code);
        List<String> codes = requireNonNullElse(tables, List.<String>of()).stream()
                .distinct()
                .toList();
        if (codes.isEmpty()) {
            faults.add("tables", "Choose at least one table.");
        }
        codes.stream()
                .filter(table -> catalog.find(table).isEmpty())
                .forEach(table -> faults.add("tables", "There is no table %s.".formatted(Text.quote(table))));
        requireNonNullElse(filters, Map.<String, Map<String, String>>of())
                .forEach((table, filter) -> catalog.find(table)
                        .filter(found -> codes.contains(table))
                        .ifPresentOrElse(
                                found -> Filter.parse(found, filter, "filters." + table, faults),
                                () -> faults.add(
                                        "filters",
                                        "There is a filter for %s, which is not one of the endpoint's tables."
                                                .formatted(Text.quote(table)))));
        if (batch != null && (batch < 1 || batch > LARGEST_BATCH)) {
            faults.add("batch", "A batch is from 1 to 1,000 events.");
        }
        if (url == null || !Text.isOneLine(url)) {
            faults.add("url", "An address is needed, on one line.");
        }
        String checkedName = faults.name("name", requireNonNullElse(name, code));
        faults.refuseIfAny();
        return new EndpointSpec(
                checkedName,
                url,
                codes,
                filters == null || filters.isEmpty() ? null : filters,
                requireNonNullElse(batch, 1),
                Boolean.TRUE.equals(paused));
    }

    public Map<String, String> filterOf(String table) {
        return filters == null ? Map.of() : filters.getOrDefault(table, Map.of());
    }

    public EndpointSpec withPaused(boolean pause) {
        return new EndpointSpec(name, url, tables, filters, batch, pause);
    }
}
