package interco.http;

import interco.access.Permission;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;

/** A route and who may use it. Every route is made through this, so none can forget to say. */
public record Route(HandlerType method, String path, Needs needs, Handler handler) {
    public enum Needs {
        NOTHING,
        CALLER,
        OPERATOR,
        VIEWER,
        EDITOR,
        ADMIN;

        public static Needs of(Permission permission) {
            return valueOf(permission.role().name());
        }
    }
}
