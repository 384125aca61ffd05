package interco.web.subscriptions;

import static java.util.Objects.requireNonNull;

import interco.access.Role;
import interco.base.Slice;
import interco.base.Text;
import interco.data.Catalog;
import interco.data.DataRecord;
import interco.data.Field;
import interco.data.Records;
import interco.data.Table;
import interco.intake.Held;
import interco.intake.Hold;
import interco.intake.Offer;
import interco.intake.Reviews;
import interco.subscribe.Subscription;
import interco.subscribe.Subscriptions;
import interco.web.Form;
import interco.web.Page;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A subscription's held records, by cause, and the review of matches. */
public final class HeldPages {
    public record Cause(Table table, Hold.Reason reason, long count) {}

    /** A held record with the company's records that it might be, and the fields to set side by side. */
    public record Case(Held held, List<DataRecord> candidates, List<Field> fields) {}

    /** The cause is null where nothing is held. */
    public record Model(
            Subscription.Status status,
            List<Cause> causes,
            @Nullable Cause cause,
            Slice<Case> cases) {}

    private static final int CASES = 20;

    private final Subscriptions subscriptions;
    private final Reviews reviews;

    public HeldPages(Subscriptions subscriptions, Reviews reviews) {
        this.subscriptions = subscriptions;
        this.reviews = reviews;
    }

    public void register(Site site) {
        site.get("/subscriptions/{code}/held", Role.VIEWER, HeldPages::show);
        site.post(
                "/subscriptions/{code}/held",
                Role.EDITOR,
                visit -> visit.attempt(() -> decide(visit), () -> show(visit)));
        site.post("/subscriptions/{code}/retry", Role.EDITOR, visit -> {
            subscriptions.retryHeld(visit.actor(), visit.path("code"));
            visit.done("/subscriptions/" + visit.path("code") + "/held", "The held records are being tried again.");
        });
    }

    public static String title(Hold.Reason reason) {
        return switch (reason) {
            case INVALID -> "A value doesn't fit";
            case MISSING_REFERENCE -> "Waiting for a record that it refers to";
            case MATCH -> "Matches one of your records";
            case AMBIGUOUS -> "Clashes with your records";
            case OTHER_SOURCE -> "Another publisher has the key";
            case IGNORED, STANDBY, ECHO -> Show.words(reason);
        };
    }

    public static String advice(Hold.Reason reason) {
        return switch (reason) {
            case INVALID ->
                "Widen the field, add a value map, or ask the publisher to change the value. The record then applies by itself.";
            case MISSING_REFERENCE ->
                "Subscribe to the table that it refers to, or create the missing record. It then applies by itself.";
            case MATCH, AMBIGUOUS ->
                "Adopt: your record takes the publisher's values from now on, and keeps its key. Create: the incoming record is added beside yours. Ignore: it is left out.";
            case OTHER_SOURCE, STANDBY, ECHO ->
                "A record has one source. This one takes over if the other is withdrawn.";
            case IGNORED -> "These are left out, and don't count as held. You can still decide otherwise.";
        };
    }

    /** A button names its decision, then one held record or "selected" or "all", then for one the record to adopt. */
    private void decide(Visit visit) {
        Form form = visit.form();
        List<String> button = List.of((form.get("decide") + "  ").split(" ", -1));
        String scope = button.get(1);
        boolean one = !scope.equals("all") && !scope.equals("selected");
        Offer.Decision.Kind kind =
                Text.constant(Offer.Decision.Kind.class, button.get(0)).orElse(null);
        boolean creating = kind == Offer.Decision.Kind.CREATE;
        Reviews.Result result = reviews.decide(
                visit.actor(),
                visit.read(tx -> Subscription.get(tx, visit.path("code"))).id(),
                new Reviews.Request(
                        kind,
                        one ? List.of(scope) : scope.equals("selected") ? form.all("ids") : null,
                        form.choice("reason", Hold.Reason.class),
                        form.given("table"),
                        button.get(2).isEmpty() ? null : button.get(2),
                        one && creating
                                ? form.all("key." + scope).stream()
                                        .map(String::strip)
                                        .toList()
                                : null,
                        !one && creating ? form.given("prefix") : null,
                        form.given("seen")));
        visit.done(
                "/subscriptions/" + visit.path("code") + "/held?reason=" + Page.encode(form.get("reason")) + "&table="
                        + Page.encode(form.get("table")),
                "Decided for %s.%s"
                        .formatted(
                                Text.count(result.decided(), "record"),
                                result.stillHeld() == 0
                                        ? ""
                                        : " %s of them still held.".formatted(Text.number(result.stillHeld()))));
    }

    private static void show(Visit visit) {
        Form form = visit.form();
        visit.show("subscriptions/held.jte", visit.read(tx -> {
            Subscription.Status status = SubscriptionPages.status(visit, tx);
            long id = status.subscription().id();
            List<Cause> causes = Held.groups(tx, id).stream()
                    .flatMap(group -> Catalog.of(tx).find(group.tableId()).stream()
                            .map(table -> new Cause(table, group.reason(), group.count())))
                    .toList();
            Cause cause = causes.stream()
                    .filter(one -> form.has("table", one.table.code())
                            && one.reason == form.choice("reason", Hold.Reason.class))
                    .findFirst()
                    .or(() -> causes.stream().findFirst())
                    .orElse(null);
            if (cause == null) {
                return new Model(status, causes, null, new Slice<>(List.of(), null));
            }
            form.set("seen", Held.tagOf(tx, id, cause.reason, cause.table));
            Slice<Held> held = Held.list(
                    tx,
                    id,
                    cause.reason,
                    cause.table,
                    new Slice.Request(visit.slice().after(), cause.reason.needsDecision() ? CASES : Visit.PAGE_SIZE));
            Map<UUID, DataRecord> candidates = Records.byIds(
                    tx,
                    cause.table,
                    held.items().stream()
                            .flatMap(row -> row.candidates().stream())
                            .toList());
            return new Model(status, causes, cause, held.map(row -> {
                List<DataRecord> own = row.candidates().stream()
                        .map(candidates::get)
                        .filter(record -> record != null && record.isActive())
                        .toList();
                return new Case(
                        row,
                        own,
                        cause.table.fields().stream()
                                .filter(field ->
                                        requireNonNull(row.offer().values()).containsKey(field.slot()))
                                .filter(field -> row.values().get(field) != null
                                        || own.stream()
                                                .anyMatch(record ->
                                                        record.values().get(field) != null))
                                .toList());
            }));
        }));
    }
}
