package interco.web.subscriptions;

import interco.access.Actor;
import interco.access.Permission;
import interco.base.Expected;
import interco.base.Refusal;
import interco.base.Slice;
import interco.base.Text;
import interco.broker.Broker;
import interco.broker.Shape;
import interco.broker.spi.FieldShape;
import interco.broker.spi.TableShape;
import interco.data.table.Catalog;
import interco.data.table.Table;
import interco.db.Tx;
import interco.http.KeyList;
import interco.intake.inbox.Inbox;
import interco.intake.mapping.Mapping;
import interco.intake.mapping.Policy;
import interco.subscribe.Previews;
import interco.subscribe.Subscription;
import interco.subscribe.Subscriptions;
import interco.web.MessageView;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import interco.web.held.HeldPages;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The subscriptions, and for each its state, its register and its messages. */
public final class SubscriptionPages {
    /** One mapped table, in words. The target is null for a table that is not taken. */
    public record Part(String source, @Nullable Table target, String fields, String filter) {}

    public record Detail(Subscription.Status status, List<Part> parts) {}

    public record Messages(Subscription.Status status, Slice<Inbox.Summary> messages) {}

    public record Compared(Subscription.Status status, Previews.Comparison comparison) {}

    private final Subscriptions subscriptions;
    private final Previews previews;
    private final Broker broker;

    public SubscriptionPages(Subscriptions subscriptions, Previews previews, Broker broker) {
        this.subscriptions = subscriptions;
        this.previews = previews;
        this.broker = broker;
    }

    public void register(Site site) {
        Site.Pages subscribing = site.needing(Permission.SUBSCRIBE);
        Site.Pages operating = site.needing(Permission.OPERATE);
        String one = "/subscriptions/{code}";
        site.get(
                "/subscriptions",
                visit -> visit.show(
                        "subscriptions/list.jte",
                        visit.read(tx -> Subscription.all(tx).stream()
                                .map(subscription -> subscription.status(tx))
                                .toList())));
        site.get(one + "/view", SubscriptionPages::show);
        site.get(
                one + "/messages",
                visit -> visit.show(
                        "subscriptions/messages.jte",
                        visit.read(tx -> new Messages(
                                status(visit, tx),
                                Inbox.list(tx, status(visit, tx).subscription().id(), visit.slice(), true)))));
        site.get(
                one + "/messages/{id}",
                visit -> visit.show("subscriptions/message.jte", visit.read(tx -> {
                    Subscription subscription = Subscription.get(tx, visit.path("code"));
                    return MessageView.of(
                            tx,
                            broker,
                            subscription.shape().name(),
                            "/subscriptions/" + subscription.code(),
                            Inbox.get(tx, subscription.id(), visit.path("id")),
                            subscription.shape().tables(),
                            visit.slice());
                })));
        site.get(
                one + "/keys",
                visit -> visit.read(tx -> {
                    KeyList.write(visit.ctx(), tx, Subscription.get(tx, visit.path("code")));
                    return true;
                }));
        operating.post(
                one + "/compare",
                visit -> visit.attempt(
                        () -> {
                            Previews.Comparison comparison = previews.compare(visit.actor(), visit.path("code"));
                            visit.show(
                                    "subscriptions/compare.jte",
                                    new Compared(visit.read(tx -> status(visit, tx)), comparison));
                        },
                        () -> show(visit)));
        act(operating, "pull", "Fetching new messages.", subscriptions::pull);
        act(operating, "resync", "A full load is on its way.", subscriptions::resync);
        act(operating, "dismiss", "The notes are cleared.", subscriptions::dismissNotes);
        act(
                subscribing,
                "pause",
                "The subscription is paused.",
                (actor, code) -> subscriptions.pause(actor, code, true));
        act(
                subscribing,
                "resume",
                "The subscription is resumed, and catches up.",
                (actor, code) -> subscriptions.pause(actor, code, false));
        subscribing.post(
                one + "/end",
                visit -> visit.attempt(
                        () -> {
                            Policy.OnWithdraw records = Optional.ofNullable(
                                            visit.form().choice("records", Policy.OnWithdraw.class))
                                    .orElseThrow(() -> Refusal.invalid(
                                            "records", "Choose what becomes of the subscription's records."));
                            subscriptions.end(visit.actor(), visit.path("code"), records, Expected.ANY);
                            visit.done("/subscriptions", "The subscription is ended.");
                        },
                        () -> show(visit)));
    }

    private static void act(Site.Pages pages, String action, String notice, BiConsumer<Actor, String> work) {
        pages.post(
                "/subscriptions/{code}/" + action,
                visit -> visit.attempt(
                        () -> {
                            work.accept(visit.actor(), visit.path("code"));
                            visit.done("/subscriptions/" + visit.path("code") + "/view", notice);
                        },
                        () -> show(visit)));
    }

    static Subscription.Status status(Visit visit, Tx tx) {
        return Subscription.get(tx, visit.path("code")).status(tx);
    }

    private static void show(Visit visit) {
        visit.show("subscriptions/show.jte", visit.read(tx -> {
            Subscription.Status status = status(visit, tx);
            return new Detail(
                    status,
                    status.subscription().shape().tables().stream()
                            .map(source -> status.subscription()
                                    .mapping()
                                    .of(source.code())
                                    .map(map -> new Part(
                                            source.name(),
                                            Catalog.of(tx).find(map.tableId()).orElseThrow(),
                                            fields(source, map),
                                            Show.filter(Shape.asTable(source), map.filter())))
                                    .orElse(new Part(source.name(), null, "", "")))
                            .toList());
        }));
    }

    private static String fields(TableShape source, Mapping.TableMap map) {
        List<String> left = source.fields().stream()
                .filter(field ->
                        map.fields().stream().noneMatch(rule -> field.code().equals(rule.source())))
                .map(FieldShape::label)
                .toList();
        return map.follows()
                ? (left.isEmpty() ? "All" : "All except " + Text.some(left)) + ", also those that are added later"
                : Text.count(map.fields().size(), "field") + " mapped"
                        + (left.isEmpty() ? "" : ". Not taken: " + Text.some(left));
    }

    public static HeldPages.Holder<Subscription.Status> holder(Tx tx, String code) {
        Subscription subscription = Subscription.get(tx, code);
        return new HeldPages.Holder<>(subscription.id(), subscription.status(tx), offer -> List.of());
    }
}
