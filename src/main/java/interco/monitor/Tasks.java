package interco.monitor;

import interco.agreement.check.Cell;
import interco.agreement.check.Matrix;
import interco.agreement.check.Reminder;
import interco.base.Text;
import interco.data.proposal.Proposal;
import interco.db.Tx;
import interco.delivery.Push;
import interco.delivery.PushTarget;
import interco.delivery.PushTargets;
import interco.document.DocumentDelivery;
import interco.document.Documents;
import interco.document.Point;
import interco.endpoint.Endpoint;
import interco.feed.TableFeed;
import interco.intake.held.Held;
import interco.monitor.Dashboard.Published;
import interco.monitor.Dashboard.Task;
import interco.party.Party;
import interco.publish.TopicErasure;
import interco.source.WebhookSource;
import interco.subscribe.Subscription;
import interco.subscribe.SubscriptionErasure;
import interco.sync.state.Baselines;
import interco.sync.state.Sync;
import interco.sync.state.SyncStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what needs a person in a company, the worst first. */
final class Tasks {
    private static final Duration LIMIT_SHOWN_FOR = Duration.ofMinutes(10);

    private Tasks() {}

    static List<Task> all(
            Tx tx,
            List<Subscription.Status> subscriptions,
            List<Published> topics,
            List<SyncStatus> syncs,
            Documents.Trouble trouble) {
        List<Task> tasks = new ArrayList<>();
        for (Subscription.Status status : subscriptions) {
            String name = "%s from %s"
                    .formatted(
                            status.subscription().shape().name(), status.party().name());
            String path = "/subscriptions/" + status.subscription().code();
            if (status.problem() != null && status.state() != Subscription.State.PAUSED) {
                tasks.add(new Task(
                        name + " has stopped. " + status.problem(),
                        "Open the subscription",
                        path + "/view",
                        Cause.STOPPED));
            }
            if (status.held() > 0) {
                tasks.add(new Task(
                        "%s has %s.".formatted(name, Text.count(status.held(), "held record")),
                        "See why",
                        path + "/held",
                        Cause.HELD));
            }
            long kept = SubscriptionErasure.keptCopies(status.subscription());
            if (kept > 0) {
                tasks.add(new Task(
                        "The publisher of %s has erased %s of which this company still has a copy."
                                .formatted(name, Text.count(kept, "record")),
                        "See which",
                        path + "/view",
                        Cause.ERASED_HERE));
            }
            if (status.subscription().notes().size() > kept) {
                tasks.add(new Task(
                        "The publisher has changed the tables of %s.".formatted(name),
                        "See what changed",
                        path + "/view",
                        Cause.RESHAPED));
            }
        }
        topics.stream()
                .map(Published::topic)
                .filter(topic -> topic.stoppedAt() != null)
                .forEach(topic -> tasks.add(new Task(
                        "The brake has stopped %s before a mass change.".formatted(topic.name()),
                        "Confirm or revert it",
                        "/topics/" + topic.code() + "/view",
                        Cause.BRAKE)));
        topics.stream()
                .map(Published::topic)
                .filter(topic -> topic.problem() != null)
                .forEach(topic -> tasks.add(new Task(
                        "%s has stopped. %s".formatted(topic.name(), topic.problem()),
                        "Open the topic",
                        "/topics/" + topic.code() + "/view",
                        Cause.STOPPED)));
        topics.forEach(published -> published.register().stream()
                .filter(line -> line.kept() > 0)
                .forEach(line -> tasks.add(new Task(
                        "%s still has its own copy of %s that you erased from %s. Only its admin can erase that."
                                .formatted(
                                        line.name(),
                                        Text.count(line.kept(), "record"),
                                        published.topic().name()),
                        "Open the topic",
                        "/topics/" + published.topic().code() + "/view",
                        Cause.ERASED_ELSEWHERE))));
        for (Published published : topics) {
            List<String> unreached = TopicErasure.unreached(tx, published.topic());
            if (!unreached.isEmpty()) {
                tasks.add(new Task(
                        "An erasure in %s has not reached %s. One that still subscribes gets it when it goes on; ask any other's admin to erase its copy."
                                .formatted(published.topic().name(), Text.some(unreached)),
                        "Open the topic",
                        "/topics/" + published.topic().code() + "/view",
                        Cause.ERASED_ELSEWHERE));
            }
        }
        syncs.forEach(status -> tasks.addAll(syncTasks(tx, status)));
        tasks.addAll(webhookTasks(tx));
        tasks.addAll(proposalTasks(tx));
        tasks.addAll(agreementTasks(tx));
        tasks.addAll(documentTasks(tx, trouble));
        tx.database().activities().met(tx.company()).stream()
                .filter(met -> met.last().plus(LIMIT_SHOWN_FOR).isAfter(tx.now()))
                .forEach(met -> tasks.add(new Task(
                        "Some of this company's work was just refused or put off, for lack of %s. "
                                .formatted(met.limit().label()),
                        "See what is under way",
                        "/under-way",
                        Cause.LIMIT)));
        tasks.sort(Comparator.comparing(Task::cause));
        return tasks;
    }

