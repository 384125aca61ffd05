package interco.api;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Fault;
import interco.base.Faults;
import interco.base.Text;
import interco.data.DataRecord;
import interco.data.Draft;
import interco.data.Field;
import interco.data.Source;
import interco.data.Table;
import interco.data.Values;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A record as the API shows it. */
record RecordJson(
        UUID id,
        long version,
        DataRecord.Status status,
        @Nullable String source,
        Map<String, @Nullable Object> overrides,
        Map<String, @Nullable Object> values) {
    private static final int LARGEST_EXPONENT = 100;

    static RecordJson of(Table table, DataRecord record, Map<Long, Source> sources) {
        Source source = sources.get(record.source());
        Map<String, @Nullable Object> overrides = new LinkedHashMap<>();
        table.fields().stream()
                .filter(field -> source != null && record.pins().contains(field.slot()))
                .forEach(field -> overrides.put(field.code(), field.type().toJson(record.offered(field.slot()))));
        return new RecordJson(
                record.id(),
                record.version(),
                record.status(),
                source == null ? null : source.code(),
                overrides,
                values(table, record.values()));
    }

    static Map<String, @Nullable Object> values(Table table, Values values) {
        Map<String, @Nullable Object> byCode = new LinkedHashMap<>();
        table.fields().forEach(field -> byCode.put(field.code(), field.type().toJson(values.get(field))));
        return byCode;
    }

    /** Reads the values at a place in a request. */
    static Draft draft(Table table, @Nullable JsonNode json, String at, Faults faults) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        if (json == null || !json.isObject()) {
            faults.add(at, "\"%s\" must be an object of field codes and values.".formatted(at));
        } else {
            json.forEachEntry((code, value) -> {
                Field field = table.field(code).orElse(null);
                if (field == null) {
                    faults.add(at + "." + code, "%s has no field %s.".formatted(table.name(), Text.quote(code)));
                } else if (value.isContainerNode()) {
                    faults.add(
                            at + "." + code,
                            "%s must be a single value, not an object or an array.".formatted(field.label()));
                } else {
                    values.put(
                            field.slot(),
                            value.isNull()
                                    ? null
                                    : value.isFloatingPointNumber()
                                                    && Math.abs((long) value.decimalValue()
                                                                    .scale())
                                                            <= LARGEST_EXPONENT
                                            ? value.decimalValue().toPlainString()
                                            : value.asText());
                }
            });
        }
        return new Draft(values, (field, detail) -> Fault.at(field == null ? at : at + "." + field.code(), detail));
    }
}
