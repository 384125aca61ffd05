package interco.monitor;

import static java.util.Objects.requireNonNullElse;

import interco.agreement.check.Cell;
import interco.agreement.check.Matrix;
import interco.base.Text;
import interco.data.proposal.Proposal;
import interco.db.Tx;
import interco.delivery.PushTarget;
import interco.delivery.PushTargets;
import interco.document.Documents;
import interco.document.Point;
import interco.endpoint.Endpoint;
import interco.feed.TableFeed;
import interco.intake.held.Held;
import interco.intake.inbox.Inbox;
import interco.party.Party;
import interco.source.WebhookSource;
import interco.subscribe.Subscription;
import interco.sync.state.Sync;
import interco.sync.state.SyncStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Something that may be worth a mail. Its kind and its page tell it from every other.
 *
 * @param progress changes while its subject gets on
 * @param patience how long it must last without progress before anyone is told
 */
public record Trouble(Kind kind, String path, String text, long progress, Duration patience) {
    private static final Duration UNREACHABLE = Duration.ofMinutes(5);
    private static final Duration BEHIND = Duration.ofMinutes(15);

    public enum Kind {
        HELD("Held records"),
        UNREACHABLE("A party or a sync's system that can't be reached for 5 minutes, as when a secret has expired"),
        BEHIND("A subscription or a sync that is behind for 15 minutes, or has stopped"),
        DISABLED("A disabled endpoint"),
        UNROUTED("Unrouted or held documents"),
        OVERDUE("Overdue replies to documents"),
        MISSED("A dated change that can no longer be applied"),
        DIFFERS("A subscriber that has not agreed for an hour");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    private static Trouble atOnce(Kind kind, String path, String text) {
        return new Trouble(kind, path, text, 0, Duration.ZERO);
    }

    static List<Trouble> all(Tx tx) {
        List<Trouble> troubles = new ArrayList<>();
        Subscription.all(tx).forEach(subscription -> troubles.addAll(of(tx, subscription.status(tx))));
        SyncStatus.all(tx).forEach(status -> troubles.addAll(of(status)));
        Party.all(tx).stream()
                .filter(party -> party.linked() && party.failing())
                .forEach(party -> troubles.add(new Trouble(
                        Kind.UNREACHABLE,
                        "/parties/" + party.code() + "/view",
                        "%s can't be reached. %s".formatted(party.name(), Objects.toString(party.problem(), "")),
                        0,
                        UNREACHABLE)));
        WebhookSource.all(tx).stream()
                .filter(source -> Held.count(tx, source.id()) > 0)
                .forEach(source -> troubles.add(atOnce(
                        Kind.HELD,
                        "/sources/" + source.code() + "/view",
                        "The source %s has held records.".formatted(source.name()))));
        BiConsumer<PushTargets.Named, String> disabled = (named, path) -> {
            if (PushTarget.get(tx, named.id()).disabled()) {
                troubles.add(
                        atOnce(Kind.DISABLED, path + "/view", "Calls to %s are disabled.".formatted(named.name())));
            }
        };
        Endpoint.all(tx).forEach(endpoint -> disabled.accept(endpoint.named(), "/endpoints/" + endpoint.code()));
        Point.all(tx).stream()
                .filter(point -> point.targetId() != null)
                .forEach(point -> disabled.accept(point.target(), "/connection-points/" + point.code()));
        Proposal.missed(tx)
                .forEach(missed -> troubles.add(atOnce(Kind.MISSED, "/proposals/" + missed.id(), missed.whyMissed())));
        Matrix.of(tx).cells().stream()
                .filter(Cell::lasting)
                .forEach(cell -> troubles.add(
                        atOnce(Kind.DIFFERS, "/agreement/" + cell.path(), cell.title() + " does not agree.")));
        Documents.Trouble documents = Documents.trouble(tx);
        if (!documents.unrouted().isEmpty()) {
            troubles.add(atOnce(Kind.UNROUTED, "/documents?state=unrouted", "Documents could not be routed."));
        }
        if (documents.held() > 0) {
            troubles.add(atOnce(
                    Kind.UNROUTED, "/documents?state=held", "Documents are held, since they can't be translated."));
        }
        TableFeed.all(tx).stream()
                .filter(feed -> Held.count(tx, feed.id()) > 0)
                .forEach(feed -> troubles.add(atOnce(
                        Kind.HELD,
                        "/feeds/" + feed.id() + "/held",
                        Text.capital(feed.title()) + " has held records.")));
        if (documents.overdue() > 0) {
            troubles.add(atOnce(Kind.OVERDUE, "/documents?overdue=true", "Replies to documents are overdue."));
        }
        return troubles;
    }

    private static List<Trouble> of(SyncStatus status) {
        Sync sync = status.sync();
        String name = Text.capital(sync.title());
        String path = "/syncs/" + sync.code();
        List<Trouble> troubles = new ArrayList<>();
        if (status.held() > 0) {
            troubles.add(atOnce(Kind.HELD, path + "/held", name + " has held records."));
        }
        if (status.state() == SyncStatus.State.UNREACHABLE) {
            troubles.add(new Trouble(
                    Kind.UNREACHABLE, path + "/view", name + " has stopped. " + sync.problem(), 0, UNREACHABLE));
        } else if (sync.problem() != null && !sync.isPaused()) {
            troubles.add(atOnce(Kind.BEHIND, path + "/view", name + " has stopped. " + sync.problem()));
        } else if (status.state() == SyncStatus.State.BEHIND) {
            troubles.add(new Trouble(
                    Kind.BEHIND,
                    path + "/view",
                    name + " is behind.",
                    Objects.hash(sync.logPosition(), sync.polledAt(), sync.progress()),
                    BEHIND));
        }
        return troubles;
    }

    private static List<Trouble> of(Tx tx, Subscription.Status status) {
        Subscription subscription = status.subscription();
        String name = "%s from %s"
                .formatted(subscription.shape().name(), status.party().name());
        String path = "/subscriptions/" + subscription.code();
        List<Trouble> troubles = new ArrayList<>();
        if (status.held() > 0) {
            troubles.add(atOnce(Kind.HELD, path + "/held", name + " has held records."));
        }
        // An unreachable party is a trouble of its own, and a manual subscription waits by choice.
        boolean stopped = status.problem() != null && !status.party().failing();
        boolean waiting = subscription.backlog() > 0
                || (subscription.isBehind()
                        && !status.party().failing()
                        && (subscription.pull().notified()
                                || subscription.pull().every() != null));
        if (!subscription.isPaused() && (stopped || waiting)) {
            boolean slow = Inbox.oldestWaiting(tx, subscription.id())
                    .filter(at -> at.plus(BEHIND).isBefore(tx.now()))
                    .isPresent();
            troubles.add(new Trouble(
                    Kind.BEHIND,
                    path + "/view",
                    stopped ? name + " has stopped. " + status.problem() : name + " is behind.",
                    subscription.processed(),
                    slow
                            ? Duration.ZERO
                            : stopped
                                    ? BEHIND
                                    : BEHIND.plus(requireNonNullElse(
                                            subscription.pull().every(), Duration.ZERO))));
        }
        return troubles;
    }
}
