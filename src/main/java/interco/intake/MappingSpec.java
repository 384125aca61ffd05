package interco.intake;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.broker.spi.TableShape;
import interco.data.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How one source table is taken, as the API and the pages state it, not yet checked. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record MappingSpec(
        @Nullable String source,
        @Nullable String target,
        @Nullable Map<String, String> filter,
        @Nullable List<String> matchOn,
        @Nullable List<FieldRule> fields) {
    /**
     * How one target field is filled.
     *
     * @param map a value that it doesn't list passes unchanged, and {@code ""} stands for empty
     * @param create whether to add the target field if the table lacks it
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record FieldRule(
            @Nullable String target,
            @Nullable String source,
            @Nullable String constant,
            @Nullable Map<String, String> map,
            Source.@Nullable LocalEdits localEdits,
            @Nullable Boolean create) {}

    static MappingSpec whole(TableShape source) {
        return new MappingSpec(source.code(), null, null, null, null);
    }
}
