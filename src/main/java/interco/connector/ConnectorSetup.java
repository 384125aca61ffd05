package interco.connector;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Faults;
import interco.base.Json;
import interco.base.Refusal;
import interco.db.Tx;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How a company reaches one outside system.
 *
 * @param spec as the API states it, with its defaults and without its secret
 * @param secret sealed
 */
public record ConnectorSetup(
        long id, String code, String spec, @Nullable String secret) {
    public ObjectNode json() {
        return Json.read(spec, ObjectNode.class);
    }

    public String name() {
        return json().path(ConnectorSpec.NAME).asText();
    }

    public String kind() {
        return json().path(ConnectorSpec.KIND).asText();
    }

    /** By parameter. */
    public Map<String, String> values() {
        return ConnectorSpec.flat(json(), new Faults());
    }

    /** Raised when it is changed, and when one of its syncs has got on. */
    public String signal() {
        return signal(id);
    }

    public static String signal(long id) {
        return "connector " + id;
    }

    public static List<ConnectorSetup> all(Tx tx) {
        return tx.query("select * from connector where company_id = :company order by code")
                .mapTo(ConnectorSetup.class)
                .list();
    }

    public static Optional<ConnectorSetup> find(Tx tx, @Nullable String code) {
        return all(tx).stream().filter(connector -> connector.code.equals(code)).findFirst();
    }

    public static ConnectorSetup get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("connector", code));
    }

    public static ConnectorSetup byId(Tx tx, long id) {
        return tx.query("select * from connector where company_id = :company and id = :id")
                .bind("id", id)
                .mapTo(ConnectorSetup.class)
                .one();
    }
}
