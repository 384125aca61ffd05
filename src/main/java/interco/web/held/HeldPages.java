package interco.web.held;

import interco.access.Permission;
import interco.base.Slice;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.record.Records;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.db.Tx;
import interco.intake.apply.Decisions;
import interco.intake.apply.HeldDecisions;
import interco.intake.held.Decision;
import interco.intake.held.Held;
import interco.intake.held.Hold;
import interco.intake.held.RecordOffer;
import interco.source.Mend;
import interco.web.Form;
import interco.web.Page;
import interco.web.Show;
import interco.web.Site;
import interco.web.Visit;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The held records of any kind of source, by cause, and the decisions on them. */
public final class HeldPages {
    public record Cause(Table table, Hold.Reason reason, long count) {}

    /** A held record with the company's records that it might be, and the fields to set side by side. */
    public record Case(Held held, List<DataRecord> candidates, List<Field> fields, List<Mend> mends) {}

    /**
     * One source, as its kind finds it.
     *
     * @param about what the kind's template shows around the held records
     * @param mends the changes of the source that would release an offer
     */
    public record Holder<T>(long id, T about, Function<RecordOffer, List<Mend>> mends) {}

    /** The cause is null where nothing is held. */
    public record Model<T>(
            T about,
            String home,
            String tag,
            List<Cause> causes,
            @Nullable Cause cause,
            Slice<Case> cases) {}

    private static final int CASES = 20;

    private final Decisions decisions;
    private final String section;
    private final BiFunction<Tx, String, Holder<?>> find;

    /** The pages are at {@code /SECTION/{code}/held}, and their template is {@code SECTION/held.jte}. */
    public HeldPages(Decisions decisions, String section, BiFunction<Tx, String, Holder<?>> find) {
        this.decisions = decisions;
        this.section = section;
        this.find = find;
    }

    public void register(Site site) {
        String held = "/" + section + "/{code}/held";
        site.get(held, this::show);
        site.needing(Permission.DECIDE_HELD).post(held, visit -> visit.attempt(() -> decide(visit), () -> show(visit)));
        act(
                site,
                held + "/retry",
                "The held records are being tried again.",
                (visit, source) -> decisions.retry(visit.actor(), source));
        if (decisions instanceof HeldDecisions dismissals) {
            registerDismissal(site, held, dismissals);
        }
    }

    private void registerDismissal(Site site, String held, HeldDecisions dismissals) {
        act(
                site,
                held + "/{id}/dismiss",
                "The held record is dismissed.",
                (visit, source) -> dismissals.dismiss(visit.actor(), source, visit.path("id")));
        act(
                site,
                held + "/dismiss",
                "The held records are dismissed.",
                (visit, source) -> dismissals.dismissAll(
                        visit.actor(), source, visit.form().get("seenAll")));
    }

    private void act(Site site, String path, String notice, BiConsumer<Visit, Long> action) {
        site.needing(Permission.DECIDE_HELD)
                .post(
                        path,
                        visit -> visit.attempt(
                                () -> {
                                    action.accept(visit, source(visit));
                                    visit.done(home(visit) + "/held", notice);
                                },
                                () -> show(visit)));
    }

    private String home(Visit visit) {
        return "/" + section + "/" + visit.path("code");
    }

    private long source(Visit visit) {
        return visit.read(tx -> find.apply(tx, visit.path("code"))).id;
    }

    public static String title(Hold.Reason reason) {
        return switch (reason) {
            case INVALID -> "A value doesn't fit";
            case MISSING_REFERENCE -> "Waiting for a record that it refers to";
            case MATCH -> "Matches one of your records";
            case AMBIGUOUS -> "Clashes with your records";
            case OTHER_SOURCE -> "Another source has the record";
            case PROPOSED -> "Waiting for approval";
            case DECLINED -> "Not approved";
            case IGNORED, STANDBY, ECHO, REJECTED, DRIFT, CONFLICT -> Show.words(reason);
        };
    }

