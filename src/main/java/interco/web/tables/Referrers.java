package interco.web.tables;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import interco.data.record.DataRecord;
import interco.data.record.RecordCounts;
import interco.data.record.Scans;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.db.Tx;
import interco.web.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The first records that refer to one record through one field.
 *
 * @param first null where their table is so large that the record's page does not wait for it to be read
 * @param query of the list of them all
 */
public record Referrers(Reference reference, @Nullable List<DataRecord> first, boolean more, String query) {
    private static final int SHOWN = 5;

    static List<Referrers> of(Tx tx, Table table, DataRecord record) {
        List<Referrers> all = new ArrayList<>();
        for (Reference reference :
                record.key() == null ? List.<Reference>of() : Catalog.of(tx).referencesTo(table)) {
            Map<Integer, @Nullable String> values = reference.pointingAt(record.liveKey());
            if (!values.isEmpty() && RecordCounts.of(tx).in(reference.from()) > 0) {
                all.add(of(tx, reference, values, record.liveKey()));
            }
        }
        all.removeIf(one -> one.first != null && one.first.isEmpty());
        return all;
    }

    private static Referrers of(Tx tx, Reference reference, Map<Integer, @Nullable String> values, String key) {
        Table from = reference.from();
        Map<String, String> filter = new TreeMap<>();
        values.forEach((slot, value) ->
                filter.put(from.fieldAt(slot).orElseThrow().code(), Filter.quoted(requireNonNullElse(value, ""))));
        String query = filter.entrySet().stream()
                .map(one -> "f." + one.getKey() + "=" + Page.encode(one.getValue()))
                .collect(joining("&", "?", ""));
        if (RecordCounts.of(tx).in(from) >= RecordSearch.LARGE) {
            return new Referrers(reference, null, true, query);
        }
        List<DataRecord> found = new ArrayList<>();
        Scans.referrers(
                tx,
                reference,
                Set.of(key),
                page -> page.stream()
                        .filter(DataRecord::isActive)
                        .limit(SHOWN + 1L - found.size())
                        .forEach(found::add));
        return new Referrers(reference, found.subList(0, Math.min(SHOWN, found.size())), found.size() > SHOWN, query);
    }
}
