package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.data.log.Revision;
import interco.data.record.DataRecord;
import interco.data.record.Provenance;
import interco.data.record.Source;
import interco.data.table.Slots;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Ownership;
import interco.data.write.Validation;
import interco.intake.held.Hold;
import interco.intake.held.SuppliedOffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The record that an offer is to supply, and what that makes of it.
 *
 * @param record null for a new one
 * @param ownKey given where the record keeps a key other than the source's
 */
record Pairing(
        Incoming incoming,
        @Nullable DataRecord record,
        Kind kind,
        @Nullable String ownKey) {
    enum Kind {
        /** The record is, or was, this very offer's. */
        SAME,
        /** A local record becomes the offer's. */
        ADOPTED,
        /** The offer is new here, or takes the place of another record, whose local fields it inherits. */
        NEW,

        /** An outside system changes the company's own record. */
        POSTED
    }

    /** The revision, or the reason why there can be none. */
    record Result(@Nullable Revision revision, @Nullable Hold hold) {}

    Result revise(UUID id, Translations.Translated translated) {
        Table table = incoming.table();
        SuppliedOffer offer = (SuppliedOffer) incoming.offer();
        Map<Integer, Source.LocalEdits> rules = incoming.source().rulesFor(table);
        boolean existing = record != null && record.key() != null;
        Set<Integer> pins =
                new TreeSet<>(record != null && (kind == Kind.SAME || !existing) ? record.pins() : Set.of());
        pins.removeIf(slot -> rules.get(slot) != Source.LocalEdits.OVERRIDE || (!existing && !fits(table, slot)));
        Map<Integer, @Nullable String> taken = new Slots();
        List<Validation.Problem> problems = new ArrayList<>();
        translated.values().forEach((slot, value) -> {
            if (Ownership.sourceWrites(rules.get(slot), pins.contains(slot), !existing || kind == Kind.NEW)) {
                taken.put(slot, value);
            }
        });
        if (ownKey != null) {
            List<String> parts = Table.keyParts(ownKey);
            for (int i = 0; i < parts.size(); i++) {
                taken.put(table.keyFields().get(i).slot(), parts.get(i));
            }
        }
        incoming.problems().forEach(problem -> {
            int slot = requireNonNull(problem.field()).slot();
            // Even a value that is only kept beside a pinned one must be fit to store.
            if ((taken.containsKey(slot)
                            && Objects.equals(taken.get(slot), incoming.values().get(slot)))
                    || !Text.isStorable(requireNonNullElse(incoming.values().get(slot), ""))) {
                problems.add(problem);
            }
        });
        Values values = (record == null
                        ? Values.EMPTY
                        : existing ? record.values() : record.values().only(pins))
                .with(taken);
        problems.addAll(
                Validation.check(table, existing ? requireNonNull(record).values() : Values.EMPTY, values));
        if (!problems.isEmpty()) {
            return new Result(null, incoming.invalid(problems));
        }
        if (translated.obstacle() != null) {
            return new Result(null, incoming.hold(Hold.Reason.MISSING_REFERENCE, translated.obstacle()));
        }
        Map<Integer, @Nullable String> offered = new HashMap<>();
        pins.forEach(slot -> offered.put(slot, requireNonNull(record).offered(slot)));
        incoming.values().forEach((slot, value) -> {
            if (pins.contains(slot)
                    || (!Objects.equals(value, taken.get(slot))
                            && rules.get(slot) != Source.LocalEdits.FREE
                            && !Objects.equals(value, values.get(slot)))) {
                offered.put(slot, value);
            }
        });
        Provenance provenance = new Provenance(
                offer.source(),
                offer.origin(),
                offer.path(),
                offer.named(),
                alias(),
                false,
                offered.isEmpty() && beforeAdoption() == null
                        ? Provenance.Deviations.NONE
                        : new Provenance.Deviations(offered, pins, beforeAdoption(), null));
        return new Result(
                Revision.of(
                        table,
                        id,
                        record,
                        DataRecord.Status.ACTIVE,
                        values,
                        provenance,
                        offer.changedAt(),
                        taken.keySet()),
                null);
    }

    /** A field may have changed since the record was deleted. */
    private boolean fits(Table table, int slot) {
        return table.fieldAt(slot)
                        .orElseThrow()
                        .read(requireNonNull(record).values().get(slot))
                        .problem()
                == null;
    }

    @Nullable
    String alias() {
        return ownKey == null || ownKey.equals(incoming.theirKey()) ? null : incoming.theirKey();
    }

    private @Nullable Values beforeAdoption() {
        if (record == null || !record.isActive()) {
            return null;
        }
        return kind == Kind.ADOPTED
                ? record.values()
                : requireNonNull(record.provenance()).deviations().beforeAdoption();
    }
}
