package interco.data.write;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.KeyOrder;
import interco.data.table.Reference;
import interco.data.table.Table;
import interco.data.table.TableUse;
import interco.data.table.Values;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Sees whether a table's records and users survive a new definition, and brings the records in line with it. */
final class Redesign {
    private static final int MOST_NAMED = 10;

    private final Tx tx;
    private final Table before;
    private final Table after;
    private final List<Field> removed;
    private final Faults conflicts = new Faults();

    Redesign(Tx tx, Table before, Table after) {
        this.tx = tx;
        this.before = before;
        this.after = after;
        removed = before.fields().stream()
                .filter(field -> after.fieldAt(field.slot()).isEmpty())
                .toList();
    }

    /** Refuses if they don't. It writes nothing. */
    void check(boolean discard) {
        Catalog.of(tx).put(after);
        try {
            checkUses(isRekeyed());
            conflicts.refuseIfAny(Refusal.Kind.CONFLICT);
            checkRecords(isRekeyed(), discard);
        } finally {
            // A caller may catch the refusal, and go on with the old definition.
            Catalog.of(tx).put(before);
        }
        conflicts.refuseIfAny(Refusal.Kind.CONFLICT);
    }

    private boolean isRekeyed() {
        return !before.layout().key().equals(after.layout().key());
    }

    void apply() {
        boolean rekeyed = isRekeyed();
        if (rekeyed) {
            rekey();
        }
        if (rekeyed || !KeyOrder.of(after).agreesWith(KeyOrder.of(before))) {
            Scans.all(tx, after, page -> RecordRows.update(tx, after, page));
        }
        for (Field field : removed) {
            tx.update(
                            "update record set vals = %s where company_id = :company and table_id = :table and key is not null and %s is not null"
                                    .formatted(Values.withoutSql(":slot"), Values.escapedSql(":slot")))
                    .bind("slot", field.slot())
                    .bind("table", after.id())
                    .execute();
        }
    }

    private void checkUses(boolean rekeyed) {
        for (TableUse use : TableUse.of(tx, before)) {
            if (rekeyed && use.feeds()) {
                conflicts.add("key", "The key can't change while %s fills the table.".formatted(use.name()));
            }
            if (rekeyed && use.hidesSomeOf(after.keyFields())) {
                conflicts.add(
                        "key",
                        "A key is always published, and %s leaves out a field of the new one. Add that field to it first."
                                .formatted(use.name()));
            }
            for (Field field : before.fields()) {
                Field now = after.fieldAt(field.slot()).orElse(null);
                if (use.slots().contains(field.slot())
                        && (now == null || (!use.feeds() && now.type() != field.type()))) {
                    conflicts.add(
                            now == null ? "fields" : at(now),
                            "%s can't %s: %s %s it."
                                    .formatted(
                                            field.label(),
                                            now == null ? "be removed" : "change its type",
                                            use.name(),
                                            use.feeds() ? "maps" : "reads"));
                }
            }
        }
    }

    private String at(Field field) {
        return "fields[" + after.fields().indexOf(field) + "].type";
    }

    /** The records that one rule would break. */
    private static final class Breakage {
        private final List<String> keys = new ArrayList<>();
        private String example = "";
        private long count;

        void add(DataRecord record, String problem) {
            example = count == 0 ? problem : example;
            if (count++ < MOST_NAMED) {
                keys.add(Table.showKey(record.liveKey()));
            }
        }

        String names() {
            return Text.count(count, "record") + " (" + Text.some(keys, count) + ")";
        }
    }

