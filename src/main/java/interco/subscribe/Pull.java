package interco.subscribe;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Refusal;
import interco.base.Text;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** When a subscription fetches: when its bell is rung, at an interval, or with neither only by hand. */
public record Pull(boolean notified, @Nullable Duration every) {
    public static final Pull NOTIFIED = new Pull(true, null);
    public static final Pull MANUAL = new Pull(false, null);
    private static final Duration SHORTEST = Duration.ofSeconds(1);
    private static final Duration LONGEST = Duration.ofDays(31);

    public static Pull every(String interval) {
        try {
            Duration every = Duration.parse(interval);
            if (every.compareTo(SHORTEST) >= 0 && every.compareTo(LONGEST) <= 0) {
                return new Pull(false, every);
            }
        } catch (DateTimeParseException e) {
            throw Refusal.invalid("pull", "%s is not an interval such as PT15M.".formatted(Text.quote(interval)));
        }
        throw Refusal.invalid("pull", "The interval must be from one second to 31 days.");
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Pull read(JsonNode json) {
        if (json.size() == 1 && json.path("every").isTextual()) {
            return every(json.path("every").textValue());
        }
        return switch (json.asText()) {
            case "notified" -> NOTIFIED;
            case "manual" -> MANUAL;
            default ->
                throw Refusal.invalid("pull", "\"pull\" must be \"notified\", \"manual\" or {\"every\": \"PT15M\"}.");
        };
    }

    @JsonValue
    Object json() {
        return every != null ? Map.of("every", every.toString()) : notified ? "notified" : "manual";
    }
}
