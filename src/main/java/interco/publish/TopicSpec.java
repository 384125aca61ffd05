package interco.publish;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Refusal;
import interco.data.record.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A topic as the API and the pages state it, not yet checked. Parties go by code, and groups by {@code @name}.
 *
 * @param brake the percentage of a table that one change set may change or remove before the topic stops to ask
 */
@JsonIgnoreProperties({"code", "state", "stoppedAt", "warnings"})
public record TopicSpec(
        @Nullable String name,
        @Nullable String serialization,
        @Nullable Boolean paused,
        @Nullable Integer brake,
        @Nullable Subscribers subscribers,
        @Nullable List<Part> tables) {
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Part(
            @Nullable String table,
            @Nullable List<String> fields,
            @Nullable Map<String, String> filter,
            @Nullable Map<String, Map<String, String>> partyFilters,
            @Nullable Map<String, Source.LocalEdits> localEdits,
            @Nullable Map<String, String> maintainers,
            @Nullable List<String> except) {
        /** One that leaves its subscribers free. */
        public Part(
                @Nullable String table,
                @Nullable List<String> fields,
                @Nullable Map<String, String> filter,
                @Nullable Map<String, Map<String, String>> partyFilters) {
            this(table, fields, filter, partyFilters, null, null, null);
        }
    }

    /** The named parties and groups, or with none given, any party. */
    public record Subscribers(@Nullable List<String> named) {
        public static final Subscribers ANY = new Subscribers(null);

        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static Subscribers read(JsonNode json) {
            if ("any".equals(json.textValue())) {
                return ANY;
            }
            if (!json.isArray() || !json.valueStream().allMatch(JsonNode::isTextual)) {
                throw Refusal.invalid(
                        "subscribers", "\"subscribers\" must be \"any\" or a list of parties and @groups.");
            }
            return new Subscribers(json.valueStream().map(JsonNode::textValue).toList());
        }

        @JsonValue
        Object json() {
            return named == null ? "any" : named;
        }
    }

    public TopicSpec withPaused(boolean pause) {
        return new TopicSpec(name, serialization, pause, brake, subscribers, tables);
    }
}
