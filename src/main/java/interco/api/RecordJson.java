package interco.api;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Fault;
import interco.base.Faults;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.write.Draft;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the records in a request. */
public final class RecordJson {
    private RecordJson() {}

    /** Reads the values at a place in a request. */
    static Draft draft(Table table, @Nullable JsonNode json, String at, Faults faults) {
        Map<Integer, @Nullable String> values = new Slots();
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
                    values.put(field.slot(), field.text(value));
                }
            });
        }
        return new Draft(values, (field, detail) -> Fault.at(field == null ? at : at + "." + field.code(), detail));
    }

    /** Reads the member "values". */
    public static Draft checked(Table table, @Nullable JsonNode values) {
        Faults faults = new Faults();
        Draft draft = draft(table, values, "values", faults);
        faults.refuseIfAny();
        return draft;
    }
}
