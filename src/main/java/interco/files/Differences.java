package interco.files;

import static java.util.Objects.requireNonNull;

import interco.data.record.DataRecord;
import interco.data.record.Source;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.write.Ownership;
import java.util.Map;

/** Lists the ways in which a file and its table differ. */
record Differences(Findings findings, Map<Long, Source> sources) {
    void add(Table table, Line line) {
        String key = Table.showKey(requireNonNull(line.key()));
        DataRecord present = line.present();
        if (present == null) {
            findings.difference(new ImportReport.Difference(
                    table.name(),
                    ImportReport.Difference.Kind.ONLY_IN_FILE,
                    line.row().number(),
                    key,
                    null,
                    null,
                    table.caption()
                            .map(field -> line.changes().get(field.slot()))
                            .orElse(null),
                    null));
            return;
        }
        if (line.deletes()) {
            addLacking(table, present);
            return;
        }
        Ownership ownership = Ownership.of(table, present, sources);
        for (Field field : table.fields()) {
            if (line.changes().containsKey(field.slot())) {
                findings.difference(new ImportReport.Difference(
                        table.name(),
                        ImportReport.Difference.Kind.DIFFERENT,
                        line.row().number(),
                        key,
                        field.label(),
                        present.values().get(field),
                        line.changes().get(field.slot()),
                        ownership.ownerOf(field).orElse(null)));
            }
        }
    }

    void addLacking(Table table, DataRecord record) {
        Source source = record.source() == null ? null : sources.get(record.source());
        findings.difference(new ImportReport.Difference(
                table.name(),
                ImportReport.Difference.Kind.ONLY_IN_TABLE,
                null,
                Table.showKey(record.liveKey()),
                null,
                table.caption().map(field -> record.values().get(field)).orElse(null),
                null,
                source == null ? null : source.owner()));
    }
}
