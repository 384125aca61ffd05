package interco.quality;

import static java.util.stream.Collectors.joining;

import interco.base.Ids;
import interco.base.Slice;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.record.Scans;
import interco.data.rule.Rules;
import interco.data.rule.Uniqueness;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.db.Tx;
import interco.files.export.CsvOutput;
import interco.files.export.Download;
import interco.files.export.ExportFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The stored records that break a rule: those from before it, and those that it only warns of. */
public final class Quality {
    private static final int PAGE = 2000;

    /** {@code field} is its code. */
    public record Offence(UUID id, List<String> key, String field, String detail) {}

    private Quality() {}

    public static List<Offence> of(Tx tx, Table table, List<DataRecord> records) {
        Map<UUID, List<Rules.Breach>> twins = Uniqueness.stored(tx, table, records).stream()
                .collect(Collectors.groupingBy(
                        Uniqueness.Twin::record, Collectors.mapping(Uniqueness.Twin::breach, Collectors.toList())));
        return records.stream()
                .filter(DataRecord::isActive)
                .flatMap(record -> Stream.concat(
                                Rules.breaches(table, record.values()).stream(),
                                twins.getOrDefault(record.id(), List.of()).stream())
                        .map(breach -> new Offence(
                                record.id(),
                                Table.keyParts(record.liveKey()),
                                breach.field().code(),
                                Text.capital(breach.text()) + ".")))
                .toList();
    }

    /** A page ends with a whole record, so it can be longer than was asked. */
    public static Slice<Offence> list(Tx tx, Table table, Slice.Request page) {
        List<Offence> found = new ArrayList<>();
        UUID after = page.after() == null
                ? Records.FIRST_ID
                : Ids.parse(page.after()).orElseThrow(page::unknownCursor);
        while (!table.control().rules().isEmpty()) {
            List<DataRecord> records = Records.page(tx, table, after, PAGE);
            if (records.isEmpty()) {
                break;
            }
            for (Offence offence : of(tx, table, records)) {
                UUID last = found.isEmpty() ? null : found.get(found.size() - 1).id;
                if (last != null && found.size() >= page.limit() && !offence.id.equals(last)) {
                    return new Slice<>(found, last.toString());
                }
                found.add(offence);
            }
            after = records.get(records.size() - 1).id();
        }
        return new Slice<>(found, null);
    }

    /** The offending records with all their fields, and what is wrong with each. Mended, and without that last column, they can be imported. */
    public static Download export(Tx tx, Table table) {
        List<String> headers = Stream.concat(table.fields().stream().map(Field::label), Stream.of("What is wrong"))
                .toList();
        List<FieldType> types = Stream.concat(table.fields().stream().map(Field::type), Stream.of(FieldType.TEXT))
                .toList();
        return Download.of(table.code() + "-quality.csv", ExportFormat.CSV, out -> {
            try (CsvOutput csv = new CsvOutput(out, headers, types)) {
                Scans.all(tx, table, records -> {
                    Map<UUID, String> wrong = of(tx, table, records).stream()
                            .collect(Collectors.groupingBy(
                                    Offence::id, Collectors.mapping(Offence::detail, joining(" "))));
                    records.stream()
                            .filter(record -> wrong.containsKey(record.id()))
                            .forEach(record -> csv.write(Stream.concat(
                                            table.fields().stream().map(record.values()::get),
                                            Stream.of(wrong.get(record.id())))
                                    .toArray(String[]::new)));
                });
            }
        });
    }
}
