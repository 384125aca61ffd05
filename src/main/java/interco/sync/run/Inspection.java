package interco.sync.run;

import interco.base.Fingerprints;
import interco.base.Text;
import interco.broker.spi.EntityShape;
import interco.data.record.DataRecord;
import interco.data.table.Table;
import interco.intake.apply.ForecastCounts;
import interco.limit.Activity;
import interco.sync.state.Baseline;
import interco.sync.state.Comparison;
import interco.sync.state.FieldLink;
import interco.sync.state.SyncMapping;
import interco.sync.state.Theirs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Judges both sides as a full run would, and changes nothing on either: for a preview, for a comparison, and for one record. */
public final class Inspection {
    private static final int EXAMPLES = 10;

    /** What a sync would do to so many records, with some examples. */
    public record Preview(long create, long update, long unchanged, long hold, long remove, List<Example> examples) {}

    /** What it would do to one record: here, or in the outside system. */
    public record Example(
            ForecastCounts.Kind kind,
            boolean here,
            String key,
            String detail,
            List<ForecastCounts.Difference> differences) {}

    public enum Standing {
        EQUAL,
        MISSING,
        EXTRA,
        DIFFERENT,
        /** It is not the sync's concern, or no longer. */
        NEITHER
    }

    private final Sides sides;
    private final SyncMapping mapping;
    private final Fingerprints judged = new Fingerprints();
    private long done;

    public Inspection(Sides sides) {
        this.sides = sides;
        mapping = sides.mapping();
    }

    /** Each case once. Our new records go first, since only the outside system can tell which of its keys are theirs. */
    private void walk(Consumer<List<Verdict>> reader) {
        Consumer<Seeds> judge = seeds -> {
            if (!seeds.isEmpty()) {
                Activity.progress("went through " + Text.count(done, "record"));
                done += seeds.records().size() + seeds.listed().size();
                reader.accept(Reconciler.judge(sides, seeds).stream()
                        .filter(verdict -> isNew(verdict.at))
                        .toList());
            }
        };
        Function<List<UUID>, Seeds> unjudged = ids ->
                Seeds.ofRecords(ids.stream().filter(id -> !judged.has(0, id)).toList());
        Consumer<Boolean> ours = onlyUnlinked -> sides.eachOfOurs(page -> {
            List<UUID> due =
                    page.stream().filter(mapping::isDue).map(DataRecord::id).toList();
            Set<UUID> linked = onlyUnlinked
                    ? sides.read(tx -> sides.baselines(tx).byRecords(due)).keySet()
                    : Set.of();
            judge.accept(unjudged.apply(
                    due.stream().filter(id -> !linked.contains(id)).toList()));
        });
        try (Listing listing = new Listing(sides)) {
            sides.remote().survey(page -> {
                listing.add(page, UnaryOperator.identity());
                Activity.progress("listed " + Text.count(listing.count(), "record"));
            });
            if (sides.remote().isLive()) {
                ours.accept(true);
            }
            listing.replay(id -> !judged.has(1, id), judge);
        }
        ours.accept(false);
        sides.eachBaseline(page -> judge.accept(
                unjudged.apply(page.stream().map(Baseline::recordId).toList())));
    }

    private boolean isNew(Case at) {
        boolean ourNew = at.recordId() != null && judged.add(0, at.recordId());
        boolean theirNew = at.theirs() != null && judged.add(1, at.theirs().id());
        if (at.baseline() != null) {
            judged.add(0, at.baseline().recordId());
        }
        return (at.baseline() != null || mapping.isDue(at.record())) ? ourNew : theirNew;
    }

    /** References to the table itself, and to those that are {@code filledToo}, are taken to be there in time. */
    public Preview preview(Set<Long> filledToo) {
        Map<ForecastCounts.Kind, Long> counts = new EnumMap<>(ForecastCounts.Kind.class);
        List<Example> examples = new ArrayList<>();
        AtomicLong unchanged = new AtomicLong();
        walk(verdicts -> {
            sides.read(tx -> new Takes(
                    tx,
                    mapping,
                    verdicts.stream()
                            .filter(verdict -> verdict.here != Verdict.Action.NONE)
                            .toList(),
                    key -> key.table() == mapping.table.id() || filledToo.contains(key.table())));
            for (Verdict verdict : verdicts) {
                ForecastCounts.Kind kind = kind(verdict);
                if (kind == null) {
                    unchanged.addAndGet(
                            verdict.hold == null && verdict.baseline != null && !verdict.baseline.removed() ? 1 : 0);
                } else if (counts.merge(kind, 1L, Long::sum) <= EXAMPLES) {
                    examples.add(example(kind, verdict));
                }
            }
        });
        ToLongFunction<ForecastCounts.Kind> count = kind -> counts.getOrDefault(kind, 0L);
        return new Preview(
                count.applyAsLong(ForecastCounts.Kind.CREATE),
                count.applyAsLong(ForecastCounts.Kind.UPDATE),
                unchanged.get(),
                count.applyAsLong(ForecastCounts.Kind.HOLD),
                count.applyAsLong(ForecastCounts.Kind.WITHDRAW),
                examples);
    }

