package interco.bulk;

import interco.base.Expected;
import interco.base.Fault;
import interco.base.Ids;
import interco.base.Refusal;
import interco.data.record.DataRecord;
import interco.data.record.Parts;
import interco.data.record.Records;
import interco.data.record.TextSearch;
import interco.data.search.RecordSearch;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Draft;
import interco.data.write.Editing;
import interco.db.Tx;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A change of the active records that a search finds.
 *
 * @param ids where given, only these
 * @param changes none where the records are deleted
 */
public record BulkChange(RecordSearch search, @Nullable List<String> ids, List<FieldChange> changes) {

    public boolean deletes() {
        return changes.isEmpty();
    }

    /** One that is named and gone is refused: passing over it would change fewer than were meant. */
    List<UUID> find(Tx tx) {
        if (ids == null) {
            return search.ids(tx);
        }
        Predicate<Values> text = TextSearch.matcher(search.text());
        List<UUID> found = new ArrayList<>();
        Parts.each(tx, search.table(), ids.stream().distinct().toList(), some -> {
            Map<UUID, DataRecord> records = Records.byIds(
                    tx,
                    search.table(),
                    some.stream().flatMap(id -> Ids.parse(id).stream()).toList());
            for (String id : some) {
                DataRecord record = Ids.parse(id)
                        .map(records::get)
                        .filter(DataRecord::isActive)
                        .orElseThrow(() -> Refusal.notFound("active record", id));
                if (search.filter().matches(record.values()) && text.test(record.values())) {
                    found.add(record.id());
                }
            }
        });
        return found.stream().distinct().toList();
    }

    /** Stands for the records as they are found, and for what is to be done to them. */
    String tag(Tx tx, List<UUID> found) {
        return Expected.tagOf(List.of(Records.versionsOf(tx, search.table(), found), changes.toString()));
    }

    void carryOut(Tx tx, Editing editing, List<UUID> found) {
        Table table = search.table();
        Draft.Place place = (field, detail) -> Fault.of(detail);

        int size = Parts.size(tx, table, 2000);
        for (int start = 0; start < found.size(); start += size) {
            Activity.progress("went through %d%%".formatted(100L * start / found.size()));
            List<UUID> some = found.subList(start, Math.min(found.size(), start + size));
            Parts.draw(some.size() * Parts.weightOfOne(tx, table));
            List<DataRecord> records = some.stream()
                    .map(Records.byIds(tx, table, some)::get)
                    .map(Objects::requireNonNull)
                    .toList();

            if (deletes()) {
                records.forEach(record -> editing.delete(table, record, place));
            } else {
                editing.update(table, records, record -> new Draft(valuesFor(record), place));
            }
            editing.flush();
        }
    }

    private Map<Integer, @Nullable String> valuesFor(DataRecord record) {
        Map<Integer, @Nullable String> values = new Slots();
        for (FieldChange change : changes) {
            int slot = change.field().slot();
            values.put(
                    slot,
                    change.apply(
                            values.containsKey(slot)
                                    ? values.get(slot)
                                    : record.values().get(slot)));
        }
        return values;
    }
}
