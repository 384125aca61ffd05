package interco.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import interco.access.Companies;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Saved;
import interco.base.Slice;
import interco.db.Tx;
import interco.http.Parameters;
import interco.intake.apply.HeldDecisions;
import interco.intake.inbox.Posts;
import interco.source.Mend;
import interco.source.Reception;
import interco.source.Sources;
import interco.source.WebhookSource;
import interco.source.format.SourceSpec;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sources, their deliveries and their held records. */
public final class SourceApi extends SetupRoutes<WebhookSource, SourceSpec> {
    private record Standing(String url, long received, long waiting, long held) {}

    private record NewSecret(@Nullable String secret) {}

    private record Mending(@Nullable String mend) {}

    private record DeliveryLine(
            long number,
            Instant receivedAt,
            @Nullable Instant processedAt,
            int records,
            long held,
            @Nullable String remark) {}

    private record DeliveryJson(long number, Instant receivedAt, Map<String, String> headers, String body) {}

    private final Sources sources;
    private final HeldDecisions decisions;
    private final Supplier<String> publicUrl;

    public SourceApi(Sources sources, HeldDecisions decisions, Supplier<String> publicUrl) {
        super("/sources", "code", SourceSpec.class, Permission.CONNECT_SYSTEMS);
        this.sources = sources;
        this.decisions = decisions;
        this.publicUrl = publicUrl;
    }

    @Override
    public void register(Api api) {
        Api.Routes operating = api.needing(Permission.OPERATE);
        Api.Routes connecting = api.needing(Permission.CONNECT_SYSTEMS);
        super.register(api);
        String one = "/sources/{code}";
        connecting.post(
                one + "/secret",
                call -> new NewSecret(sources.rotate(
                        call.actor(),
                        call.path("code"),
                        call.hasBody() ? call.body(NewSecret.class).secret : null,
                        Parameters.flag(call.ctx(), "endOverlap"))));
        api.get(
                one + "/held",
                call -> call.read(tx -> {
                    WebhookSource source = source(call, tx);
                    return HeldJson.list(call, tx, source.id(), offer -> Mend.of(source, offer));
                }));
        connecting.act(
                one + "/held/{id}/mend",
                HttpStatus.ACCEPTED,
                call -> sources.mend(
                        call.actor(),
                        call.path("code"),
                        call.path("id"),
                        requireNonNullElse(call.body(Mending.class).mend, "")));
        api.needing(Permission.DECIDE_HELD)
                .delete(
                        one + "/held/{id}",
                        call -> decisions.dismiss(
                                call.actor(), call.read(tx -> source(call, tx)).id(), call.path("id")));
        operating.post(one + "/replay", call -> call.reply(HttpStatus.ACCEPTED, Map.of("deliveries", replay(call))));
        api.get(
                one + "/deliveries",
                call -> call.read(tx -> Posts.list(tx, source(call, tx).id(), call.page()))
                        .map(post -> new DeliveryLine(
                                post.position(),
                                post.receivedAt(),
                                post.processedAt(),
                                post.changes(),
                                post.held(),
                                post.remark())));
        api.get(one + "/deliveries/{number}", call -> {
            Posts.Post post = call.read(tx -> Posts.get(tx, source(call, tx).id(), call.path("number")));
            return new DeliveryJson(
                    post.position(), post.receivedAt(), post.headers().values(), new String(post.body(), UTF_8));
        });
        operating.act(
                one + "/deliveries/{number}/replay",
                HttpStatus.ACCEPTED,
                call -> sources.replay(call.actor(), call.path("code"), call.path("number")));
        api.get(
                one + "/refusals",
                call -> new Slice<>(call.read(tx -> Reception.refusals(tx, source(call, tx))), null));
    }

    private int replay(ApiCall call) {
        Instant since = Parameters.since(call.ctx());
        return Parameters.flag(call.ctx(), "all")
                ? sources.replayAll(call.actor(), call.path("code"), since, Long.MAX_VALUE)
                : sources.replayHeld(call.actor(), call.path("code"), since);
    }

    private WebhookSource source(ApiCall call, Tx tx) {
        return get(tx, call.path("code"));
    }

    @Override
    List<WebhookSource> all(Tx tx) {
        return WebhookSource.all(tx);
    }

    @Override
    WebhookSource get(Tx tx, String code) {
        return WebhookSource.get(tx, code);
    }

    @Override
    String code(WebhookSource source) {
        return source.code();
    }

    @Override
    SourceSpec spec(Tx tx, WebhookSource source) {
        return source.spec();
    }

    @Override
    Object readOnly(Tx tx, WebhookSource source) {
        WebhookSource.Status status = source.status(tx);
        return new Standing(
                publicUrl.get() + source.path(Companies.current(tx)),
                source.received(),
                status.waiting(),
                status.held());
    }

    @Override
    Map<String, String> secrets(Tx tx, Saved<WebhookSource> saved) {
        return saved.created() ? Map.of("secret", sources.secret(tx, saved.value())) : Map.of();
    }

    @Override
    Saved<WebhookSource> put(ApiCall call, String code, SourceSpec spec, Expected expected) {
        return sources.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        sources.delete(call.actor(), code, call.expected(), Parameters.flag(call.ctx(), "discard"));
    }
}
