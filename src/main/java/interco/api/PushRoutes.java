package interco.api;

import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Permission;
import interco.base.Json;
import interco.db.Tx;
import interco.delivery.Push;
import interco.delivery.PushTargets;
import interco.http.Parameters;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The routes that everything with a push target has: its secret, its log and its recoveries. */
final class PushRoutes {
    private record PushJson(
            long number,
            String summary,
            Push.State state,
            Instant createdAt,
            JsonNode body,
            List<Push.Attempt> attempts) {}

    private PushRoutes() {}

    static void register(Api api, String one, PushTargets targets, BiFunction<Tx, String, PushTargets.Named> find) {
        Api.Routes operating = api.needing(Permission.OPERATE);
        Function<ApiCall, PushTargets.Named> named = call -> call.read(tx -> find.apply(tx, call.path("code")));
        String delivery = one + "/deliveries/{number}";
        api.needing(Permission.CONNECT_SYSTEMS)
                .post(
                        one + "/secret",
                        call -> Map.of(
                                "secret",
                                targets.rotate(
                                        call.actor(), named.apply(call), Parameters.flag(call.ctx(), "endOverlap"))));
        operating.post(one + "/test", call -> targets.test(call.actor(), named.apply(call)));
        operating.act(one + "/resume", HttpStatus.ACCEPTED, call -> targets.resume(call.actor(), named.apply(call)));
        operating.post(
                one + "/recover",
                call -> call.reply(
                        HttpStatus.ACCEPTED,
                        Map.of(
                                "deliveries",
                                targets.recover(call.actor(), named.apply(call), Parameters.since(call.ctx())))));
        api.get(
                one + "/deliveries",
                call -> call.read(
                        tx -> Push.list(tx, find.apply(tx, call.path("code")).id(), call.page())));
        api.get(
                delivery,
                call -> call.read(tx -> {
                    long target = find.apply(tx, call.path("code")).id();
                    Push push = Push.get(tx, target, call.path("number"));
                    return new PushJson(
                            push.number(),
                            push.summary(),
                            push.state(),
                            push.createdAt(),
                            Json.read(push.body(), JsonNode.class),
                            push.attempts(tx, target));
                }));
        operating.act(
                delivery + "/resend",
                HttpStatus.ACCEPTED,
                call -> targets.resend(call.actor(), named.apply(call), call.path("number")));
        operating.act(
                delivery + "/skip",
                HttpStatus.ACCEPTED,
                call -> targets.skip(call.actor(), named.apply(call), call.path("number")));
        operating.act(
                delivery + "/give-up",
                HttpStatus.NO_CONTENT,
                call -> targets.giveUp(call.actor(), named.apply(call), call.path("number")));
    }
}