    private static List<Task> syncTasks(Tx tx, SyncStatus status) {
        Sync sync = status.sync();
        String name = Text.capital(sync.title());
        String path = "/syncs/" + sync.code();
        List<Task> tasks = new ArrayList<>();
        if (sync.problem() != null && !sync.isPaused()) {
            tasks.add(new Task(
                    "%s has stopped. %s".formatted(name, sync.problem()),
                    "Open the sync",
                    path + "/view",
                    Cause.STOPPED));
        }
        if (status.held() > 0) {
            tasks.add(new Task(
                    "%s has %s.".formatted(name, Text.count(status.held(), "held record")),
                    "See why",
                    path + "/held",
                    Cause.HELD));
        }
        int erased = new Baselines(tx, sync.id()).erased().size();
        if (erased > 0) {
            tasks.add(new Task(
                    "%s still has its copy of %s that you erased. It must be deleted there."
                            .formatted(status.connector().name(), Text.count(erased, "record")),
                    "See which",
                    path + "/view",
                    Cause.ERASED_ELSEWHERE));
        }
        return tasks;
    }

    private static List<Task> proposalTasks(Tx tx) {
        long pending = Proposal.count(tx, Proposal.State.PENDING);
        return Stream.concat(
                        Stream.of(new Task(
                                        "Approval is wanted for %s.".formatted(Text.count(pending, "proposal")),
                                        "Decide",
                                        "/proposals",
                                        Cause.APPROVAL))
                                .filter(task -> pending > 0),
                        Proposal.missed(tx).stream()
                                .map(missed -> new Task(
                                        missed.whyMissed(),
                                        "Open the proposal",
                                        "/proposals/" + missed.id(),
                                        Cause.MISSED)))
                .toList();
    }

    private static List<Task> agreementTasks(Tx tx) {
        List<Task> tasks = new ArrayList<>();
        List<String> lasting = Matrix.of(tx).cells().stream()
                .filter(Cell::lasting)
                .map(Cell::title)
                .toList();
        if (!lasting.isEmpty()) {
            tasks.add(new Task(
                    "A difference has lasted in %s.".formatted(Text.some(lasting)),
                    "Open the matrix",
                    "/agreement",
                    Cause.DISAGREEMENT));
        }
        Reminder.open(tx)
                .forEach(reminder ->
                        tasks.add(new Task(reminder.words(), "See what to do", "/reminders", Cause.DISAGREEMENT)));
        return tasks;
    }

    private static List<Task> webhookTasks(Tx tx) {
        List<Task> tasks = new ArrayList<>();
        for (WebhookSource source : WebhookSource.all(tx)) {
            long held = Held.count(tx, source.id());
            if (held > 0) {
                tasks.add(new Task(
                        "The source %s has %s.".formatted(source.name(), Text.count(held, "held record")),
                        "See why",
                        "/sources/" + source.code() + "/held",
                        Cause.HELD));
            }
        }
        for (Endpoint endpoint : Endpoint.all(tx)) {
            pushTask(tx, endpoint.named(), "/endpoints/" + endpoint.code() + "/view")
                    .ifPresent(tasks::add);
        }
        return tasks;
    }

    private static List<Task> documentTasks(Tx tx, Documents.Trouble trouble) {
        List<Task> tasks = new ArrayList<>();
        if (trouble.failed() > 0) {
            tasks.add(new Task(
                    "%s failed.".formatted(Text.count(trouble.failed(), "document")),
                    "See why",
                    "/documents?state=failed",
                    Cause.DOCUMENTS));
        }
        if (trouble.held() > 0) {
            tasks.add(new Task(
                    "%s can't be translated.".formatted(Text.count(trouble.held(), "document")),
                    "See why",
                    "/documents?state=held",
                    Cause.DOCUMENTS));
        }
        for (TableFeed feed : TableFeed.all(tx)) {
            long held = Held.count(tx, feed.id());
            if (held > 0) {
                tasks.add(new Task(
                        "%s has %s.".formatted(Text.capital(feed.title()), Text.count(held, "held record")),
                        "See why",
                        "/feeds/" + feed.id() + "/held",
                        Cause.HELD));
            }
        }
        if (trouble.overdue() > 0) {
            tasks.add(new Task(
                    "The reply to %s is overdue.".formatted(Text.count(trouble.overdue(), "document")),
                    "See which",
                    "/documents?overdue=true",
                    Cause.DOCUMENTS));
        }
        for (Point point : Point.all(tx)) {
            String path = "/connection-points/" + point.code() + "/view";
            if (point.targetId() != null) {
                pushTask(tx, point.target(), path).ifPresent(tasks::add);
            }
            Optional.ofNullable(point.partyId())
                    .flatMap(id -> Party.byId(tx, id))
                    .filter(party -> !party.isReachable() && DocumentDelivery.countPending(tx, point) > 0)
                    .ifPresent(party -> tasks.add(new Task(
                            "Documents wait for %s, which can't be reached.".formatted(party.name()),
                            "Open the connection point",
                            path,
                            Cause.STOPPED)));
        }
        return tasks;
    }

    private static Optional<Task> pushTask(Tx tx, PushTargets.Named named, String path) {
        return Optional.of(PushTarget.get(tx, named.id()))
                .filter(target -> target.problem() != null && !target.paused())
                .map(target -> new Task(
                        "%s is %s. %s"
                                .formatted(named.name(), target.disabled() ? "disabled" : "failing", target.problem()),
                        "See its deliveries",
                        path,
                        target.disabled() ? Cause.STOPPED : Cause.FAILING))
                .or(() -> Optional.of(Push.countSetAside(tx, named.id()))
                        .filter(count -> count > 0)
                        .map(count -> new Task(
                                "%s has not had %s that %s set aside."
                                        .formatted(
                                                named.name(), Text.count(count, "call"), count == 1 ? "was" : "were"),
                                "See its deliveries",
                                path,
                                Cause.FAILING)));
    }
}
