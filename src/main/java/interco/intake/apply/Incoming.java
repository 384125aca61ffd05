package interco.intake.apply;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import interco.base.Text;
import interco.data.record.Source;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.data.write.Validation;
import interco.intake.held.Hold;
import interco.intake.held.Offer;
import interco.intake.held.PostedOffer;
import interco.intake.held.RecordOffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An offer with each of its values read by the field that it is for. */
record Incoming(
        RecordOffer offer,
        Offer.Id id,
        Table table,
        Source source,
        Map<Integer, @Nullable String> values,
        List<Validation.Problem> problems) {

    static Incoming of(RecordOffer offer, Table table, Source source) {
        Map<Integer, Source.LocalEdits> rules = source.rulesFor(table);
        Validation.Spelled spelled = Validation.spell(
                table,
                offer.values(),
                field -> offer.values().containsKey(field.slot())
                        && (offer instanceof PostedOffer || rules.containsKey(field.slot())));
        return new Incoming(offer, offer.id(), table, source, spelled.values(), spelled.problems());
    }

    boolean hasProblemAt(int slot) {
        return problems.stream()
                .anyMatch(problem -> requireNonNull(problem.field()).slot() == slot);
    }

    Hold invalid(List<Validation.Problem> all) {
        return hold(
                Hold.Reason.INVALID,
                all.stream().map(Validation.Problem::text).distinct().collect(joining("; ")));
    }

    /** The key that the source knows it by, made safe to store. */
    String theirKey() {
        Values all = Values.EMPTY.with(values);
        return table.isSoundKey(all) ? table.keyOf(all) : Text.quote(table.keyOf(all));
    }

    Hold hold(Hold.Reason reason, String why, List<UUID> candidates) {
        if (offer instanceof PostedOffer && offer.problem() != null) {
            return new Hold(reason, offer.problem(), candidates);
        }
        return new Hold(reason, "%s is held: %s.".formatted(table.title(theirKey()), why), candidates);
    }

    Hold hold(Hold.Reason reason, String why) {
        return hold(reason, why, List.of());
    }
}
