package interco.data.table;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Refusal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table as the API and the designer state it, not yet checked. */
@JsonIgnoreProperties({"code", "recordCount"})
public record TableSpec(
        @Nullable String name,
        @Nullable List<String> key,
        @Nullable List<FieldSpec> fields,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Approval approval,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<String> duplicatesBy,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Section> sections) {
    public TableSpec(@Nullable String name, @Nullable List<String> key, @Nullable List<FieldSpec> fields) {
        this(name, key, fields, null, null, null);
    }

    /** Fields that a record's page shows together, by their codes. */
    public record Section(@Nullable String name, @Nullable List<String> fields) {}

    public TableSpec withSections(List<Section> others) {
        return new TableSpec(name, key, fields, approval, duplicatesBy, others.isEmpty() ? null : others);
    }

    /** The fields whose changes need approval, or with none given, all. */
    public record Approval(@Nullable List<String> fields) {
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Approval read(JsonNode json) {
            if (!"all".equals(json.textValue())
                    && !(json.isArray() && json.valueStream().allMatch(JsonNode::isTextual))) {
                throw Refusal.invalid("approval", "\"approval\" must be \"all\" or a list of fields.");
            }
            return new Approval(
                    json.isArray() ? json.valueStream().map(JsonNode::textValue).toList() : null);
        }

        @JsonValue
        Object json() {
            return fields == null ? "all" : fields;
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record FieldSpec(
            @Nullable String code,
            @Nullable String label,
            @Nullable FieldType type,
            @Nullable Boolean required,
            @Nullable Integer maxLength,
            @Nullable List<String> options,
            @Nullable String references,
            @Nullable Map<String, Via> via,
            @Nullable Rule rule) {
        public FieldSpec(
                @Nullable String code,
                @Nullable String label,
                @Nullable FieldType type,
                @Nullable Boolean required,
                @Nullable Integer maxLength,
                @Nullable List<String> options,
                @Nullable String references,
                @Nullable Map<String, Via> via) {
            this(code, label, type, required, maxLength, options, references, via, null);
        }

        public FieldSpec with(@Nullable Rule newRule) {
            return new FieldSpec(code, label, type, required, maxLength, options, references, via, newRule);
        }

        public static FieldSpec of(String code, String label, FieldType type) {
            return new FieldSpec(code, label, type, null, null, null, null, null);
        }

        public FieldSpec withoutReference() {
            return new FieldSpec(code, label, type, required, maxLength, options, null, null, rule);
        }
    }

    /** One part of a referred key: a constant, or a sibling field's value. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Via(@Nullable String constant, @Nullable String field) {}
}
