package interco.intake.apply;

import static java.util.Objects.requireNonNull;

import interco.data.log.Change;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.intake.held.Hold;
import interco.intake.held.SuppliedOffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a {@link Forecast} has counted, with examples of each kind. */
public final class ForecastCounts {
    private static final int EXAMPLES = 20;

    public enum Kind {
        CREATE,
        UPDATE,
        HOLD,
        WITHDRAW
    }

    public record Difference(
            String field, @Nullable String from, @Nullable String to) {}

    public record Example(Kind kind, String table, List<String> key, String detail, List<Difference> differences) {}

    private final Source source;
    private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);
    private final List<Example> examples = new ArrayList<>();
    private final List<Example> detours = new ArrayList<>();
    private long unchanged;
    private long heldButPresent;
    private long otherwiseSupplied;

    ForecastCounts(Source source) {
        this.source = source;
    }

    public long count(Kind kind) {
        return counts.getOrDefault(kind, 0L);
    }

    public long unchanged() {
        return unchanged;
    }

    /** Those of the held records of which an older version is here. */
    public long heldButPresent() {
        return heldButPresent;
    }

    /** The records that come by another way, with other values. */
    public long otherwiseSupplied() {
        return otherwiseSupplied;
    }

    public List<Example> examples() {
        return List.copyOf(examples);
    }

    /** Examples of {@link #otherwiseSupplied}. */
    public List<Example> detours() {
        return List.copyOf(detours);
    }

    private void add(Kind kind, Table table, String key, String detail, Supplier<List<Difference>> differences) {
        if (counts.merge(kind, 1L, Long::sum) <= EXAMPLES) {
            examples.add(new Example(kind, table.name(), Table.keyParts(key), detail, differences.get()));
        }
    }

    /** Unless it {@code updates} a record that stays, it creates one. */
    void apply(Revision revision, boolean updates) {
        if (updates && revision.event() == Change.Event.NONE) {
            unchanged++;
            return;
        }
        DataRecord before = updates ? revision.before() : null;
        Values old = before == null ? Values.EMPTY : before.values();
        add(
                updates ? Kind.UPDATE : Kind.CREATE,
                revision.table(),
                requireNonNull(revision.key()),
                before != null && before.source() == null ? "A local record is taken over." : "",
                () -> revision.table().fields().stream()
                        .filter(field -> !old.agreesWith(revision.values(), field.slot()))
                        .map(field -> new Difference(
                                field.label(), old.get(field), revision.values().get(field)))
                        .toList());
    }

    void keep() {
        unchanged++;
    }

    void withdraw(Revision revision) {
        add(
                Kind.WITHDRAW,
                revision.table(),
                requireNonNull(revision.oldKey()),
                revision.isActive() ? "It becomes this company's own." : "It is retired.",
                List::of);
    }

    void hold(Incoming one, Hold hold, @Nullable DataRecord copy) {
        if (hold.reason().isListed()) {
            add(Kind.HOLD, one.table(), one.theirKey(), hold.detail(), List::of);
            heldButPresent += copy != null && copy.isActive() ? 1 : 0;
        } else if (hold.reason() == Hold.Reason.STANDBY && one.offer() instanceof SuppliedOffer offer) {
            if (copy == null || offer.agreesWith(one.table(), copy, source)) {
                unchanged++;
            } else if (++otherwiseSupplied <= EXAMPLES) {
                detours.add(new Example(
                        Kind.UPDATE,
                        one.table().name(),
                        Table.keyParts(one.theirKey()),
                        "Another subscription supplies this record, with other values.",
                        List.of()));
            }
        }
    }
}
