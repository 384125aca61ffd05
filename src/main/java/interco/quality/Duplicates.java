package interco.quality;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import interco.access.Actor;
import interco.access.People;
import interco.access.Permission;
import interco.base.Fingerprints;
import interco.base.PrintedIds;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.RecordCounts;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.ArrayArgument;
import interco.db.Database;
import interco.db.Tx;
import interco.limit.Activity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Finds records that are alike in some fields, whatever their case, accents and punctuation. It reads the whole table, and takes no lock. */
public final class Duplicates {
    /** Of a larger group, these are shown until some are dealt with. */
    private static final int MOST_ALIKE = 20;

    /** For a record's id and its fingerprints. */
    private static final long BYTES_PER_RECORD = PrintedIds.BYTES + 48;

    public record Member(
            UUID id, List<String> key, @JsonIgnore Map<String, String> values) {}

    public record Group(List<Member> records) {}

    private final Database database;

    public Duplicates(Database database) {
        this.database = database;
    }

    /** Those that the table names, or else its first text outside the key. */
    public static List<Field> usualFields(Table table) {
        List<Integer> named = table.control().duplicatesBy();
        return named.isEmpty()
                ? table.caption().stream().toList()
                : named.stream().map(slot -> table.fieldAt(slot).orElseThrow()).toList();
    }

    public static List<Field> fields(Table table, List<String> codes) {
        List<Field> fields = codes.isEmpty()
                ? usualFields(table)
                : codes.stream()
                        .distinct()
                        .map(code -> table.field(code)
                                .orElseThrow(() -> Refusal.invalid(
                                        "on", "%s has no field %s.".formatted(table.name(), Text.quote(code)))))
                        .toList();
        return fields.isEmpty() ? table.keyFields() : fields;
    }

    /** None where all are blank. */
    private static Optional<Long> printOf(List<Field> fields, Values values) {
        List<String> folded = fields.stream()
                .map(field -> field.type().isText()
                        ? Text.foldAccents(requireNonNullElse(values.get(field), ""))
                        : requireNonNullElse(values.get(field), "")
                                .replaceFirst("(\\.\\d*?)0*$", "$1")
                                .replaceFirst("\\.$", ""))
                .toList();
        return folded.stream().allMatch(String::isEmpty)
                ? Optional.empty()
                : Optional.of(Fingerprints.print(0, folded) & Long.MAX_VALUE >> 4);
    }

    public Slice<Group> list(Actor actor, String tableCode, List<String> on, Slice.Request page) {
        actor.require(Permission.READ);
        Activity.describeReading("A search for duplicates");
        long after = page.afterOr(-1);
        return database.snapshot(actor.companyId(), tx -> {
            Table table = Catalog.of(tx).get(tableCode);
            List<Field> fields = fields(table, on);
            int count = (int) RecordCounts.of(tx).in(table);
            Activity.keeps(BYTES_PER_RECORD * count);
            PrintedIds ids = new PrintedIds(count);
            Fingerprints seen = new Fingerprints();
            LongStream.Builder repeated = LongStream.builder();
            Scans.all(
                    tx,
                    table,
                    records -> records.stream()
                            .filter(DataRecord::isActive)
                            .forEach(record -> printOf(fields, record.values())
                                    .filter(print -> print > after)
                                    .ifPresent(print -> {
                                        ids.add(print, record.id());
                                        if (!seen.add(0, print)) {
                                            repeated.add(print);
                                        }
                                    })));
            Iterator<Long> open = Arrays.stream(repeated.build().sorted().toArray())
                    .distinct()
                    .filter(print ->
                            !undecided(tx, table, ids.find(print, MOST_ALIKE)).isEmpty())
                    .boxed()
                    .iterator();
            return page.take(open, print -> 0, print -> print)
                    .map(print -> group(tx, table, fields, undecided(tx, table, ids.find(print, MOST_ALIKE))));
        });
    }

    private static Group group(Tx tx, Table table, List<Field> fields, List<UUID> ids) {
        return new Group(Records.byIds(tx, table, ids).values().stream()
                .sorted(Comparator.comparing(DataRecord::liveKey))
                .map(record -> new Member(
                        record.id(),
                        Table.keyParts(record.liveKey()),
                        fields.stream()
                                .collect(Collectors.toMap(
                                        Field::code,
                                        field -> Text.shortened(
                                                requireNonNullElse(
                                                        record.values().get(field), ""),
                                                200)))))
                .toList());
    }

    /** Those of which it has not been said that they differ from all the others. */
    private static List<UUID> undecided(Tx tx, Table table, List<UUID> ids) {
        Map<UUID, Long> apart = tx.query("""
                select unnest(array[one, other]) from not_duplicate
                where company_id = :company and table_id = :table and one = any (:ids) and other = any (:ids)""")
                .bind("table", table.id())
                .bind("ids", ArrayArgument.ofIds(ids, id -> id))
                .mapTo(UUID.class)
                .collect(Collectors.groupingBy(id -> id, Collectors.counting()));
        return ids.stream()
                .filter(id -> apart.getOrDefault(id, 0L) < ids.size() - 1)
                .toList();
    }

    /** Some of the records that a new one would be like, by the table's usual fields. */
    public static List<DataRecord> like(Tx tx, Table table, Values values) {
        List<Field> fields = usualFields(table);
        Optional<Long> print = printOf(fields, values);
        List<DataRecord> alike = new ArrayList<>();
        if (print.isPresent()) {
            Scans.all(
                    tx,
                    table,
                    records -> records.stream()
                            .filter(record -> alike.size() < MOST_ALIKE
                                    && record.isActive()
                                    && print.equals(printOf(fields, record.values())))
                            .forEach(alike::add));
        }
        return alike;
    }

    /** Remembers that no two of some records are the same. */
    public void tellApart(Actor actor, String tableCode, List<String> ids) {
        actor.require(Permission.EDIT_RECORDS);
        if (Set.copyOf(ids).size() < 2 || ids.size() > MOST_ALIKE + 1) {
            throw Refusal.invalid("ids", "Name 2 to %d records.".formatted(MOST_ALIKE + 1));
        }
        database.run(actor.companyId(), tx -> {
            Table table = Catalog.of(tx).get(tableCode);
            People.requireEditing(tx, actor.caller(), table.id(), table.name());
            tx.update("""
                    insert into not_duplicate (company_id, table_id, one, other)
                    select :company, :table, one, other from unnest(:ids) as one, unnest(:ids) as other where one < other on conflict do nothing""")
                    .bind("table", table.id())
                    .bind(
                            "ids",
                            ArrayArgument.ofIds(
                                    ids, id -> Records.get(tx, table, id).id()))
                    .execute();
        });
    }
}
