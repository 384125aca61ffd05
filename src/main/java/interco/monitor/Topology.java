package interco.monitor;

import static java.util.Objects.requireNonNull;

import interco.access.Company;
import interco.db.Database;
import interco.party.Party;
import interco.publish.Register;
import interco.publish.Topic;
import interco.subscribe.Subscription;
import interco.sync.state.Sync;
import interco.sync.state.SyncStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who publishes what to whom, and which outside systems are synced, as far as some companies' own set-up shows it. Nothing is read of any other company. */
public record Topology(List<Node> nodes, List<Link> links) {
    /** A company, with its code if the viewer belongs to it; or an outside system. */
    public record Node(String token, String name, @Nullable String code) {}

    /** A subscription or one way of a sync, and the viewer's page about it. */
    public record Link(Node publisher, Node subscriber, String topic, Subscription.State state, String url) {}

    public static Topology of(Database database, List<Company> companies) {
        Map<String, Node> nodes = new LinkedHashMap<>();
        companies.forEach(
                company -> nodes.put(company.token(), new Node(company.token(), company.name(), company.code())));
        Set<Node> inOrder = new LinkedHashSet<>();
        Map<List<String>, Subscription.State> stopped = new HashMap<>();
        companies.forEach(company -> database.in(company.id(), Topic::all)
                .forEach(topic -> heldBack(topic)
                        .ifPresent(state -> stopped.put(List.of(company.token(), topic.code()), state))));
        List<Link> links = new ArrayList<>();
        for (Company company : companies) {
            Node own = requireNonNull(nodes.get(company.token()));
            inOrder.add(own);
            Function<Party, Node> node =
                    party -> nodes.computeIfAbsent(party.peer(), token -> new Node(token, party.name(), null));
            database.run(company.id(), tx -> {
                for (Subscription subscription : Subscription.all(tx)) {
                    Subscription.Status status = subscription.status(tx);
                    links.add(new Link(
                            node.apply(status.party()),
                            own,
                            subscription.shape().name(),
                            status.state().compareTo(Subscription.State.BEHIND) < 0
                                    ? status.state()
                                    : stopped.getOrDefault(
                                            List.of(status.party().peer(), subscription.topic()), status.state()),
                            "/c/" + company.code() + "/subscriptions/" + subscription.code() + "/view"));
                }
                for (SyncStatus status : SyncStatus.all(tx)) {
                    Node system = nodes.computeIfAbsent(
                            status.connector().signal(),
                            token -> new Node(token, status.connector().name(), null));
                    // Next to its company, so that its arrows are short.
                    inOrder.add(system);
                    links.addAll(linksOf(own, system, status));
                }
                for (Dashboard.Published published : Dashboard.Published.all(tx)) {
                    for (Register.Line line : published.register()) {
                        Node subscriber = node.apply(Party.get(tx, line.party()));
                        if (subscriber.code == null) {
                            links.add(new Link(
                                    own,
                                    subscriber,
                                    published.topic().name(),
                                    stateOf(published.topic(), line),
                                    "/c/" + company.code() + "/topics/"
                                            + published.topic().code() + "/view"));
                        }
                    }
                }
            });
        }
        inOrder.addAll(nodes.values());
        return new Topology(
                inOrder.stream()
                        .filter(node -> links.stream()
                                .anyMatch(link -> link.publisher.equals(node) || link.subscriber.equals(node)))
                        .toList(),
                links);
    }

    private static List<Link> linksOf(Node company, Node system, SyncStatus status) {
        Subscription.State state = switch (status.state()) {
            case PAUSED -> Subscription.State.PAUSED;
            case UNREACHABLE -> Subscription.State.UNREACHABLE;
            case STOPPED -> Subscription.State.HELD_BACK;
            case NEEDS_ATTENTION -> Subscription.State.NEEDS_ATTENTION;
            case BEHIND -> Subscription.State.BEHIND;
            case UP_TO_DATE -> Subscription.State.UP_TO_DATE;
        };
        Sync sync = status.sync();
        String url = "/c/" + company.code + "/syncs/" + sync.code() + "/view";
        return Stream.of(
                        sync.direction().reads() ? new Link(system, company, sync.name(), state, url) : null,
                        sync.direction().writes() ? new Link(company, system, sync.name(), state, url) : null)
                .filter(Objects::nonNull)
                .toList();
    }

    /** A subscriber's state, as far as its publisher's register tells. */
    public static Subscription.State stateOf(Topic topic, Register.Line line) {
        Subscription.State state = stateOf(line);
        return state == Subscription.State.REFUSED || state == Subscription.State.NEEDS_ATTENTION
                ? state
                : heldBack(topic).orElse(state);
    }

    private static Optional<Subscription.State> heldBack(Topic topic) {
        return topic.paused()
                ? Optional.of(Subscription.State.PAUSED)
                : Optional.of(Subscription.State.HELD_BACK)
                        .filter(held -> topic.stoppedAt() != null || topic.problem() != null);
    }

    private static Subscription.State stateOf(Register.Line line) {
        return !line.offered()
                ? Subscription.State.REFUSED
                : line.held() > 0
                        ? Subscription.State.NEEDS_ATTENTION
                        : line.behind() > 0 || line.loading()
                                ? Subscription.State.BEHIND
                                : Subscription.State.UP_TO_DATE;
    }
}
