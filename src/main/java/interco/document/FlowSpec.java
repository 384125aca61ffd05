package interco.document;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Json;
import interco.translate.Translation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A flow as the API and the pages state it. The stored one has its defaults filled in. All its conditions must hold. */
@Json.Stored(often = true)
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonIgnoreProperties({"code", "warnings"})
public record FlowSpec(
        @Nullable String name,
        @Nullable String from,
        @Nullable List<String> to,
        @Nullable List<String> documents,
        @Nullable Boolean active,
        @Nullable List<FlowCondition> conditions,
        @Nullable List<Translation> translate) {
    public FlowSpec translating(@Nullable List<Translation> translations) {
        return new FlowSpec(name, from, to, documents, active, conditions, translations);
    }
}