    public static String advice(Hold.Reason reason) {
        return switch (reason) {
            case INVALID ->
                "Widen the field, change the mapping, or have the value changed where it comes from. The record then applies by itself.";
            case MISSING_REFERENCE ->
                "Create the missing record, or subscribe to its table. It then applies by itself.";
            case MATCH, AMBIGUOUS ->
                "Adopt: your record takes the publisher's values from now on, and keeps its key. Create: the incoming record is added beside yours. Ignore: it is left out.";
            case OTHER_SOURCE, STANDBY, ECHO ->
                "A record has one source. This one takes over if the other is withdrawn.";
            case REJECTED, DRIFT, CONFLICT -> "";
            case PROPOSED -> "Each has a proposal, and applies when that is approved.";
            case DECLINED -> "Have the value put right where it comes from. Its next change is proposed anew.";
            case IGNORED -> "These are left out, and don't count as held. You can still decide otherwise.";
        };
    }

    /** A button names its decision, then one held record or "selected" or "all", then for one the record to adopt. */
    private void decide(Visit visit) {
        Form form = visit.form();
        List<String> button = List.of((form.get("decide") + "  ").split(" ", -1));
        String scope = button.get(1);
        boolean one = !scope.equals("all") && !scope.equals("selected");
        Decision.Kind kind = Text.constant(Decision.Kind.class, button.get(0)).orElse(null);
        boolean creating = kind == Decision.Kind.CREATE;
        HeldDecisions.Result result = decisions.decide(
                visit.actor(),
                source(visit),
                new HeldDecisions.Request(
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
                        form.given(one ? "seen." + scope : "seen")));
        visit.done(
                home(visit) + "/held?reason=" + Page.encode(form.get("reason")) + "&table="
                        + Page.encode(form.get("table")),
                "Decided for %s.%s"
                        .formatted(
                                Text.count(result.decided(), "record"),
                                result.stillHeld() == 0
                                        ? ""
                                        : " %s of them still held.".formatted(Text.number(result.stillHeld()))));
    }

    private void show(Visit visit) {
        Form form = visit.form();
        visit.show(section + "/held.jte", visit.read(tx -> {
            Holder<?> holder = find.apply(tx, visit.path("code"));
            long id = holder.id;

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
                return new Model<>(holder.about, home(visit), "", causes, null, new Slice<>(List.of(), null));
            }
            form.set("seen", Held.tagOf(tx, id, cause.reason, cause.table));
            Slice<Held> held = Held.list(
                    tx,
                    id,
                    cause.reason,
                    cause.table,
                    new Slice.Request(
                            visit.slice().after(),
                            cause.reason.needsDecision()
                                            || cause.reason == Hold.Reason.DRIFT
                                            || cause.reason == Hold.Reason.CONFLICT
                                    ? CASES
                                    : Visit.PAGE_SIZE));
            String tag = held.items().stream().anyMatch(Held::canBeDismissed) ? Held.tagOf(tx, id, null, null) : "";
            Map<UUID, DataRecord> candidates = Records.byIds(
                    tx,
                    cause.table,
                    held.items().stream()
                            .flatMap(row -> row.candidates().stream())
                            .toList());
            return new Model<>(holder.about, home(visit), tag, causes, cause, held.map(row -> {
                List<DataRecord> own = row.candidates().stream()
                        .map(candidates::get)
                        .filter(record -> record != null && record.isActive())
                        .toList();
                return new Case(
                        row,
                        own,
                        cause.table.fields().stream()
                                .filter(field -> row.offer().values().containsKey(field.slot()))
                                .filter(field -> row.values().get(field) != null
                                        || own.stream()
                                                .anyMatch(record ->
                                                        record.values().get(field) != null))
                                .toList(),
                        holder.mends.apply(row.offer()));
            }));
        }));
    }
}
