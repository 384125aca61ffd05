package interco.api;

import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Audit;
import interco.access.Permission;
import interco.base.Json;
import interco.http.Parameters;
import interco.setup.AuditExport;
import java.time.Instant;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A company's audit trail. */
public final class AuditApi {
    private record AuditJson(
            String id,
            Instant at,
            String author,
            boolean operator,
            String action,
            String subject,
            @Nullable JsonNode before,
            @Nullable JsonNode after) {}

    public void register(Api api) {
        Api.Routes auditing = api.needing(Permission.READ_AUDIT);
        auditing.get(
                "/audit",
                call -> call.read(tx -> Audit.list(tx, Parameters.auditSearch(call.ctx(), ZoneOffset.UTC), call.page()))
                        .map(entry -> new AuditJson(
                                Long.toString(entry.id()),
                                entry.at(),
                                entry.author(),
                                entry.operator(),
                                entry.action(),
                                entry.subject(),
                                parse(entry.before()),
                                parse(entry.after()))));
        auditing.get(
                "/audit/export",
                call -> call.send(
                        call.read(tx -> AuditExport.of(tx, Parameters.auditSearch(call.ctx(), ZoneOffset.UTC)))));
    }

    private static @Nullable JsonNode parse(@Nullable String json) {
        return json == null ? null : Json.read(json, JsonNode.class);
    }
}
