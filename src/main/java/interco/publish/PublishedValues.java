package interco.publish;

import interco.data.table.Field;
import interco.data.table.Values;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The published fields of a record by their codes, without a copy of them. It shows no other field. */
final class PublishedValues extends AbstractMap<String, @Nullable String> {
    private final List<Field> fields;
    private final Values values;
    private @Nullable Set<Map.Entry<String, @Nullable String>> entries;

    PublishedValues(List<Field> fields, Values values) {
        this.fields = fields;
        this.values = values;
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super @Nullable String> action) {
        for (int i = 0; i < fields.size(); i++) {
            action.accept(fields.get(i).code(), values.get(fields.get(i)));
        }
    }

    @Override
    public Set<Map.Entry<String, @Nullable String>> entrySet() {
        if (entries == null) {
            Map<String, @Nullable String> all = new LinkedHashMap<>();
            forEach(all::put);
            entries = Collections.unmodifiableMap(all).entrySet();
        }
        return entries;
    }
}
