package interco.intake;

import static java.util.Objects.requireNonNull;

import interco.base.Text;
import interco.data.Field;
import interco.data.Slots;
import interco.data.Source;
import interco.data.Table;
import interco.data.Values;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An offer with each of its values read by the field that it is for. */
record Incoming(
        Offer offer, Table table, Source source, Map<Integer, @Nullable String> values, Map<Integer, String> problems) {
    static Incoming of(Offer offer, Table table, Source source) {
        Map<Integer, @Nullable String> given = requireNonNull(offer.values());
        Map<Integer, Source.LocalEdits> rules = source.rulesFor(table);
        Map<Integer, @Nullable String> values = new Slots();
        Map<Integer, String> problems = new TreeMap<>();
        for (Field field : table.fields()) {
            if (given.containsKey(field.slot()) && (offer.isPosted() || rules.containsKey(field.slot()))) {
                Field.Reading reading = field.read(given.get(field.slot()));
                values.put(field.slot(), reading.problem() == null ? reading.value() : given.get(field.slot()));
                if (reading.problem() != null) {
                    problems.put(field.slot(), reading.problem());
                }
            }
        }
        return new Incoming(offer, table, source, values, problems);
    }

    /** The key that the source knows it by, made safe to store. */
    String theirKey() {
        Values all = Values.EMPTY.with(values);
        return table.isSoundKey(all) ? table.keyOf(all) : Text.quote(table.keyOf(all));
    }

    Hold hold(Hold.Reason reason, String why, List<UUID> candidates) {
        if (offer.isPosted() && offer.problem() != null) {
            return new Hold(reason, offer.problem(), candidates);
        }
        return new Hold(reason, "%s is held: %s.".formatted(table.title(theirKey()), why), candidates);
    }

    Hold hold(Hold.Reason reason, String why) {
        return hold(reason, why, List.of());
    }
}
