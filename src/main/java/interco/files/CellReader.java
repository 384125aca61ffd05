package interco.files;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.PlainKey;
import interco.doubt.Damage;
import interco.doubt.Doubt;
import interco.doubt.Garbling;
import interco.files.plan.Choices;
import interco.files.plan.SheetPlan;
import interco.files.plan.Suspicion;
import interco.files.read.Cell;
import interco.files.read.Row;
import interco.files.read.TabularFile;
import interco.files.spelling.DateOrder;
import interco.files.spelling.DecimalMark;
import interco.files.spelling.Moment;
import interco.files.spelling.Spelling;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a cell against the value that is stored: whether it differs at all, and whether it is a damaged form of it. */
final class CellReader {
    private final SheetPlan plan;
    private final TabularFile.Form form;

    CellReader(SheetPlan plan, TabularFile.Form form) {
        this.plan = plan;
        this.form = form;
    }

    /** What the field is to hold, or why it can't. A doubt goes to {@code doubts}; unless it is repaired, the value is as the cell has it. */
    Field.Reading read(Row row, SheetPlan.Binding binding, @Nullable DataRecord present, List<Suspicion> doubts) {
        Field field = requireNonNull(binding.field());
        Cell cell = row.cell(binding.column().index());
        String stored = present == null ? null : present.values().get(field);
        boolean inKey = plan.table().isKey(field);
        if (inKey && cell.isEmpty() && (field.required() || cell.kind() == Cell.Kind.ABSENT)) {
            return new Field.Reading(null, "the key %s is blank".formatted(field.label()));
        }
        if (cell.kind() == Cell.Kind.ABSENT || (stored != null && isSameText(field, cell, stored))) {
            return new Field.Reading(stored, null);
        }
        Field.Reading reading = binding.spelling().read(cell, field);
        String value = reading.value();
        if (reading.problem() != null) {
            return reading;
        }
        if (Objects.equals(value, stored)
                || (value != null && stored != null && isSameValue(binding, cell, value, stored))) {
            return new Field.Reading(stored, null);
        }
        // A rename says that its key is meant, and no spreadsheet has saved a workbook that is still Interco's.
        if ((inKey && present != null) || (row.exported() && form.format() == TabularFile.Format.XLSX)) {
            return reading;
        }
        Suspicion suspicion =
                value == null ? shortRow(row, binding, stored) : suspect(binding, cell, value, stored, present != null);
        if (suspicion == null) {
            return reading;
        }
        doubts.add(suspicion);
        return plan.choices().repairs(suspicion)
                ? new Field.Reading(requireNonNull(suspicion.repair()).value(), null)
                : reading;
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
        return cell.text().equals(stored)
                || canonical(cell.text()).equals(canonical(Cell.trim(stored)))
                || (field.references() != null && PlainKey.of(cell.text()).equals(PlainKey.of(stored)));
    }

