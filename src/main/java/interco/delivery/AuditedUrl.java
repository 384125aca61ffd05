package interco.delivery;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import interco.base.Text;
import org.jspecify.annotations.Nullable;

/** Set-up as the audit trail keeps it: its {@code member} is a URL, whose path and query may hold a token. */
public record AuditedUrl(String member) {
    public @Nullable ObjectNode of(@Nullable Object spec) {
        return of(spec, spec);
    }

    /** Where only the hidden part differs from that {@code before}, it says so. */
    public @Nullable ObjectNode of(@Nullable Object spec, @Nullable Object before) {
        if (spec == null) {
            return null;
        }
        ObjectNode json = Json.tree(spec);
        String url = json.path(member).asText();
        String earlier = before == null ? url : Json.tree(before).path(member).asText();
        String shown = Text.withoutPath(url);
        return url.isEmpty()
                ? json
                : json.put(
                        member,
                        !url.equals(earlier) && shown.equals(Text.withoutPath(earlier))
                                ? shown + " (another path)"
                                : shown);
    }
}
