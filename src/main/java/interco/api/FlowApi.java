package interco.api;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Saved;
import interco.db.Tx;
import interco.document.Flow;
import interco.document.FlowSpec;
import interco.document.Flows;
import interco.document.Point;
import java.util.List;
import java.util.Map;

public final class FlowApi extends SetupRoutes<Flow, FlowSpec> {
    private final Flows flows;

    public FlowApi(Flows flows) {
        super("/flows", "code", FlowSpec.class, Permission.CONNECT_SYSTEMS);
        this.flows = flows;
    }

    @Override
    List<Flow> all(Tx tx) {
        return Flow.all(tx);
    }

    @Override
    Flow get(Tx tx, String code) {
        return Flow.get(tx, code);
    }

    @Override
    String code(Flow flow) {
        return flow.code();
    }

    @Override
    FlowSpec spec(Tx tx, Flow flow) {
        return flow.spec();
    }

    @Override
    Object readOnly(Tx tx, Flow flow) {
        return Map.of("warnings", flow.warnings(Point.all(tx)));
    }

    @Override
    Saved<Flow> put(ApiCall call, String code, FlowSpec spec, Expected expected) {
        return flows.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        flows.delete(call.actor(), code, call.expected());
    }
}
