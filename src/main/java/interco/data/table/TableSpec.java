package interco.data.table;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table as the API and the designer state it, not yet checked. */
@JsonIgnoreProperties({"code", "recordCount"})
public record TableSpec(
        @Nullable String name,
        @Nullable List<String> key,
        @Nullable List<FieldSpec> fields) {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record FieldSpec(
            @Nullable String code,
            @Nullable String label,
            @Nullable FieldType type,
            @Nullable Boolean required,
            @Nullable Integer maxLength,
            @Nullable List<String> options,
            @Nullable String references,
            @Nullable Map<String, Via> via) {
        public static FieldSpec of(String code, String label, FieldType type) {
            return new FieldSpec(code, label, type, null, null, null, null, null);
        }

        public FieldSpec withoutReference() {
            return new FieldSpec(code, label, type, required, maxLength, options, null, null);
        }
    }

    /** One part of a referred key: a constant, or a sibling field's value. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Via(@Nullable String constant, @Nullable String field) {}
}
