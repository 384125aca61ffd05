package interco.api;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Saved;
import interco.base.Slice;
import interco.db.Tx;
import interco.http.Parameters;
import interco.intake.apply.HeldDecisions;
import interco.sync.SyncDecisions;
import interco.sync.SyncPreviews;
import interco.sync.Syncs;
import interco.sync.state.Comparison;
import interco.sync.state.Sync;
import interco.sync.state.SyncRun;
import interco.sync.state.SyncSpec;
import interco.sync.state.SyncStatus;
import io.javalin.http.HttpStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Syncs, their runs and their held records. */
public final class SyncApi extends SetupRoutes<Sync, SyncSpec> {
    private record Standing(
            SyncStatus.State state,
            @Nullable String problem,
            long held,
            long removals,
            @Nullable String progress,
            @Nullable Instant ranAt,
            @Nullable Comparison comparison) {}

    private final Syncs syncs;
    private final SyncPreviews previews;
    private final SyncDecisions decisions;

    public SyncApi(Syncs syncs, SyncPreviews previews, SyncDecisions decisions) {
        super("/syncs", "code", SyncSpec.class, Permission.CONNECT_SYSTEMS);
        this.syncs = syncs;
        this.previews = previews;
        this.decisions = decisions;
    }

    @Override
    public void register(Api api) {
        super.register(api);
        Api.Routes operating = api.needing(Permission.OPERATE);
        Api.Routes deciding = api.needing(Permission.DECIDE_HELD);
        String one = "/syncs/{code}";
        api.needing(Permission.CONNECT_SYSTEMS)
                .post(
                        one + "/preview",
                        call -> previews.preview(
                                call.actor(), call.path("code"), call.body(SyncSpec.class), List.of()));
        operating.act(
                one + "/run",
                HttpStatus.ACCEPTED,
                call -> syncs.run(call.actor(), call.path("code"), Parameters.flag(call.ctx(), "full")));
        operating.act(
                one + "/confirm",
                HttpStatus.ACCEPTED,
                call -> syncs.confirm(
                        call.actor(),
                        call.path("code"),
                        Parameters.choice(call.ctx(), "file", Syncs.FileAnswer.class)
                                .orElse(Syncs.FileAnswer.ACCEPT),
                        Expected.ANY));
        operating.post(one + "/compare", call -> previews.compare(call.actor(), call.path("code")));
        api.get(one + "/runs", call -> call.read(tx -> new Slice<>(SyncRun.last(tx, id(call, tx)), null)));
        api.get(one + "/held", call -> call.read(tx -> HeldJson.list(call, tx, id(call, tx))));
        deciding.post(
                one + "/held/decisions",
                call -> decisions.decide(
                        call.actor(), call.read(tx -> id(call, tx)), call.body(HeldDecisions.Request.class)));
        deciding.act(
                one + "/held/retry",
                HttpStatus.ACCEPTED,
                call -> decisions.retry(call.actor(), call.read(tx -> id(call, tx))));
    }

    private long id(ApiCall call, Tx tx) {
        return get(tx, call.path("code")).id();
    }

    @Override
    List<Sync> all(Tx tx) {
        return Sync.all(tx);
    }

    @Override
    Sync get(Tx tx, String code) {
        return Sync.get(tx, code);
    }

    @Override
    String code(Sync sync) {
        return sync.code();
    }

    @Override
    SyncSpec spec(Tx tx, Sync sync) {
        return sync.spec();
    }

    @Override
    Object readOnly(Tx tx, Sync sync) {
        SyncStatus status = SyncStatus.of(tx, sync);
        return new Standing(
                status.state(),
                sync.problem(),
                status.held(),
                status.removals(),
                sync.progress(),
                sync.polledAt(),
                sync.compared());
    }

    @Override
    Saved<Sync> put(ApiCall call, String code, SyncSpec spec, Expected expected) {
        return syncs.put(call.actor(), code, spec, expected);
    }

    @Override
    void delete(ApiCall call, String code) {
        syncs.delete(call.actor(), code, call.expected());
    }
}
