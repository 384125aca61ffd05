package interco.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Saved;
import interco.base.Text;
import interco.data.table.Catalog;
import interco.db.Tx;
import interco.delivery.PushState;
import interco.delivery.PushTargets;
import interco.endpoint.Endpoint;
import interco.endpoint.EndpointSpec;
import interco.endpoint.Endpoints;
import interco.endpoint.Feed;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Endpoints, and the feed of the same events. */
public final class EndpointApi extends SetupRoutes<Endpoint, EndpointSpec> {
    private record Standing(
            PushState state,
            @Nullable String problem,
            long waiting,
            long setAside,
            @Nullable Instant nextAttemptAt,
            @Nullable Instant deliveredAt) {}

    private final Endpoints endpoints;
    private final PushTargets targets;

    public EndpointApi(Endpoints endpoints, PushTargets targets) {
        super("/endpoints", "code", EndpointSpec.class, Permission.CONNECT_SYSTEMS);
        this.endpoints = endpoints;
        this.targets = targets;
    }

    @Override
    public void register(Api api) {
        super.register(api);
        PushRoutes.register(
                api, "/endpoints/{code}", targets, (tx, code) -> get(tx, code).named());
        api.needing(Permission.OPERATE)
                .act(
                        "/endpoints/{code}/send-all",
                        HttpStatus.ACCEPTED,
                        call -> endpoints.sendAll(call.actor(), call.path("code"), call.expected()));
        api.get(
                "/changes",
                call -> call.read(tx -> Feed.page(
                        tx,
                        call.ctx().queryParams("table").stream()
                                .map(Catalog.of(tx)::get)
                                .toList(),
                        call.page())));
    }

    @Override
    List<Endpoint> all(Tx tx) {
        return Endpoint.all(tx);
    }

    @Override
    Endpoint get(Tx tx, String code) {
        return Endpoint.get(tx, code);
    }

    @Override
    String code(Endpoint endpoint) {
        return endpoint.code();
    }

    @Override
    EndpointSpec spec(Tx tx, Endpoint endpoint) {
        return endpoint.spec();
    }

    @Override
    Object readOnly(Tx tx, Endpoint endpoint) {
        Endpoint.Status status = endpoint.status(tx);
        return new Standing(
                status.state(),
                status.target().problem(),
                status.waiting(),
                status.setAside(),
                status.target().nextAttemptAt(),
                status.target().deliveredAt());
    }

    @Override
    void conceal(ObjectNode json) {
        json.put("url", Text.withoutPath(json.path("url").asText()));
    }

    @Override
    Map<String, String> secrets(Tx tx, Saved<Endpoint> saved) {
        return saved.created()
                ? Map.of("secret", targets.secret(tx, saved.value().id()))
                : Map.of();
    }

    @Override
    Saved<Endpoint> put(ApiCall call, String code, EndpointSpec spec, Expected expected) {
        return endpoints.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        endpoints.delete(call.actor(), code, call.expected());
    }
}
