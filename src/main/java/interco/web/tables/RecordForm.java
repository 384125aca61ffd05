package interco.web.tables;

import static java.util.Objects.requireNonNullElse;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.write.Draft;
import interco.data.write.Edits;
import interco.db.Tx;
import interco.files.read.Cell;
import interco.files.spelling.DecimalMark;
import interco.web.Form;
import interco.web.Option;
import interco.web.Show;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record's inputs. The form remembers what it showed, so only what was really changed is written. */
public final class RecordForm {
    private static final String VALUE = "v.";
    private static final String SHOWN = "was.";
    private static final String IN_WORDS = "words.";
    private static final String MEANT = "meant.";

    /** The suggestions are null unless the field is a reference. There are readings where what was typed has two. */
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

    /** What a typed number may mean, with a decimal point or a decimal comma. */
    private static List<String> readings(Form form, Field field) {
        String typed = Cell.trim(form.get(VALUE + field.code()));
        return !field.type().isNumber() || !isChanged(form, field)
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

    public static Draft draft(Form form, Table table) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        Faults faults = new Faults();
        for (Field field : table.fields()) {
            if (!isChanged(form, field)) {
                continue;
            }
            String typed = form.get(VALUE + field.code());
            List<String> readings = readings(form, field);
            String meant = form.get(MEANT + field.code());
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
                            : field.type().isText() && !table.isKey(field) ? typed : Cell.trim(typed));
        }
        faults.refuseIfAny();
        if (form.given("tag") == null) {
            // A new record's key may have blank parts.
            table.keyFields().forEach(field -> values.putIfAbsent(field.slot(), null));
        }
        return new Draft(
                values, (field, detail) -> field == null ? Fault.of(detail) : Fault.at(VALUE + field.code(), detail));
    }

    /** Makes all that the form holds count as typed. */
    static void forgetShown(Form form, Table table) {
        table.fields().forEach(field -> form.set(SHOWN + field.code(), null));
    }

    /** The record is null while it is new. */
    public static Input input(
            Tx tx,
            Form form,
            Table table,
            @Nullable DataRecord record,
            Field field,
            boolean locked,
            @Nullable String remark) {
        String theirs = record == null
                ? null
                : refresh(form, field, requireNonNullElse(record.values().get(field), ""));
        String hint = theirs != null
                ? theirs
                : remark != null
                        ? remark
                        : table.isKey(field) && record != null
                                ? "Changing the key renames the record."
                                : field.type() == FieldType.DATETIME
                                        ? "Such as 2026-12-31T23:59:00+01:00."
                                        : field.required() ? "Required." : null;
        String name = VALUE + field.code();
        if (locked && field.type() == FieldType.BOOLEAN) {
            // Under a name of its own, since Yes or No would come back as a change.
            name = IN_WORDS + field.code();
            form.set(name, Show.value(field, form.given(SHOWN + field.code())));
        }
        form.set("tag", record == null ? null : Edits.tagOf(record));
        return new Input(
                field,
                name,
                locked,
                hint,
                Catalog.of(tx).referencesFrom(table).stream()
                        .filter(reference -> reference.field().equals(field))
                        .findFirst()
                        .map(reference -> RecordListPage.suggestions(tx, reference, ""))
                        .orElse(null),
                choices(readings(form, field)));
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
