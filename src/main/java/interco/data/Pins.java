package interco.data;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a local edit does to a record that a subscription supplies. */
final class Pins {
    private Pins() {}

    /** Its provenance once these slots are changed here. Without {@code mayPin}, a change that would pin a field is refused. */
    static Provenance after(
            Table table,
            DataRecord record,
            Source source,
            Set<Integer> changed,
            Set<Integer> unpin,
            boolean mayPin,
            BiConsumer<Field, String> refuse) {
        Provenance provenance = requireNonNull(record.provenance());
        Map<Integer, @Nullable String> offered =
                new HashMap<>(provenance.deviations().offered());
        Set<Integer> pins = new TreeSet<>(record.pins());
        for (Field field : table.fields()) {
            Source.LocalEdits rule = changed.contains(field.slot()) && !unpin.contains(field.slot())
                    ? source.rulesFor(table).get(field.slot())
                    : null;
            if (rule == Source.LocalEdits.OVERRIDE && mayPin) {
                offered.put(field.slot(), record.offered(field.slot()));
                pins.add(field.slot());
            } else if (rule != null && rule != Source.LocalEdits.FREE) {
                refuse.accept(
                        field,
                        "%s belongs to %s%s"
                                .formatted(
                                        field.label(),
                                        source.owner(),
                                        rule == Source.LocalEdits.LOCKED
                                                ? ""
                                                : ", and overriding it was not asked for"));
            }
        }
        pins.removeAll(unpin);
        return provenance.with(offered, pins).withRecheck(provenance.recheck() || !unpin.isEmpty());
    }
}
