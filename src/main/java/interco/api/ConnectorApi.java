package interco.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Json;
import interco.base.Saved;
import interco.broker.spi.EntityShape;
import interco.connector.ConnectorSetup;
import interco.connector.ConnectorSpec;
import interco.connector.Connectors;
import interco.db.Tx;
import interco.sync.SyncPlanner;
import interco.sync.state.Sync;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Connectors, and what they reach. */
public final class ConnectorApi extends SetupRoutes<ConnectorSetup, ObjectNode> {
    private record Standing(boolean hasSecret, List<String> syncs) {}

    private record EntityLine(
            String name,
            String label,
            List<String> key,
            boolean writable,
            @Nullable String template) {
        static EntityLine of(EntityShape entity) {
            return new EntityLine(
                    entity.name(),
                    entity.label(),
                    entity.key(),
                    entity.writable(),
                    entity.ready() == null ? null : entity.ready().template());
        }
    }

    private record FieldLine(
            String name, String type, @Nullable Integer maxLength, List<String> options, boolean writable) {}

    private final Connectors connectors;
    private final SyncPlanner planner;

    public ConnectorApi(Connectors connectors, SyncPlanner planner) {
        super("/connectors", "code", ObjectNode.class, Permission.CONNECT_SYSTEMS);
        this.connectors = connectors;
        this.planner = planner;
    }

    @Override
    public void register(Api api) {
        super.register(api);
        Api.Routes connecting = api.needing(Permission.CONNECT_SYSTEMS);
        api.needing(Permission.OPERATE).post("/connectors/{code}/test", call -> {
            connectors.test(call.actor(), call.path("code"));
            return Map.of("detail", "It works.");
        });
        connecting.get(
                "/connectors/{code}/entities",
                call -> call.page()
                        .of(planner.entities(call.actor(), call.path("code")), EntityShape::name)
                        .map(EntityLine::of));
        connecting.get("/connectors/{code}/entities/{name}", call -> {
            EntityShape entity = planner.describe(call.actor(), call.path("code"), List.of(call.path("name")))
                    .get(0);
            return Json.tree(EntityLine.of(entity))
                    .putPOJO(
                            "fields",
                            entity.properties().stream()
                                    .map(property -> new FieldLine(
                                            property.name(),
                                            property.type(),
                                            property.maxLength(),
                                            property.options(),
                                            entity.writable() && property.writable()))
                                    .toList());
        });
    }

    @Override
    List<ConnectorSetup> all(Tx tx) {
        return ConnectorSetup.all(tx);
    }

    @Override
    ConnectorSetup get(Tx tx, String code) {
        return ConnectorSetup.get(tx, code);
    }

    @Override
    String code(ConnectorSetup connector) {
        return connector.code();
    }

    @Override
    ObjectNode spec(Tx tx, ConnectorSetup connector) {
        return connector.json();
    }

    @Override
    Object readOnly(Tx tx, ConnectorSetup connector) {
        return new Standing(
                connector.secret() != null,
                Sync.of(tx, connector.id()).stream().map(Sync::code).toList());
    }

    @Override
    void conceal(ObjectNode json) {
        json.retain("code", "kind", "name", "syncs");
    }

    @Override
    Saved<ConnectorSetup> put(ApiCall call, String code, ObjectNode spec, Expected expected) {
        return connectors.put(call.actor(), code, ConnectorSpec.of(spec), expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        connectors.delete(call.actor(), code, call.expected());
    }
}
