package interco.data.log;

import interco.data.record.DataRecord;
import interco.data.record.Source;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A record as the API and its events show it. */
public record RecordView(
        UUID id,
        long version,
        DataRecord.Status status,
        @Nullable String source,
        Map<String, @Nullable Object> overrides,
        Map<String, @Nullable Object> values) {
    public static RecordView of(Table table, DataRecord record, Map<Long, Source> sources) {
        return of(
                table,
                record.id(),
                record.version(),
                record.status(),
                sources.get(record.source()),
                record.overridden(),
                record.values());
    }

    /** The record as a change left it. */
    public static RecordView of(Table table, Change change, DataRecord.Status status, Map<Long, Source> sources) {
        return of(
                table,
                change.id(),
                change.version(),
                status,
                sources.get(change.source()),
                change.overridden(),
                change.values());
    }

    private static RecordView of(
            Table table,
            UUID id,
            long version,
            DataRecord.Status status,
            @Nullable Source source,
            Map<Integer, @Nullable String> overridden,
            Values values) {
        Map<String, @Nullable Object> overrides = new LinkedHashMap<>();
        table.fields().stream()
                .filter(field -> source != null && overridden.containsKey(field.slot()))
                .forEach(field -> overrides.put(field.code(), field.type().toJson(overridden.get(field.slot()))));
        return new RecordView(
                id, version, status, source == null ? null : source.code(), overrides, values(table.fields(), values));
    }

    public static Map<String, @Nullable Object> values(List<Field> fields, Values values) {
        Map<String, @Nullable Object> byCode = new LinkedHashMap<>();
        fields.forEach(field -> byCode.put(field.code(), field.type().toJson(values.get(field))));
        return byCode;
    }
}
