package interco.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Json;
import interco.base.Saved;
import interco.db.Tx;
import interco.http.Bodies;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;

/** The conventions that all set-up shares: list, GET, PUT, PATCH and DELETE by code, with ETags. */
abstract class SetupRoutes<T, S> {
    private final String folder;
    private final String parameter;
    private final Class<S> specType;
    private final Permission permission;

    /** Any member may read. {@code permission} is for changing, and for seeing what is concealed. */
    SetupRoutes(String folder, String parameter, Class<S> specType, Permission permission) {
        this.permission = permission;
        this.folder = folder;
        this.parameter = parameter;
        this.specType = specType;
    }

    abstract List<T> all(Tx tx);

    abstract T get(Tx tx, String code);

    abstract String code(T item);

    /** What a PUT would state to leave it as it is. */
    abstract S spec(Tx tx, T item);

    /** The members that a reply adds to the spec. */
    abstract Object readOnly(Tx tx, T item);

    /** Takes out what only admins may see. */
    void conceal(ObjectNode json) {}

    /** The secrets that a PUT has just made. No other reply has them. */
    Map<String, String> secrets(Tx tx, Saved<T> saved) {
        return Map.of();
    }

    abstract Saved<T> put(ApiCall call, String code, S spec, Expected expected);

    abstract void delete(ApiCall call, String code);

    public void register(Api api) {
        Api.Routes changing = api.needing(permission);
        String path = folder + "/{" + parameter + "}";
        api.get(
                folder,
                call -> call.read(tx -> call.page().of(all(tx), this::code).map(item -> json(call, tx, item))));
        api.get(path, call -> call.read(tx -> tagged(call, tx, get(tx, call.path(parameter)))));
        changing.add(HandlerType.PUT, path, call -> save(call, call.body(specType), call.expected()));
        changing.add(HandlerType.PATCH, path, call -> {
            S present = call.read(tx -> spec(tx, get(tx, call.path(parameter))));
            call.expected().check(present);
            return save(
                    call,
                    Bodies.bind(Bodies.merge(Json.tree(present), Bodies.read(call.ctx())), specType),
                    Expected.sameAs(present));
        });
        changing.delete(path, call -> delete(call, call.path(parameter)));
    }

    private JsonNode save(ApiCall call, S spec, Expected expected) {
        Saved<T> saved = put(call, call.path(parameter), spec, expected);
        call.ctx().status(saved.created() ? HttpStatus.CREATED : HttpStatus.OK);
        return call.read(tx -> tagged(call, tx, saved.value()).setAll(Json.tree(secrets(tx, saved))));
    }

    private ObjectNode tagged(ApiCall call, Tx tx, T item) {
        call.ctx().header("ETag", Expected.tagOf(spec(tx, item)));
        return json(call, tx, item);
    }

    private ObjectNode json(ApiCall call, Tx tx, T item) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("code", code(item))
                .<ObjectNode>setAll(Json.tree(spec(tx, item)))
                .setAll(Json.tree(readOnly(tx, item)));
        if (!call.actor().can(permission)) {
            conceal(json);
        }
        return json;
    }
}