    private static String canonical(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).replace("\r\n", "\n");
    }

    /** A spreadsheet drops a number's last zeros and a year's first digits. What is left still agrees with the stored value. */
    private boolean isSameValue(SheetPlan.Binding binding, Cell cell, String value, String stored) {
        FieldType type = requireNonNull(binding.field()).type();
        if (hasShortYear(binding, cell) && value.substring(2).equals(stored.substring(2))) {
            return true;
        }
        return !type.isText()
                && (cell.isFloat()
                        || plan.choices().mode() == Choices.Mode.COMPARE
                        || (type.isNumber() && value.length() < stored.length()))
                && type.compare(value, stored) == 0;
    }

    private static boolean hasShortYear(SheetPlan.Binding binding, Cell cell) {
        Moment moment = binding.open().contains("dates")
                ? Moment.read(cell.text(), binding.spelling().order())
                : null;
        return moment != null && moment.shortYear();
    }

    /** Some programs leave out a line's last separators where its values are empty, and some lines have simply lost their end. */
    private @Nullable Suspicion shortRow(Row row, SheetPlan.Binding binding, @Nullable String stored) {
        return form.format() == TabularFile.Format.CSV
                        && binding.column().index() >= row.cells().size()
                ? new Suspicion(Doubt.SHORT_ROW, null, binding.field(), stored, null, new Suspicion.Repair(stored))
                : null;
    }

    private @Nullable Suspicion suspect(
            SheetPlan.Binding binding, Cell cell, String value, @Nullable String stored, boolean exists) {
        Field field = requireNonNull(binding.field());
        BiFunction<Doubt, @Nullable String, Suspicion> repairedTo =
                (doubt, meant) -> new Suspicion(doubt, null, field, stored, value, new Suspicion.Repair(meant));
        if (cell.kind() == Cell.Kind.UNCALCULATED) {
            return repairedTo.apply(Doubt.FORMULA, stored);
        }
        if (exists
                && value.equals(Spelling.NULL)
                && plan.choices().flag("nullAsEmpty").isEmpty()) {
            return repairedTo.apply(Doubt.NULL, null);
        }
        if (stored != null && isOtherReading(binding, cell, value, stored)) {
            return repairedTo.apply(Doubt.READING, stored);
        }
        if (value.startsWith("19") && hasShortYear(binding, cell)) {
            return new Suspicion(
                    Doubt.CENTURY,
                    "%s is %s, which is read as %s".formatted(field.label(), Text.quote(cell.text()), value),
                    field,
                    stored,
                    cell.text(),
                    new Suspicion.Repair("20" + value.substring(2)));
        }
        if (!exists && !plan.isNew() && plan.table().isKey(field) && Damage.isSpreadsheetError(value)) {
            return new Suspicion(Doubt.ERROR, null, field, null, value, null);
        }
        Optional<Damage> damage =
                Optional.ofNullable(stored).flatMap(ours -> Damage.of(field, ours, value, cell.text()));
        // In a file that is not Unicode, good UTF-8 is a part that was pasted in from one that is.
        Optional<Damage> pasted = form.isUnicode()
                ? Optional.empty()
                : Garbling.undone(value).map(meant -> new Damage(Doubt.GARBLED, meant));
        // To repair only the words that the table has would let the rest of a misread file in.
        if (pasted.isEmpty()
                && !form.isUnicode()
                && plan.choices().one("encoding").isEmpty()
                && (Garbling.isNoLanguage(value)
                        || damage.filter(found -> found.doubt() == Doubt.GARBLED)
                                .isPresent())) {
            return new Suspicion(
                    Doubt.GARBLED,
                    "%s is %s if the file is read as %s. Choose its encoding (encoding=NAME), or save it as \"CSV UTF-8\""
                            .formatted(field.label(), Text.quote(value), form.encoding()),
                    field,
                    stored,
                    value,
                    null);
        }
        return damage.or(() -> pasted)
                .map(found -> new Suspicion(
                        found.doubt(),
                        null,
                        field,
                        stored,
                        value,
                        found.repaired() == null ? null : new Suspicion.Repair(found.repaired())))
                .orElse(null);
    }

    /** Whether the cell is the stored value after all, if it is read in the way that nothing but a convention has ruled out. */
    private boolean isOtherReading(SheetPlan.Binding binding, Cell cell, String value, String stored) {
        Field field = requireNonNull(binding.field());
        Spelling used = binding.spelling();
        if (field.type().isNumber() && cell.kind() == Cell.Kind.PERCENT) {
            return new BigDecimal(value).movePointRight(2).compareTo(new BigDecimal(stored)) == 0;
        }
        if (field.type().isText()) {
            return cell.formatted() != null
                    && !cell.formatted().faithful()
                    && stored.replaceAll("\\D", "").equals(value);
        }
        Stream<Spelling> others = field.type().isNumber()
                ? Stream.of(DecimalMark.values())
                        .filter(mark -> binding.open().contains("decimal") && !plan.isChosen("decimal", binding))
                        .map(used::with)
                : Stream.of(DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)
                        .filter(order -> cell.text().lastIndexOf('.', 2) < 0 && !plan.isChosen("dates", binding))
                        .map(used::with);
        return others.filter(other -> !other.equals(used))
                .map(other -> other.read(cell, field).value())
                .anyMatch(other ->
                        other != null && !other.equals(value) && field.type().compare(other, stored) == 0);
    }
}
