package interco.api;

import interco.setup.AuditExport;
import org.jspecify.annotations.Nullable;
import interco.base.Json;
import java.time.Instant;
import interco.http.Parameters;
import interco.access.Audit;
import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Role;
/** A company's audit trail. */
public final class AuditApi {
private record AuditJson(String id, Instant at, String author, boolean operator, String action, String subject, @Nullable JsonNode before, @Nullable JsonNode after) {}

public void register(Api api) {
api.get("/audit", Role.ADMIN, call -> call.read(tx -> Audit.list(tx, Parameters.auditSearch(call.ctx()), call.page()))
.map(entry -> new AuditJson(Long.toString(entry.id()), entry.at(), entry.author(), entry.operator(), entry.action(), entry.subject(), parse(entry.before()), parse(entry.after()))));
api.get("/audit/export", Role.ADMIN, call -> call.send(call.read(tx -> AuditExport.of(tx, Parameters.auditSearch(call.ctx())))));
}

private static @Nullable JsonNode parse(@Nullable String json) { return json == null ? null : Json.read(json, JsonNode.class); }
}
