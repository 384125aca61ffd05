package interco.agreement.compare;

import static java.util.Objects.requireNonNullElse;

import interco.data.record.Source;
import interco.intake.mapping.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works back from what a subscriber has stored to what its publisher must have sent, so that the two sides' digests can be compared. */
final class SourceValues {
    /** {@code back} has, for a mapped value, one of the source's that gives it. */
    private record Column(Mapping.FieldMap field, Map<String, String> back) {}

    private final List<Column> columns = new ArrayList<>();
    private final List<Mapping.FieldMap> constants;
    private final int[] places;

    /** The fields that are {@code unseen} have yet to arrive here, so they must be empty at the publisher. */
    SourceValues(Mapping.TableMap map, List<String> published, List<String> unseen) {
        List<Mapping.FieldMap> owned = map.fields().stream()
                .filter(field -> field.localEdits() != Source.LocalEdits.FREE)
                .toList();
        constants = owned.stream().filter(field -> field.source() == null).toList();
        for (Mapping.FieldMap field : owned) {
            if (field.source() != null && published.contains(field.source())) {
                Map<String, String> back = new HashMap<>();
                field.map().forEach((from, to) -> back.putIfAbsent(to, from));
                columns.add(new Column(field, back));
            }
        }
        places = Stream.concat(columns.stream().map(column -> column.field.source()), unseen.stream())
                .mapToInt(published::indexOf)
                .toArray();
    }

    Digests newDigests() {
        return new Digests(places.length);
    }

    /** Tells whether the mapping can give such values at all. A wrong guess at the source's only makes the digests differ. */
    boolean add(Digests digests, UUID origin, IntFunction<@Nullable String> stored) {
        digests.addRecord(origin);
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            String value = stored.apply(column.field.slot());
            String sent =
                    column.back.isEmpty() ? value : column.back.getOrDefault(requireNonNullElse(value, ""), value);
            if (!column.back.isEmpty() && !Objects.equals(column.field.apply(sent), value)) {
                return false;
            }
            digests.addValue(i, origin, "".equals(sent) ? null : sent);
        }
        return constants.stream().allMatch(field -> Objects.equals(field.apply(null), stored.apply(field.slot())));
    }

    boolean agree(Digests own, byte[] publishers) {
        return own.agreeWith(publishers, places);
    }
}
