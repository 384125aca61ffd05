package interco.web.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.write.Draft;
import interco.data.write.Edits;
import interco.db.Tx;
import interco.files.read.Cell;
import interco.files.spelling.DecimalMark;
import interco.web.Form;
import interco.web.Local;
import interco.web.Option;
import interco.web.Visit;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record's inputs. The form remembers what it showed, so only what was really changed is written. */
public final class RecordForm {
    private static final String VALUE = "v.";
    private static final String SHOWN = "was.";
    private static final String IN_WORDS = "words.";
    private static final String MEANT = "meant.";
    private static final String ASKED = "asked.";
    private static final int FOLDED_ABOVE = 40;

    /** The suggestions are null unless the field is a reference. There are readings where a number has two, or a reference was typed as part of a name. */
    public record Input(
            Field field,
            String name,
            boolean locked,
            @Nullable String hint,
            @Nullable List<Option> suggestions,
            List<Option> readings) {}

    private RecordForm() {}

    private static boolean isChanged(Form form, Field field) {
        return form.has(VALUE + field.code()) && !form.get(VALUE + field.code()).equals(form.get(SHOWN + field.code()));
    }

    /** What a typed number may mean, with a decimal point or a decimal comma, to someone whose region is not known. */
    private static List<String> readings(Form form, Local local, Field field) {
        String typed = Cell.trim(form.get(VALUE + field.code()));
        return local.isKnown() || !field.type().isNumber() || !isChanged(form, field)
                ? List.of()
                : Stream.of(DecimalMark.values())
                        .map(mark -> mark.read(typed))
                        .filter(Objects::nonNull)
                        .map(number -> field.type()
                                .spell((field.type() == FieldType.INTEGER ? number.stripTrailingZeros() : number)
                                        .toPlainString()))
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList();
    }

    private static List<Option> choices(List<String> readings) {
        return readings.size() < 2
                ? List.of()
                : readings.stream()
                        .map(reading -> new Option(
                                reading,
                                new BigDecimal(reading).stripTrailingZeros().toPlainString(),
                                readings.stream()
                                                .allMatch(other -> new BigDecimal(other)
                                                                .abs()
                                                                .compareTo(new BigDecimal(reading).abs())
                                                        <= 0)
                                        ? "The mark stands between the thousands."
                                        : "The mark stands before the decimals."))
                        .toList();
    }

    /** Whether one of the records that were offered for a typed name is chosen, and the name is still that. */
    private static boolean isPicked(Form form, Field field) {
        return field.references() != null
                && form.given(MEANT + field.code()) != null
                && form.get(VALUE + field.code()).equals(form.get(ASKED + field.code()));
    }

    public static Draft draft(Visit visit, Table table) {
        Form form = visit.form();
        Map<Integer, @Nullable String> values = new HashMap<>();
        Faults faults = new Faults();
        for (Field field : table.fields()) {
            if (!isChanged(form, field)) {
                continue;
            }
            String typed = form.get(VALUE + field.code());
            List<String> readings = readings(form, visit.local(), field);
            String meant = form.get(MEANT + field.code());
            if (isPicked(form, field)) {
                values.put(field.slot(), meant);
                continue;
            }
            if (readings.size() > 1 && !readings.contains(meant)) {
                faults.add(
                        MEANT + field.code(),
                        "%s is %s, which can be read in two ways. Choose what you mean."
                                .formatted(field.label(), Text.quote(typed)));
            }
            values.put(
                    field.slot(),
                    !readings.isEmpty()
                            ? (readings.size() == 1 ? readings.get(0) : meant)
                            : field.type().isText() && !table.isKey(field)
                                    ? typed
                                    : visit.local().read(field.type(), typed));
        }
        faults.refuseIfAny();
        if (form.given("tag") == null) {
            // A new record's key may have blank parts.
            table.keyFields().forEach(field -> values.putIfAbsent(field.slot(), null));
        }
        return new Draft(
                values, (field, detail) -> field == null ? Fault.of(detail) : Fault.at(VALUE + field.code(), detail));
    }

    /** In a form of very many fields, a section is folded unless something in it needs the eye. */
    public static boolean isOpen(Form form, List<Input> section, int all) {
        return all <= FOLDED_ABOVE
                || section.stream()
                        .anyMatch(input -> form.error(input.name) != null
                                || !input.readings.isEmpty()
                                || (input.field.required()
                                        && form.get(input.name).isEmpty()));
    }

    /** Makes all that the form holds count as typed. */
    static void forgetShown(Form form, Table table) {
        table.fields().forEach(field -> form.set(SHOWN + field.code(), null));
    }

    /** The record is null while it is new. */
    public static Input input(
            Tx tx,
            Visit visit,
            Table table,
            @Nullable DataRecord record,
            Field field,
            boolean locked,
            @Nullable String remark) {
        Form form = visit.form();
        Local local = visit.local();
        if (isPicked(form, field)) {
            form.set(VALUE + field.code(), form.get(MEANT + field.code())).set(MEANT + field.code(), null);
        }
        String theirs = record == null
                ? null
                : refresh(
                        form,
                        field,
                        local.typed(
                                field.type(), requireNonNullElse(record.values().get(field), "")));
        String hint = theirs != null
                ? theirs
                : remark != null
                        ? remark
                        : table.isKey(field) && record != null
                                ? "Changing the key renames the record."
                                : field.type() == FieldType.DATETIME
                                        ? (local.isKnown()
                                                ? "In " + local.zone() + "."
                                                : "Such as 2026-12-31T23:59:00+01:00.")
                                        : field.required() ? "Required." : null;
        String name = VALUE + field.code();
        if (locked && record != null && !field.type().isText()) {
            // Under a name of its own, since the value as it is read would come back as a change.
            name = IN_WORDS + field.code();
            form.set(name, local.value(field, record.values().get(field)));
        }
        form.set("tag", record == null ? null : Edits.tagOf(record));
        Optional<Reference> reference = Catalog.of(tx).referencesFrom(table).stream()
                .filter(one -> one.field().equals(field))
                .findFirst();
        form.set(ASKED + field.code(), form.get(name));
        return new Input(
                field,
                name,
                locked,
                hint,
                reference.map(one -> Suggestions.of(tx, one, "")).orElse(null),
                reference
                        .filter(one -> isChanged(form, field) && form.error(VALUE + field.code()) != null)
                        .map(one -> Suggestions.forName(tx, one, form.get(VALUE + field.code())))
                        .orElseGet(() -> choices(readings(form, local, field))));
    }

    /** Fills a new record's form with another's values, but for the last part of its key. */
    static void copy(Visit visit, Table table, DataRecord original) {
        Field last = table.keyFields().get(table.keyFields().size() - 1);
        table.fields().stream()
                .filter(field -> !field.equals(last) && original.values().isFilled(field.slot()))
                .forEach(field -> visit.form()
                        .set(
                                VALUE + field.code(),
                                visit.local()
                                        .typed(
                                                field.type(),
                                                requireNonNull(original.values().get(field)))));
    }

    /** Brings a field up to date and keeps what was typed. If someone else has changed it too, says to what. */
    private static @Nullable String refresh(Form form, Field field, String present) {
        boolean typed = isChanged(form, field);
        boolean clash = typed && !form.get(SHOWN + field.code()).equals(present.replace("\r\n", "\n"));
        form.set(SHOWN + field.code(), present);
        if (!typed) {
            form.set(VALUE + field.code(), present);
        }
        return clash
                ? "Someone else has changed this to %s. Saving again replaces that.".formatted(Text.quote(present))
                : null;
    }
}
