package interco.web.syncs;

import static java.util.Objects.requireNonNullElse;

import interco.access.Permission;
import interco.base.Expected;
import interco.connector.ConnectorSetup;
import interco.data.table.Table;
import interco.db.Tx;
import interco.sync.SyncPreviews;
import interco.sync.Syncs;
import interco.sync.state.Baseline;
import interco.sync.state.Baselines;
import interco.sync.state.PickedFile;
import interco.sync.state.Sync;
import interco.sync.state.SyncRun;
import interco.sync.state.SyncSpec;
import interco.sync.state.SyncStatus;
import interco.web.Site;
import interco.web.Visit;
import interco.web.held.HeldPages;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The syncs: their list, and for each its state, its runs and what can be done about it. */
public final class SyncPages {
    private static final int EXAMPLES = 20;

    public record Overview(List<SyncStatus> syncs, List<ConnectorSetup> connectors) {}

    /** What has stopped a sync: a file, or removals of which these are some. */
    public record Stop(String tag, @Nullable PickedFile file, List<String> examples) {}

    public record Detail(
            SyncStatus status, long linked, @Nullable Stop stop, List<String> erased, List<SyncRun> runs) {}

    private final Syncs syncs;
    private final SyncPreviews previews;

    public SyncPages(Syncs syncs, SyncPreviews previews) {
        this.syncs = syncs;
        this.previews = previews;
    }

    public void register(Site site) {
        site.get(
                "/syncs",
                visit -> visit.show(
                        "syncs/list.jte", visit.read(tx -> new Overview(SyncStatus.all(tx), ConnectorSetup.all(tx)))));
        site.get("/syncs/{code}/view", SyncPages::show);
        act(
                site,
                Permission.OPERATE,
                "/run",
                "A run has been asked for.",
                visit -> syncs.run(visit.actor(), visit.path("code"), false));
        act(
                site,
                Permission.OPERATE,
                "/run-full",
                "A full run has been asked for.",
                visit -> syncs.run(visit.actor(), visit.path("code"), true));
        act(
                site,
                Permission.OPERATE,
                "/compare",
                "Both sides were compared.",
                visit -> previews.compare(visit.actor(), visit.path("code")));
        act(
                site,
                Permission.OPERATE,
                "/confirm",
                "The sync goes on.",
                visit -> syncs.confirm(
                        visit.actor(),
                        visit.path("code"),
                        requireNonNullElse(
                                visit.form().choice("file", Syncs.FileAnswer.class), Syncs.FileAnswer.ACCEPT),
                        visit.form().expected()));
        act(site, Permission.CONNECT_SYSTEMS, "/pause", "The sync is paused.", visit -> pause(visit, true));
        act(site, Permission.CONNECT_SYSTEMS, "/resume", "The sync is resumed.", visit -> pause(visit, false));
        site.needing(Permission.CONNECT_SYSTEMS).post("/syncs/{code}/delete", visit -> {
            syncs.delete(visit.actor(), visit.path("code"), Expected.ANY);
            visit.done("/syncs", "The sync is removed. The records stay on both sides.");
        });
    }

    private static void act(Site site, Permission permission, String path, String notice, Consumer<Visit> action) {
        site.needing(permission)
                .post(
                        "/syncs/{code}" + path,
                        visit -> visit.attempt(
                                () -> {
                                    action.accept(visit);
                                    visit.done(path(visit.path("code")), notice);
                                },
                                () -> show(visit)));
    }

    private void pause(Visit visit, boolean paused) {
        SyncSpec spec = visit.read(tx -> Sync.get(tx, visit.path("code"))).spec();
        syncs.put(visit.actor(), visit.path("code"), spec.withPaused(paused), Expected.sameAs(spec));
    }

    public static String path(String code) {
        return "/syncs/" + code + "/view";
    }

    public static HeldPages.Holder<SyncStatus> holder(Tx tx, String code) {
        Sync sync = Sync.get(tx, code);
        return new HeldPages.Holder<>(sync.id(), SyncStatus.of(tx, sync), offer -> List.of());
    }

    private static void show(Visit visit) {
        visit.show("syncs/show.jte", visit.read(tx -> {
            Sync sync = Sync.get(tx, visit.path("code"));
            SyncStatus status = SyncStatus.of(tx, sync);
            Baselines baselines = new Baselines(tx, sync.id());
            Stop stop = status.state() != SyncStatus.State.STOPPED
                    ? null
                    : new Stop(
                            Syncs.tagOfStop(tx, sync),
                            PickedFile.stopped(tx, sync.id()).orElse(null),
                            baselines.some(Baseline.Removal.WAITING, EXAMPLES).stream()
                                    .map(baseline -> Table.showKey(
                                            baseline.erased()
                                                    ? baseline.theirId()
                                                    : status.table().keyOf(baseline.ours())))
                                    .sorted()
                                    .toList());
            return new Detail(
                    status,
                    baselines.linked(),
                    stop,
                    baselines.erased().stream().map(Table::showKey).toList(),
                    SyncRun.last(tx, sync.id()));
        }));
    }
}
