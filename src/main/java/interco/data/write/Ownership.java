package interco.data.write;

import static java.util.Objects.requireNonNull;

import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.record.Source;
import interco.data.table.Field;
import interco.data.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one place that decides who may write which of a record's fields.
 *
 * @param source the one that supplies the record; null for the company's own, and for one that isn't there
 * @param reader the sync that reads it from an outside system. The record stays the company's own.
 */
public record Ownership(
        Table table,
        @Nullable DataRecord record,
        @Nullable Source source,
        @Nullable Source reader) {
    public static Ownership of(Table table, @Nullable DataRecord record, Map<Long, Source> sources) {
        return record == null || !record.isActive()
                ? new Ownership(table, record, null, null)
                : new Ownership(table, record, find(sources, record.source()), find(sources, record.readBy()));
    }

    private static @Nullable Source find(Map<Long, Source> sources, @Nullable Long id) {
        return id == null ? null : sources.get(id);
    }

    /** Null for a local field. */
    public Source.@Nullable LocalEdits ruleOf(Field field) {
        return keeperOf(field)
                .or(() -> Optional.ofNullable(source))
                .map(by -> by.rulesFor(table).get(field.slot()))
                .orElse(null);
    }

    private Optional<Source> keeperOf(Field field) {

        return Stream.of(source, reader)
                .filter(by -> by != null
                        && by.rulesFor(table).getOrDefault(field.slot(), Source.LocalEdits.FREE)
                                != Source.LocalEdits.FREE)
                .findFirst();
    }

    /** The words for the source or the sync that keeps a field up to date, if one does. */
    public Optional<String> ownerOf(Field field) {
        return keeperOf(field).map(Source::owner);
    }

    /** The words for the record's source, or for the sync that reads it. Only that can delete it. */
    public Optional<String> owner() {
        return Optional.ofNullable(source != null ? source : reader).map(Source::owner);
    }

    /** Why anyone but its source can't change a field, as in "belongs to …". {@code mayPin} says that an override is wanted. */
    public Optional<String> objection(Field field, boolean mayPin) {
        boolean locked = ruleOf(field) == Source.LocalEdits.LOCKED;
        return ownerOf(field)
                .filter(owner -> locked || !mayPin)
                .map(owner -> "belongs to " + owner + (locked ? "" : ", and overriding it was not asked for"));
    }

    /** Whether a source's own value goes into a field. A free one is set only as the record becomes the source's. */
    public static boolean sourceWrites(Source.@Nullable LocalEdits rule, boolean pinned, boolean first) {
        return !pinned && (first || rule != Source.LocalEdits.FREE);
    }

    /** The record's provenance once these slots are edited here, which pins those that may be overridden. */
    public @Nullable Provenance afterEdit(Set<Integer> changed, Set<Integer> unpin) {
        if (record == null || source == null) {
            return null;
        }
        Provenance provenance = requireNonNull(record.provenance());
        Map<Integer, @Nullable String> offered =
                new HashMap<>(provenance.deviations().offered());
        Set<Integer> pins = new TreeSet<>(record.pins());
        for (int slot : changed) {
            if (!unpin.contains(slot) && source.rulesFor(table).get(slot) == Source.LocalEdits.OVERRIDE) {
                offered.put(slot, record.offered(slot));
                pins.add(slot);
            }
        }
        pins.removeAll(unpin);
        return provenance.with(offered, pins).withRecheck(provenance.recheck() || !unpin.isEmpty());
    }

    /** A rename carries over whoever owns the field. A supplied record then has its last entry applied again. */
    static @Nullable Provenance afterRename(DataRecord record, Set<Integer> moved) {
        Provenance provenance = record.provenance();
        if (provenance == null || provenance.source() == null || !record.isActive()) {
            return provenance;
        }
        Map<Integer, @Nullable String> offered =
                new HashMap<>(provenance.deviations().offered());
        moved.forEach(slot -> offered.put(slot, record.offered(slot)));
        return provenance.with(offered, record.pins()).withRecheck(true);
    }
}
