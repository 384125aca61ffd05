package interco.agreement.closing;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What people have said of a closing's exceptions. */
public final class Explanations {
    private final Map<List<Object>, Closing.Explanation> byPlace = new LinkedHashMap<>();

    Explanations(List<Closing.Explanation> all) {
        all.forEach(one -> byPlace.put(List.of(one.cell(), one.record()), one));
    }

    List<Closing.Explanation> all() {
        return List.copyOf(byPlace.values());
    }

    public Closing.@Nullable Explanation of(Closing.Part part) {
        return of(part, Closing.WHOLE_CELL);
    }

    public Closing.@Nullable Explanation of(Closing.Part part, UUID record) {
        return byPlace.get(List.of(part.number(), record));
    }
}