    private void checkRecords(boolean rekeyed, boolean discard) {
        List<Field> stricter = after.fields().stream()
                .filter(field -> before.fieldAt(field.slot())
                        .map(old -> !sameRules(old, field))
                        .orElse(field.required()))
                .toList();
        List<Field> lost = discard ? List.of() : removed;
        List<Reference> references = Catalog.of(tx).referencesFrom(after).stream()
                .filter(reference -> stricter.contains(reference.field()))
                .toList();
        if (stricter.isEmpty() && lost.isEmpty() && !rekeyed) {
            return;
        }
        Map<Field, Breakage> broken = new LinkedHashMap<>();
        Breakage unsoundKeys = new Breakage();
        Scans.all(tx, before, page -> {
            for (DataRecord record : page) {
                for (Field field : stricter) {
                    String value = record.values().get(field);
                    Field.Reading reading = field.read(value);
                    if (reading.problem() != null || !Objects.equals(reading.value(), value)) {
                        broken.computeIfAbsent(field, f -> new Breakage())
                                .add(
                                        record,
                                        requireNonNullElse(
                                                reading.problem(),
                                                Text.quote(String.valueOf(value)) + " would become "
                                                        + reading.value()));
                    }
                }
                lost.stream()
                        .filter(field -> record.values().get(field) != null)
                        .forEach(field -> broken.computeIfAbsent(field, f -> new Breakage())
                                .add(record, ""));
                if (rekeyed && !after.isSoundKey(record.values())) {
                    unsoundKeys.add(record, "");
                }
            }
            for (Reference reference : references) {
                Set<String> present = Records.existing(
                        tx,
                        reference.to(),
                        page.stream()
                                .map(record -> reference.keyIn(record.values()))
                                .filter(Objects::nonNull)
                                .collect(toSet()));
                for (DataRecord record : page) {
                    String key = reference.keyIn(record.values());
                    if (key != null && record.isActive() && !present.contains(key)) {
                        broken.computeIfAbsent(reference.field(), f -> new Breakage())
                                .add(record, reference.describeMissing(key));
                    }
                }
            }
        });
        broken.forEach((field, breakage) -> {
            if (lost.contains(field)) {
                conflicts.add(
                        "discard",
                        "Removing %s would discard its values in %s. Confirm that they may be discarded (discard=true)."
                                .formatted(field.label(), breakage.names()));
            } else {
                conflicts.add(
                        at(field),
                        "This change of %s would break %s: %s."
                                .formatted(field.label(), breakage.names(), breakage.example));
            }
        });
        if (unsoundKeys.count > 0) {
            conflicts.add(
                    "key",
                    "The new key would be blank or too long, or hold the control character U+001F, in %s."
                            .formatted(unsoundKeys.names()));
        }
    }

    private static boolean sameRules(Field old, Field field) {
        return old.equals(new Field(
                field.slot(),
                field.code(),
                old.label(),
                field.type(),
                field.required(),
                field.maxLength(),
                field.options(),
                field.references(),
                field.via()));
    }

    private void rekey() {
        List<Integer> slots = after.keyFields().stream().map(Field::slot).toList();
        List<String> twins = tx.query("""
                select string_agg(key, ' and ' order by key) from record
                where company_id = :company and table_id = :table and key is not null
                group by array(select %s from unnest(:slots) as slot) having count(*) > 1 limit :limit""".formatted(Values.sql("slot")))
                .bind("table", after.id())
                .bindArray("slots", Integer.class, slots)
                .bind("limit", MOST_NAMED)
                .mapTo(String.class)
                .map(keys -> Text.quote(Table.showKey(keys)))
                .list();
        if (!twins.isEmpty()) {
            conflicts.add(
                    "key",
                    "The new key would not be unique. These records would share one: %s."
                            .formatted(String.join("; ", twins)));
            conflicts.refuseIfAny(Refusal.Kind.CONFLICT);
        }
        tx.update("update record set key = null where company_id = :company and table_id = :table and key is not null")
                .bind("table", after.id())
                .execute();
        tx.update("""
                update record set key = array_to_string(array(select %s from unnest(:slots) as slot), :separator, '')
                where company_id = :company and table_id = :table and id > :first and status <> 'd'""".formatted(Values.sql("slot")))
                .bind("table", after.id())
                .bindArray("slots", Integer.class, slots)
                .bind("separator", Table.KEY_SEPARATOR)
                .bind("first", Records.FIRST_ID)
                .execute();
    }
}
