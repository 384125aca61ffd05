package interco.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Keys;
import interco.data.record.Records;
import interco.data.table.Table;
import interco.db.Tx;
import interco.files.plan.SheetPlan;
import interco.files.read.Cell;
import interco.files.read.Row;
import interco.files.read.Sheet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the stored records that a sheet's rows are about, or may be. */
final class RowRecords {
    /**
     * What the table has for one row.
     *
     * @param key as the row has it
     * @param present the active record with that key
     * @param twins the stored keys that look the same as it, where there are several and none is exact
     * @param former for a row that renames, the record with its old key
     * @param resembled where there is no present one, the record of whose key this may be a damaged form
     * @param swallowed a record whose key starts a line within one of the row's cells
     */
    record Found(
            String key,
            @Nullable DataRecord present,
            List<String> twins,
            @Nullable DataRecord former,
            @Nullable DataRecord resembled,
            @Nullable DataRecord swallowed) {
        static final Found NOTHING = new Found("", null, List.of(), null, null, null);
    }

    private static final int MOST_INNER_LINES = 3;
    private static final int MOST_READINGS = 20;

    private final Sheet sheet;
    private final SheetPlan plan;
    private final Table table;
    private final LookAlikes lookAlikes;
    private final List<SheetPlan.Binding> keyBindings;

    RowRecords(Sheet sheet, SheetPlan plan, LookAlikes lookAlikes) {
        this.sheet = sheet;
        this.plan = plan;
        this.table = plan.table();
        this.lookAlikes = lookAlikes;
        keyBindings = table.keyFields().stream()
                .flatMap(field -> plan.bindings().stream().filter(binding -> field.equals(binding.field())))
                .toList();
    }

    /** An exact key wins: first as it is written, then without the spaces around it. */
    List<Found> find(Tx tx, List<Row> rows, int firstPlace) {
        List<String> keys = rows.stream().map(this::key).toList();
        List<String> written = IntStream.range(0, rows.size())
                .mapToObj(i -> written(rows.get(i), keys.get(i)))
                .toList();
        List<List<String>> previous = rows.stream().map(this::previousKeys).toList();
        List<List<String>> inner = rows.stream().map(this::innerKeys).toList();
        Set<String> wanted = new HashSet<>(keys);
        wanted.addAll(written);
        previous.forEach(wanted::addAll);
        inner.forEach(wanted::addAll);
        wanted.removeIf(key -> !Text.isStorable(key));
        Map<String, DataRecord> stored = new HashMap<>(Records.byKeys(tx, table, wanted));
        stored.values().removeIf(record -> !record.isActive());
        Map<String, List<String>> spellings = Keys.storedSpellings(
                tx, table, keys.stream().filter(key -> !stored.containsKey(key)).toList());
        stored.putAll(Records.byKeys(
                tx, table, spellings.values().stream().flatMap(List::stream).collect(toSet())));
        Map<UUID, DataRecord> resembled = Records.byIds(
                tx,
                table,
                IntStream.range(0, rows.size())
                        .mapToObj(i -> lookAlikes.of(firstPlace + i))
                        .flatMap(Optional::stream)
                        .collect(toSet()));
        List<Found> found = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            List<String> alike = spellings.getOrDefault(keys.get(i), List.of());
            DataRecord present = first(stored, List.of(written.get(i), alike.size() == 1 ? alike.get(0) : keys.get(i)));
            found.add(new Found(
                    keys.get(i),
                    present,
                    present == null ? alike : List.of(),
                    first(stored, previous.get(i)),
                    lookAlikes
                            .of(firstPlace + i)
                            .map(resembled::get)
                            .filter(DataRecord::isActive)
                            .orElse(null),
                    first(stored, inner.get(i))));
        }
        return found;
    }

    private static @Nullable DataRecord first(Map<String, DataRecord> stored, List<String> keys) {
        for (String key : keys) {
            if (stored.containsKey(key)) {
                return stored.get(key);
            }
        }
        return null;
    }

    private String key(Row row) {
        return Table.key(keyBindings.stream()
                .map(binding -> requireNonNullElse(
                        binding.spelling()
                                .read(row.cell(binding.column().index()), requireNonNull(binding.field()))
                                .value(),
                        ""))
                .toList());
    }

    private String written(Row row, String key) {
        List<String> parts = new ArrayList<>(Table.keyParts(key));
        for (int i = 0; i < keyBindings.size(); i++) {
            if (requireNonNull(keyBindings.get(i).field()).type().isText()) {
                parts.set(i, row.cell(keyBindings.get(i).column().index()).written());
            }
        }
        return Table.key(parts);
    }

    private List<String> previousKeys(Row row) {
        String shown =
                plan.previousKey() < 0 ? "" : row.cell(plan.previousKey()).written();
        return shown.isBlank()
                ? List.of()
                : Table.keysShownAs(shown, keyBindings.size())
                        .limit(MOST_READINGS)
                        .toList();
    }

    private List<String> innerKeys(Row row) {
        return row.exported() || !row.hasLineBreak()
                ? List.of()
                : row.cells().stream()
                        .flatMap(cell -> sheet.rowsWithin(cell.written()).stream()
                                .skip(1)
                                .limit(MOST_INNER_LINES))
                        .filter(cells -> cells.size() > 1 || plan.grid().headerCells() == 1)
                        .map(cells ->
                                key(new Row(0, cells.stream().map(Cell::of).toList())))
                        .toList();
    }
}
