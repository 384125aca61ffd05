package interco.api.documents;

import interco.access.Permission;
import interco.announce.Announcement;
import interco.announce.Announcements;
import interco.api.Api;
import interco.api.HeldJson;
import interco.base.Slice;
import interco.feed.TableFeed;
import interco.intake.apply.HeldDecisions;
import interco.intake.held.Held;
import io.javalin.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** How feeds and announcements stand. They are set up with their connection points. */
public final class FeedApi {
    private record FeedLine(
            String id, String point, @Nullable String document, String table, long held) {}

    private record AnnouncementLine(
            String id, String point, @Nullable String document, String table, boolean sendingAll) {}

    private final HeldDecisions decisions;
    private final Announcements announcements;

    public FeedApi(HeldDecisions decisions, Announcements announcements) {
        this.decisions = decisions;
        this.announcements = announcements;
    }

    public void register(Api api) {
        api.get(
                "/feeds",
                call -> call.read(tx -> new Slice<>(
                        TableFeed.all(tx).stream()
                                .map(feed -> new FeedLine(
                                        Long.toString(feed.id()),
                                        feed.point().code(),
                                        feed.spec().document(),
                                        feed.table().code(),
                                        Held.count(tx, feed.id())))
                                .toList(),
                        null)));
        api.get(
                "/feeds/{id}/held",
                call -> call.read(tx -> HeldJson.list(
                        call, tx, TableFeed.get(tx, call.path("id")).id())));
        api.needing(Permission.DECIDE_HELD)
                .delete(
                        "/feeds/{id}/held/{held}",
                        call -> decisions.dismiss(
                                call.actor(),
                                call.read(tx -> TableFeed.get(tx, call.path("id")))
                                        .id(),
                                call.path("held")));
        api.get(
                "/announcements",
                call -> call.read(tx -> new Slice<>(
                        Announcement.all(tx).stream()
                                .map(one -> new AnnouncementLine(
                                        Long.toString(one.id()),
                                        one.point().code(),
                                        one.spec().document(),
                                        one.table().code(),
                                        one.isSendingAll()))
                                .toList(),
                        null)));
        api.needing(Permission.OPERATE)
                .act(
                        "/announcements/{id}/send-all",
                        HttpStatus.ACCEPTED,
                        call -> announcements.sendAll(call.actor(), call.path("id")));
    }
}
