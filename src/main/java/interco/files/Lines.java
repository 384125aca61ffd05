package interco.files;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Text;
import interco.data.DataRecord;
import interco.data.Field;
import interco.data.Table;
import interco.data.Values;
import interco.files.plan.ChangeMark;
import interco.files.plan.Choices;
import interco.files.plan.SheetPlan;
import interco.files.read.Cell;
import interco.files.read.Row;
import interco.files.read.Sheet;
import interco.files.read.TabularFile;
import interco.files.spelling.Spelling;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a sheet's rows against their table, in batches. The check and the import share it, so they can't disagree. */
final class Lines {
    private static final int BATCH = 2000;
    private static final int BATCH_CHARACTERS = 2 * 1024 * 1024;
    private static final int CELL_OVERHEAD = 40;

    /** A batch's records are looked up together, and the stored ones may be far larger than the file's rows. */
    private static final int LOOKUP = 500;

    private final Sheet sheet;
    private final SheetPlan plan;
    private final Table table;
    private final TabularFile.Format format;
    private final List<SheetPlan.Binding> bound;
    private final List<SheetPlan.Binding> keyBindings = new ArrayList<>();

    private int gone;
    private Strays strays;

    Lines(TabularFile file, SheetPlan plan) {
        this.sheet = file.sheets().stream()
                .filter(found -> found.name().equals(plan.grid().sheet().name()))
                .findFirst()
                .orElseThrow();
        this.plan = plan;
        this.table = plan.table();
        this.format = file.form().format();
        this.bound = plan.bindings().stream()
                .filter(binding -> binding.field() != null)
                .toList();
        table.keyFields()
                .forEach(field -> bound.stream()
                        .filter(binding -> field.equals(binding.field()))
                        .forEach(keyBindings::add));
        strays = new Strays(plan, format);
    }

    /** About the rows that the last reading took as records, and that may be none. */
    Optional<String> doubt() {
        return strays.warning();
    }

    /** How many rows the last reading left out because an export marks them as gone. */
    int gone() {
        return gone;
    }

    void read(Function<Collection<String>, Map<String, DataRecord>> lookUp, Consumer<List<Line>> reader) {
        List<Row> rows = new ArrayList<>();
        long[] characters = {0};
        gone = 0;
        strays = new Strays(plan, format);
        sheet.read(row -> {
            if (row.number() <= plan.grid().headerRow()
                    || row.number() > plan.grid().lastRow()) {
                return row.number() <= plan.grid().lastRow();
            }
            if (plan.marker() >= 0
                    && ChangeMark.meansGone(row.cell(plan.marker()).text())) {
                gone++;
                return true;
            }
            rows.add(row);
            row.cells().forEach(cell -> characters[0] += cell.written().length() + CELL_OVERHEAD);
            if (rows.size() == (plan.isNew() ? BATCH : LOOKUP) || characters[0] > BATCH_CHARACTERS) {
                reader.accept(lines(rows, lookUp));
                rows.clear();
                characters[0] = 0;
            }
            return true;
        });
        reader.accept(lines(rows, lookUp));
    }

    private List<Line> lines(List<Row> rows, Function<Collection<String>, Map<String, DataRecord>> lookUp) {
        List<List<String>> keys = rows.stream()
                .map(row -> plan.isNew() ? List.<String>of() : possibleKeys(row))
                .toList();
        Map<String, DataRecord> stored = plan.isNew()
                ? Map.of()
                : lookUp.apply(keys.stream().flatMap(List::stream).collect(toSet()));
        List<Line> lines = new ArrayList<>(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            DataRecord present = keys.get(i).stream()
                    .map(stored::get)
                    .filter(record -> record != null && record.isActive())
                    .findFirst()
                    .orElse(null);
            if (present != null || rows.get(i).number() != plan.grid().body().ruleRow()) {
                lines.add(line(rows.get(i), present));
            }
        }
        return lines;
    }

    /** A stored key may have spaces around it, which an import trims, or its accents composed another way. */
    private List<String> possibleKeys(Row row) {
        List<String> written = new ArrayList<>(keyBindings.size());
        List<String> read = new ArrayList<>(keyBindings.size());
        for (SheetPlan.Binding binding : keyBindings) {
            Field field = requireNonNull(binding.field());
            Cell cell = row.cell(binding.column().index());
            read.add(requireNonNullElse(binding.spelling().read(cell, field).value(), ""));
            written.add(field.type().isText() ? cell.written() : read.get(read.size() - 1));
        }
        String key = Table.key(read);
        return Stream.of(
                        Table.key(written),
                        key,
                        Normalizer.normalize(key, Normalizer.Form.NFC),
                        Normalizer.normalize(key, Normalizer.Form.NFD))
                .distinct()
                .filter(Text::isStorable)
                .toList();
    }

    private Line line(Row row, @Nullable DataRecord present) {
        Map<Integer, @Nullable String> changes = new HashMap<>();
        List<Line.Problem> problems = new ArrayList<>(0);
        boolean keyed = true;
        for (SheetPlan.Binding binding : bound) {
            Field field = requireNonNull(binding.field());
            Cell cell = row.cell(binding.column().index());
            String stored = present == null ? null : present.values().get(field);
            if ((cell.kind() == Cell.Kind.ABSENT && !table.isKey(field))
                    || (stored != null && isSameText(field, cell, stored))) {
                continue;
            }
            Field.Reading reading = binding.spelling().read(cell, field);
            if (reading.problem() != null) {
                keyed &= !table.isKey(field);
                problems.add(new Line.Problem(
                        field,
                        cell.isEmpty() && table.isKey(field)
                                ? "the key %s is blank".formatted(field.label())
                                : reading.problem(),
                        false));
            } else if (!isSameValue(field, cell, reading.value(), stored)) {
                changes.put(field.slot(), reading.value());
            }
        }
        String stray = strays.problem(row, present != null);
        if (stray != null) {
            return new Line(row, null, null, Map.of(), new ArrayList<>(List.of(new Line.Problem(null, stray, false))));
        }
        Values after = (present == null ? Values.EMPTY : present.values()).with(changes);
        Line line = new Line(row, keyed ? table.keyOf(after) : null, present, changes, problems);
        if (problems.isEmpty() && !changes.isEmpty()) {
            table.checkWhole(
                    after,
                    (field, problem) -> line.refuse(
                            field,
                            field != null && table.isKey(field)
                                    ? problem + ": " + Text.quote(Table.showKey(table.keyOf(after)))
                                    : problem));
        }
        return line;
    }

    /**
     * A text that differs only in what saving a file may change is left as it is stored. So is the text NULL, unless this
     * import was told to read it as empty: a remembered choice must not change the table's own export.
     */
    private boolean isSameText(Field field, Cell cell, String stored) {
        if (!field.type().isText()
                || cell.kind() == Cell.Kind.BROKEN
                || (cell.text().equals(Spelling.NULL)
                        && plan.choices().flag("nullAsEmpty").orElse(false))) {
            return false;
        }
        if (cell.isEmpty()) {
            return cell.written().equals(stored);
        }
        return cell.text().equals(stored) || canonical(cell.text()).equals(canonical(Cell.trim(stored)));
    }

    private static String canonical(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).replace("\r\n", "\n");
    }

    private boolean isSameValue(Field field, Cell cell, @Nullable String value, @Nullable String stored) {
        if (value == null || stored == null || value.equals(stored)) {
            return Objects.equals(value, stored);
        }
        return (cell.isFloat() || plan.choices().mode() == Choices.Mode.COMPARE)
                && !field.type().isText()
                && field.type().compare(value, stored) == 0;
    }
}
