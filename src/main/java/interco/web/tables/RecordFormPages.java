package interco.web.tables;

import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Fault;
import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Source;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.data.write.Draft;
import interco.data.write.Edits;
import interco.data.write.Ownership;
import interco.files.read.Cell;
import interco.files.spelling.DecimalMark;
import interco.web.Form;
import interco.web.Option;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creating and editing a record. The form remembers what it showed, so only what was really changed is written. */
public final class RecordFormPages {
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

    /** The record is null while it is new. */
    public record Model(Table table, @Nullable DataRecord record, List<Input> inputs) {}

    private final Edits edits;

    public RecordFormPages(Edits edits) {
        this.edits = edits;
    }

    public void register(Site site) {
        Site.Pages editing = site.needing(Permission.EDIT_RECORDS);
        editing.get("/tables/{table}/new-record", visit -> show(visit, false));
        editing.post(
                "/tables/{table}/new-record",
                visit -> visit.attempt(
                        () -> saved(
                                visit,
                                edits.create(visit.actor(), visit.path("table"), table -> draft(visit.form(), table))),
                        () -> show(visit, false)));
        editing.get("/tables/{table}/records/{id}/edit", visit -> show(visit, true));
        editing.post(
                "/tables/{table}/records/{id}/edit",
                visit -> visit.attempt(
                        () -> saved(
                                visit,
                                edits.update(
                                        visit.actor(),
                                        visit.path("table"),
                                        visit.path("id"),
                                        visit.form().expected(),
                                        table -> draft(visit.form(), table))),
                        () -> show(visit, !offerAsNew(visit))));
    }

    /** Where someone has deleted the record meanwhile, turns its form into that of a new one, with all that it holds. */
    private static boolean offerAsNew(Visit visit) {
        Table table = TablePages.table(visit);
        if (visit.read(tx -> Records.find(tx, table, visit.path("id")))
                .filter(record -> record.key() == null)
                .isEmpty()) {
            return false;
        }
        Refusal deleted = Refusal.conflict(
                "Someone deleted this record since you opened it, so nothing was saved. Saving again creates it as a new record.");
        table.fields().forEach(field -> visit.form().set(SHOWN + field.code(), null));
        visit.form().reject(deleted);
        visit.ctx().status(deleted.kind().status());
        return true;
    }

    private static void saved(Visit visit, DataRecord record) {
        visit.done("/tables/" + visit.path("table") + "/records/" + record.id(), "The record is saved.");
    }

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

    private static Draft draft(Form form, Table table) {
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

    private static void show(Visit visit, boolean exists) {
        Form form = visit.form();
        visit.show("records/form.jte", visit.read(tx -> {
            Table table = Catalog.of(tx).get(visit.path("table"));
            DataRecord record = exists ? Records.get(tx, table, visit.path("id")) : null;
            Ownership ownership = Ownership.of(table, record, Source.all(tx));
            List<Input> inputs = new ArrayList<>();
            for (Field field : table.fields()) {
                Source.LocalEdits rule = ownership.ruleOf(field);
                String theirs = record == null
                        ? null
                        : refresh(
                                form, field, requireNonNullElse(record.values().get(field), ""));
                String hint = theirs != null
                        ? theirs
                        : rule == Source.LocalEdits.LOCKED
                                ? "Belongs to %s."
                                        .formatted(ownership.ownerOf(field).orElseThrow())
                                : rule == Source.LocalEdits.OVERRIDE
                                        ? "A change here overrides the publisher's value."
                                        : table.isKey(field) && exists
                                                ? "Changing the key renames the record."
                                                : field.type() == FieldType.DATETIME
                                                        ? "Such as 2026-12-31T23:59:00+01:00."
                                                        : field.required() ? "Required." : null;
                String name = VALUE + field.code();
                if (rule == Source.LocalEdits.LOCKED && field.type() == FieldType.BOOLEAN) {
                    // Under a name of its own, since Yes or No would come back as a change.
                    name = IN_WORDS + field.code();
                    form.set(name, Show.value(field, form.given(SHOWN + field.code())));
                }
                inputs.add(new Input(
                        field,
                        name,
                        rule == Source.LocalEdits.LOCKED,
                        hint,
                        Catalog.of(tx).referencesFrom(table).stream()
                                .filter(reference -> reference.field().equals(field))
                                .findFirst()
                                .map(reference -> RecordListPage.suggestions(tx, reference, ""))
                                .orElse(null),
                        choices(readings(form, field))));
            }
            form.set("tag", record == null ? null : Edits.tagOf(record));
            return new Model(table, record, inputs);
        }));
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
