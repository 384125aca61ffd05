package interco.api;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Fault;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Text;
import interco.http.Parameters;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The query parameters that the OpenAPI document gives a route. Any other is refused: passed over, a mistyped condition
 * would list, replay or confirm everything.
 */
final class QueryNames {
    private static final Set<HandlerType> CHANGES_SETUP =
            Set.of(HandlerType.PUT, HandlerType.PATCH, HandlerType.DELETE);

    /** What a client may add to every list, or to every change, whether this one needs it or not. */
    private final Set<String> conventional;

    private final List<String> names = new ArrayList<>();
    private final List<Pattern> patterns = new ArrayList<>();

    QueryNames(JsonNode document, HandlerType method, String path) {
        JsonNode operation =
                document.path("paths").path(path).path(method.name().toLowerCase(Locale.ROOT));
        boolean lists = operation
                .at("/responses/200/content/application~1json/schema/properties")
                .has("next");
        conventional = lists
                ? Set.of("after", "limit")
                : CHANGES_SETUP.contains(method)
                        ? Set.of("discard", "reason")
                        : method.equals(HandlerType.POST) ? Set.of("reason") : Set.of();
        for (JsonNode listed : operation.path("parameters")) {
            JsonNode parameter = Json.resolve(document, listed);
            if (parameter.path("in").asText().equals("query")) {
                names.add(parameter.path("name").asText());
                // An object stands for parameters with open names, such as f.FIELD.
                JsonNode pattern = parameter.at("/schema/propertyNames/pattern");
                if (pattern.isTextual()) {
                    patterns.add(Pattern.compile(pattern.asText()));
                }
            }
        }
    }

    void refuseOthers(Context ctx) {
        Faults faults = new Faults();
        for (String name : Parameters.query(ctx).keySet()) {
            if (!takes(name)) {
                faults.add(Fault.of("This address has no parameter %s. It takes %s."
                        .formatted(Text.quote(name), names.isEmpty() ? "none" : String.join(", ", names))));
            }
        }
        faults.refuseIfAny();
    }

    private boolean takes(String name) {
        return conventional.contains(name)
                || names.contains(name)
                || patterns.stream().anyMatch(pattern -> pattern.matcher(name).find());
    }
}
