package interco.builtin.json;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One record's values under the field codes that its whole section shares. */
final class SectionValues extends AbstractMap<String, @Nullable String> {
    private final Map<String, Integer> places;
    private final Texts values;

    SectionValues(Map<String, Integer> places, Texts values) {
        this.places = places;
        this.values = values;
    }

    @Override
    public int size() {
        return places.size();
    }

    @Override
    public boolean containsKey(@Nullable Object code) {
        return places.containsKey(code);
    }

    @Override
    public @Nullable String get(@Nullable Object code) {
        Integer place = places.get(code);
        return place == null ? null : values.get(place);
    }

    @Override
    public Set<Map.Entry<String, @Nullable String>> entrySet() {
        Map<String, @Nullable String> all = new LinkedHashMap<>();
        places.forEach((code, place) -> all.put(code, values.get(place)));
        return Collections.unmodifiableMap(all).entrySet();
    }
}
