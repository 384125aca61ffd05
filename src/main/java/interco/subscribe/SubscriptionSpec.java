package interco.subscribe;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Json;
import interco.broker.Shape;
import interco.intake.mapping.MappingSpec;
import interco.intake.mapping.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A subscription as the API and the pages state it. The stored one has its defaults filled in. */
@Json.Stored(often = true)
@JsonIgnoreProperties({"code", "received", "processed", "held", "state", "problem", "notes", "fetchedAt"})
public record SubscriptionSpec(
        @Nullable String party,
        @Nullable String topic,
        @Nullable Boolean paused,
        @Nullable String serialization,
        @Nullable String processing,
        @Nullable Pull pull,
        Policy.@Nullable OnMatch onMatch,
        Policy.@Nullable OnWithdraw onWithdraw,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<MappingSpec> tables) {
    public static final String USUAL_PROCESSING = "replicate";

    public static SubscriptionSpec of(String party, String topic) {
        return new SubscriptionSpec(party, topic, null, null, null, null, null, null, null);
    }

    public SubscriptionSpec withPaused(boolean pause) {
        return new SubscriptionSpec(party, topic, pause, serialization, processing, pull, onMatch, onWithdraw, tables);
    }

    SubscriptionSpec withTables(@Nullable List<MappingSpec> taken) {
        return new SubscriptionSpec(party, topic, paused, serialization, processing, pull, onMatch, onWithdraw, taken);
    }

    SubscriptionSpec withDefaults(Shape shape) {
        return new SubscriptionSpec(
                party,
                topic,
                Boolean.TRUE.equals(paused),
                requireNonNullElse(serialization, shape.serialization()),
                requireNonNullElse(processing, USUAL_PROCESSING),
                requireNonNullElse(pull, Pull.NOTIFIED),
                requireNonNullElse(onMatch, Policy.OnMatch.HOLD),
                requireNonNullElse(onWithdraw, Policy.OnWithdraw.RETIRE),
                tables);
    }
}
