package interco.data.search;

import interco.data.record.DataRecord;
import interco.data.record.RecordCounts;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One search through all of a company's tables. */
public final class Everywhere {
    private static final int SHOWN = 5;

    /** A table's first records that were found, and whether it has more. */
    public record Hits(Table table, List<DataRecord> records, boolean more) {}

    private Everywhere() {}

    /** A record whose key is the text comes first, and so does its table. */
    public static List<Hits> find(Tx tx, String text) {
        return Catalog.of(tx).all().stream()
                .filter(table -> RecordCounts.of(tx).in(table) > 0)
                .map(table -> {
                    List<DataRecord> found = Stream.concat(
                                    RecordSearch.of(table, Filter.ALL).withKey(tx, text).stream(),
                                    new RecordSearch(table, DataRecord.Status.ACTIVE, text, Filter.ALL, null, false)
                                            .page(tx, 0, SHOWN + 1).stream()
                                                    .filter(record -> !text.equals(record.key())))
                            .toList();
                    return new Hits(table, found.subList(0, Math.min(SHOWN, found.size())), found.size() > SHOWN);
                })
                .filter(hits -> !hits.records.isEmpty())
                .sorted(Comparator.comparing(
                        hits -> !text.equals(hits.records.get(0).key())))
                .toList();
    }
}
