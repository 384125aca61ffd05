package interco.web.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.access.Permission;
import interco.base.Expected;
import interco.base.Ids;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Tx;
import interco.intake.inbox.Posts;
import interco.source.CurlExample;
import interco.source.Mend;
import interco.source.Reception;
import interco.source.Sources;
import interco.source.WebhookSource;
import interco.web.Site;
import interco.web.Visit;
import interco.web.held.HeldPages;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The sources, and for each its address, its held records and its deliveries. */
public final class SourcePages {
    private static final int SHOWN_BYTES = 100_000;

    /** The secret is given just after it was made. */
    public record Detail(
            WebhookSource.Status status,
            String url,
            @Nullable String secret,
            String curl,

            Slice<Posts.Summary> deliveries,
            List<Reception.Refused> refusals) {}

    public record Received(WebhookSource source, Posts.Post post) {
        public String body() {
            return new String(post.body(), 0, Math.min(post.body().length, SHOWN_BYTES), UTF_8)
                    + (post.body().length > SHOWN_BYTES ? "…" : "");
        }
    }

    private final Sources sources;

    public SourcePages(Sources sources) {
        this.sources = sources;
    }

    public void register(Site site) {
        Site.Pages connecting = site.needing(Permission.CONNECT_SYSTEMS);
        String one = "/sources/{code}";
        site.get(
                "/sources",
                visit -> visit.show(
                        "sources/list.jte",
                        visit.read(tx -> WebhookSource.all(tx).stream()
                                .map(source -> source.status(tx))
                                .toList())));
        site.get(
                one + "/view",
                visit -> show(visit, source(visit), NewSecrets.take(visit).secret()));
        site.get(one + "/deliveries/{number}", visit -> {
            WebhookSource source = source(visit);
            visit.show(
                    "sources/delivery.jte",
                    new Received(source, visit.read(tx -> Posts.get(tx, source.id(), visit.path("number")))));
        });
        act(site, "/deliveries/{number}/replay", visit -> {
            sources.replay(visit.actor(), visit.path("code"), visit.path("number"));
            return "The delivery is read again.";
        });
        act(
                site,
                "/replay",
                visit -> "Reading %s again."
                        .formatted(Text.number(sources.replayHeld(
                                visit.actor(), visit.path("code"), PushPages.since(visit, "since")))));
        act(
                site,
                "/replay-all",
                visit -> "Applying %s again."
                        .formatted(Text.number(sources.replayAll(
                                visit.actor(),
                                visit.path("code"),
                                PushPages.since(visit, "allSince"),
                                Ids.number(visit.form().get("upTo"))))));

        connecting.post(
                one + "/held/{id}/mend",
                visit -> visit.attempt(
                        () -> {
                            sources.mend(
                                    visit.actor(),
                                    visit.path("code"),
                                    visit.path("id"),
                                    visit.form().get("mend"));
                            visit.done(
                                    path(visit.path("code")),
                                    "The source is changed, and what was held is read again. You can take that back under Edit.");
                        },
                        () -> show(visit, source(visit), null)));

        connecting.post(
                one + "/secret",
                visit -> visit.attempt(
                        () -> NewSecrets.secret(sources.rotate(
                                        visit.actor(),
                                        visit.path("code"),
                                        visit.form().given("newSecret"),
                                        visit.form().has("endOverlap")))
                                .showAt(visit, path(visit.path("code"))),
                        () -> {
                            visit.form().relocate(name -> "newSecret");
                            show(visit, source(visit), null);
                        }));
        connecting.post(one + "/delete", visit -> {
            sources.delete(visit.actor(), visit.path("code"), Expected.ANY, true);
            visit.done("/sources", "The source is removed. Its records stay.");
        });
    }

    private static void act(Site site, String path, Function<Visit, String> action) {
        site.needing(Permission.OPERATE)
                .post(
                        "/sources/{code}" + path,
                        visit -> visit.attempt(
                                () -> visit.done(path(visit.path("code")), action.apply(visit)),
                                () -> show(visit, source(visit), null)));
    }

    public static HeldPages.Holder<WebhookSource> holder(Tx tx, String code) {
        WebhookSource source = WebhookSource.get(tx, code);
        return new HeldPages.Holder<>(source.id(), source, offer -> Mend.of(source, offer));
    }

    public static String path(String code) {
        return "/sources/" + code + "/view";
    }

    static WebhookSource source(Visit visit) {
        return visit.read(tx -> WebhookSource.get(tx, visit.path("code")));
    }

    private static void show(Visit visit, WebhookSource source, @Nullable String secret) {
        String url = visit.link(source.path(visit.actor().company()));
        visit.show(
                "sources/show.jte",
                visit.read(tx -> new Detail(
                        source.status(tx),
                        url,
                        secret,
                        CurlExample.of(tx, source, url, secret),
                        Posts.list(tx, source.id(), visit.slice()),
                        Reception.refusals(tx, source))));
    }
}