    private static ForecastCounts.@Nullable Kind kind(Verdict verdict) {
        if (verdict.hold != null) {
            return verdict.hold.reason().isListed() ? ForecastCounts.Kind.HOLD : null;
        }
        return switch (verdict.here != Verdict.Action.NONE ? verdict.here : verdict.there) {
            case CREATE -> ForecastCounts.Kind.CREATE;
            case CHANGE -> ForecastCounts.Kind.UPDATE;
            case REMOVE -> ForecastCounts.Kind.WITHDRAW;
            case NONE -> null;
        };
    }

    private Example example(ForecastCounts.Kind kind, Verdict verdict) {
        Theirs theirs = verdict.at.theirs();
        List<ForecastCounts.Difference> differences = new ArrayList<>();
        for (FieldLink link : verdict.hold != null ? List.<FieldLink>of() : mapping.links) {
            String ours = verdict.ours.get(link.slot());
            if (verdict.takes.containsKey(link.slot()) && !Objects.equals(ours, verdict.takes.get(link.slot()))) {
                differences.add(
                        new ForecastCounts.Difference(link.field().label(), ours, verdict.takes.get(link.slot())));
            } else if (verdict.sends.contains(link) && (theirs != null || ours != null)) {
                differences.add(new ForecastCounts.Difference(
                        link.field().label(), theirs == null ? null : theirs.get(link), link.toTheirs(ours)));
            }
        }
        return new Example(
                kind,
                verdict.here != Verdict.Action.NONE,
                Table.showKey(verdict.key(mapping)),
                verdict.hold == null ? "" : verdict.hold.detail(),
                differences);
    }

    public Comparison compare() {
        Map<Standing, Long> counts = new EnumMap<>(Standing.class);
        Instant started = sides.database().now();
        walk(verdicts -> verdicts.forEach(verdict -> counts.merge(standing(verdict), 1L, Long::sum)));
        return new Comparison(
                started,
                counts.getOrDefault(Standing.EQUAL, 0L),
                counts.getOrDefault(Standing.MISSING, 0L),
                counts.getOrDefault(Standing.EXTRA, 0L),
                counts.getOrDefault(Standing.DIFFERENT, 0L));
    }

    public Standing of(UUID record) {
        return Reconciler.judge(sides, Seeds.ofRecords(List.of(record))).stream()
                .filter(verdict -> record.equals(verdict.at.recordId()))
                .findFirst()
                .map(this::standing)
                .orElse(Standing.NEITHER);
    }

    /** By the values themselves, so a difference that someone has let stand is one too. */
    private Standing standing(Verdict verdict) {
        Case at = verdict.at;
        Theirs theirs = at.theirs();
        Baseline baseline = at.baseline();
        if (!mapping.isDue(at.record())) {
            EntityShape.Blocking blocking = mapping.blocking;
            boolean unblocked = theirs != null
                    && baseline != null
                    && baseline.blocked()
                    && blocking != null
                    && !blocking.value().equals(theirs.record().values().get(blocking.property()));
            return theirs != null
                            && (unblocked
                                    || verdict.hold != null
                                    || verdict.here != Verdict.Action.NONE
                                    || verdict.there != Verdict.Action.NONE)
                    ? Standing.EXTRA
                    : Standing.NEITHER;
        }
        if (theirs == null) {
            return Standing.MISSING;
        }
        return theirs.record().problem() == null
                        && mapping.links.stream()
                                .allMatch(link -> isEqual(link, verdict.ours.get(link.slot()), theirs, baseline))
                ? Standing.EQUAL
                : Standing.DIFFERENT;
    }

    /** Their own spelling of a value, and what they have filled a blank with, count only as long as both are as the baseline has them. */
    private boolean isEqual(FieldLink link, @Nullable String ours, Theirs theirs, @Nullable Baseline baseline) {
        return !theirs.has(link)
                || link.agrees(ours, theirs.record())
                || (baseline != null
                        && Objects.equals(ours, baseline.ours().get(link.slot()))
                        && !mapping.hasChangedThere(link, baseline.theirs(), theirs)
                        && (ours == null || link.keeps(link.toTheirs(ours), theirs.record())));
    }
}
