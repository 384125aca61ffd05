package interco.intake.held;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import interco.base.Json;
import interco.base.Text;
import interco.data.table.Slots;
import interco.data.table.Values;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An offer with values, which can be held. Those that were stored before they had a kind have the members of both. */
@Json.Stored
@JsonIgnoreProperties(ignoreUnknown = true)
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = SuppliedOffer.class, name = "supplied"),
    @JsonSubTypes.Type(value = PostedOffer.class, name = "posted"),
    @JsonSubTypes.Type(value = SyncedOffer.class, name = "synced")
})
public sealed interface RecordOffer extends Offer permits SuppliedOffer, PostedOffer, SyncedOffer {
    @JsonDeserialize(as = Slots.class)
    @JsonSerialize(contentUsing = Unaltered.class)
    Map<Integer, @Nullable String> values();

    /** As {@link Values#weight}. */
    default long weight() {
        long[] characters = {0};
        values().forEach((slot, value) -> characters[0] += value == null ? 0 : value.length());
        return Values.weight(characters[0], values().size());
    }

    /** Why it could not be mapped. */
    @Nullable
    String problem();

    /** What someone has decided about it, where it matches one of the company's records. */
    default @Nullable Decision decision() {
        return null;
    }

    default boolean decided(Decision.Kind kind) {
        Decision decision = decision();
        return decision != null && decision.kind() == kind;
    }

    /** This offer in the place of an earlier one of its source, which is held. */
    RecordOffer after(RecordOffer held);

    /** Escapes half a surrogate pair. The database would store it as a question mark, and a retry would then apply that. */
    final class Unaltered extends JsonSerializer<String> {
        @Override
        public void serialize(String value, JsonGenerator out, SerializerProvider provider) throws IOException {
            if (Text.isStorable(value)) {
                out.writeString(value);
            } else {
                out.writeRawValue(Json.MAPPER
                        .writer()
                        .with(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .writeValueAsString(value));
            }
        }
    }
}
