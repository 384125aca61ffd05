package interco.web.webhooks;

import com.fasterxml.jackson.databind.JsonNode;
import interco.access.Permission;
import interco.base.Json;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.db.Tx;
import interco.delivery.Push;
import interco.delivery.PushState;
import interco.delivery.PushTarget;
import interco.delivery.PushTargets;
import interco.web.Site;
import interco.web.Visit;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The log and the recoveries of anything that is sent pushes. */
public final class PushPages {
    private static final int SHOWN_CHARACTERS = 100_000;

    /** A target's log. {@code home} is its owner's address within the company, and the secret is given just after it was made. */
    public record Log(
            String home,
            PushTarget target,
            PushState state,
            long setAside,
            boolean anyGivenUp,
            Slice<Push.Line> lines,
            @Nullable String secret) {
        public static Log of(Visit visit, Tx tx, String home, long id, PushState state, @Nullable String secret) {
            return new Log(
                    home,
                    PushTarget.get(tx, id),
                    state,
                    Push.countSetAside(tx, id),
                    Push.anyGivenUp(tx, id),
                    Push.list(tx, id, visit.slice()),
                    secret);
        }
    }

    public record Detail(String section, String home, String owner, Push push, List<Push.Attempt> attempts) {
        public String body() {
            return push.body().length() > SHOWN_CHARACTERS
                    ? push.body().substring(0, SHOWN_CHARACTERS) + "…"
                    : Json.read(push.body(), JsonNode.class).toPrettyString();
        }
    }

    private final PushTargets targets;
    private final String section;
    private final BiFunction<Tx, String, PushTargets.Named> find;
    private final Consumer<Visit> showOwner;

    /** {@code showOwner} shows the page that has the log, after a refusal. */
    public PushPages(
            PushTargets targets,
            String section,
            BiFunction<Tx, String, PushTargets.Named> find,
            Consumer<Visit> showOwner) {
        this.targets = targets;
        this.section = section;
        this.find = find;
        this.showOwner = showOwner;
    }

    public void register(Site site) {
        String one = "/" + section + "/{code}";
        site.get(
                one + "/deliveries/{number}",
                visit -> visit.show("pushes/delivery.jte", visit.read(tx -> {
                    PushTargets.Named named = find.apply(tx, visit.path("code"));
                    Push push = Push.get(tx, named.id(), visit.path("number"));
                    return new Detail(section, home(visit), named.name(), push, push.attempts(tx, named.id()));
                })));
        site.needing(Permission.CONNECT_SYSTEMS)
                .post(
                        one + "/secret",
                        visit -> NewSecrets.secret(targets.rotate(
                                        visit.actor(),
                                        named(visit),
                                        visit.form().has("endOverlap")))
                                .showAt(visit, home(visit) + "/view"));
        act(site, "/test", visit -> {
            Push.Attempt attempt = targets.test(visit.actor(), named(visit));
            if (!attempt.succeeded()) {
                throw Refusal.conflict("The test event failed. " + attempt.outcome());
            }
            return "The test event arrived. " + attempt.outcome();
        });
        act(site, "/resume", visit -> {
            targets.resume(visit.actor(), named(visit));
            return "All that waits is being sent.";
        });
        act(
                site,
                "/recover",
                visit -> "Sending %s again."
                        .formatted(Text.number(targets.recover(visit.actor(), named(visit), since(visit, "since")))));
        act(site, "/deliveries/{number}/resend", visit -> {
            targets.resend(visit.actor(), named(visit), visit.path("number"));
            return "The delivery is being sent again.";
        });
        act(site, "/deliveries/{number}/give-up", visit -> {
            targets.giveUp(visit.actor(), named(visit), visit.path("number"));
            return "The delivery is given up. It can still be sent again from its own page.";
        });
        act(site, "/deliveries/{number}/skip", visit -> {
            targets.skip(visit.actor(), named(visit), visit.path("number"));
            return "The delivery is set aside, and those after it are being sent.";
        });
    }

    private String home(Visit visit) {
        return "/" + section + "/" + visit.path("code");
    }

    private PushTargets.Named named(Visit visit) {
        return visit.read(tx -> find.apply(tx, visit.path("code")));
    }

    private void act(Site site, String path, Function<Visit, String> action) {
        site.needing(Permission.OPERATE)
                .post(
                        "/" + section + "/{code}" + path,
                        visit -> visit.attempt(
                                () -> visit.done(home(visit) + "/view", action.apply(visit)),
                                () -> showOwner.accept(visit)));
    }

    /** The form's time, or with none the beginning. */
    static Instant since(Visit visit, String input) {
        return visit.form().given(input) == null ? Instant.EPOCH : visit.local().instant(visit.form(), input);
    }

    public static String tone(PushState state) {
        return switch (state) {
            case PAUSED -> "idle";
            case DISABLED -> "bad";
            case FAILING, INCOMPLETE -> "warn";
            case BEHIND -> "busy";
            case UP_TO_DATE -> "good";
        };
    }
}
