package interco.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import interco.data.DataRecord;
import interco.data.Field;
import interco.data.Provenance;
import interco.data.Records;
import interco.data.Reference;
import interco.data.Revision;
import interco.data.Slots;
import interco.data.Source;
import interco.data.Table;
import interco.data.Values;
import interco.data.Writing;
import interco.db.Tx;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Settles the usual message in one pass: valid offers for one table, each new under a free key or a plain change of its own copy, with
 * every reference in place. It gives what a {@link Settlement} would, at a third of the cost, and leaves anything else to that.
 */
final class Shortcut {
    private final Writing writing;
    private final Tx tx;
    private final Table table;
    private final Source source;
    private final Map<Integer, Source.LocalEdits> rules;
    private final Field[] mapped;
    private final boolean[] free;
    private final Set<String> newKeys = new HashSet<>();

    private Shortcut(Writing writing, Offer first) {
        this.writing = writing;
        tx = writing.tx();
        table = writing.catalog().find(first.tableId()).orElseThrow();
        source = requireNonNull(Source.all(tx).get(first.source()));
        rules = source.rulesFor(table);
        mapped = table.fields().stream()
                .filter(field -> rules.containsKey(field.slot()))
                .toArray(Field[]::new);
        free = new boolean[mapped.length];
        for (int i = 0; i < mapped.length; i++) {
            free[i] = rules.get(mapped[i].slot()) == Source.LocalEdits.FREE;
        }
    }

    /** A revision for each offer, in their order; or none, if any is out of the ordinary. It writes nothing. */
    static Optional<List<Revision>> through(Writing writing, List<Offer> offers) {
        return Optional.ofNullable(new Shortcut(writing, offers.get(0)).revise(offers));
    }

    private @Nullable List<Revision> revise(List<Offer> offers) {
        Set<UUID> origins = new LinkedHashSet<>(2 * offers.size());
        for (Offer offer : offers) {
            if (!isPlain(offer) || !origins.add(offer.origin())) {
                return null;
            }
        }
        Supplier<Boolean> anyHeld = Held.any(tx);
        Records.Copies copies = Records.copies(tx, table, origins);
        if (mapped.length == 0
                || (anyHeld.get() && !Held.byOrigins(tx, table.id(), origins).isEmpty())) {
            return null;
        }
        List<Revision> revisions = new ArrayList<>(offers.size());
        for (Offer offer : offers) {
            Revision revision = revise(offer, copies);
            if (revision == null) {
                return null;
            }
            revisions.add(revision);
        }
        return areStrangers()
                        && writing.catalog().referencesFrom(table).stream()
                                .allMatch(reference -> resolves(reference, revisions, anyHeld.get()))
                ? revisions
                : null;
    }

    private boolean isPlain(Offer offer) {
        return offer.source() == source.id()
                && offer.tableId() == table.id()
                && offer.values() != null
                && offer.problem() == null
                && offer.decision() == null
                && !offer.isPosted();
    }

    private boolean isPlain(DataRecord copy) {
        Provenance provenance = requireNonNull(copy.provenance());
        return copy.isActive()
                && Objects.equals(provenance.source(), source.id())
                && provenance.alias() == null
                && provenance.deviations().isNone();
    }

    private @Nullable Revision revise(Offer offer, Records.Copies copies) {
        DataRecord copy = copies.byOrigin().get(offer.origin());
        Values values = copy == null || isPlain(copy) ? read(requireNonNull(offer.values()), copy) : null;
        if (values == null || !table.takesWhole(values)) {
            return null;
        }
        Revision revision = Revision.of(
                table,
                copy == null ? copies.idFor(table, offer.origin()) : copy.id(),
                copy,
                DataRecord.Status.ACTIVE,
                values,
                new Provenance(
                        source.id(),
                        offer.origin(),
                        offer.path(),
                        offer.named(),
                        null,
                        false,
                        Provenance.Deviations.NONE),
                offer.changedAt(),
                rules.keySet());
        return (copy == null ? newKeys.add(revision.key()) : !revision.leavesKey()) ? revision : null;
    }

    private @Nullable Values read(Map<Integer, @Nullable String> given, @Nullable DataRecord copy) {
        Slots slots = new Slots();
        for (int i = 0; i < mapped.length; i++) {
            Integer slot = mapped[i].slot();
            String text = given.get(slot);
            if (text != null || given.containsKey(slot)) {
                Field.Reading reading = mapped[i].read(text);
                if (reading.problem() != null) {
                    return null;
                }
                if (copy == null || !free[i]) {
                    slots.put(slot, reading.value());
                }
            }
        }
        return (copy == null ? Values.EMPTY : copy.values()).with(slots);
    }

    /** Whether none of the new records can be one that the company has. */
    private boolean areStrangers() {
        return newKeys.isEmpty()
                || (requireNonNull(Policy.all(tx).get(source.id()))
                                .matchOn(table)
                                .isEmpty()
                        && Records.byKeys(tx, table, newKeys).isEmpty());
    }

    /** Whether each record that is referred to is here under that very key, and nothing casts doubt on it. */
    private boolean resolves(Reference reference, List<Revision> revisions, boolean anyHeld) {
        if (reference.parts().stream().anyMatch(part -> rules.get(part.slot()) == Source.LocalEdits.FREE)) {
            return false;
        }
        Set<String> keys = revisions.stream()
                .map(revision -> reference.keyIn(revision.values()))
                .filter(Objects::nonNull)
                .collect(toSet());
        Map<String, DataRecord> targets = Records.byKeys(tx, reference.to(), keys);
        return targets.size() == keys.size()
                && targets.values().stream().allMatch(target -> Translations.aliasOf(target) == null)
                && Records.byAliases(tx, reference.to(), keys).isEmpty()
                && (!anyHeld || Held.byKeys(tx, reference.to().id(), keys).isEmpty());
    }
}
