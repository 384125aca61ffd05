package interco.data.table;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A field that points at a record by its key. Each part of that key is a slot of the referring record, or a constant. */
public record Reference(Table from, Field field, Table to, List<Part> parts) {
    public record Part(int slot, @Nullable String constant) {}

    static Reference of(Table from, Field field, Table to) {
        return new Reference(
                from,
                field,
                to,
                to.layout().key().stream()
                        .map(code -> {
                            TableSpec.Via via = field.via().get(code);
                            if (via == null) {
                                return new Part(field.slot(), null);
                            }
                            return via.constant() != null
                                    ? new Part(-1, via.constant())
                                    : new Part(
                                            from.field(via.field())
                                                    .orElseThrow()
                                                    .slot(),
                                            null);
                        })
                        .toList());
    }

    /** The key that these values refer to, or null if the field is empty. */
    public @Nullable String keyIn(Values values) {
        if (values.get(field) == null) {
            return null;
        }
        return Table.key(parts.stream()
                .map(part -> part.constant != null ? part.constant : requireNonNullElse(values.get(part.slot), ""))
                .toList());
    }

    /** The field's own value in a reference to this key. */
    public String valueFor(String key) {
        return Table.keyParts(key).get(parts.indexOf(new Part(field.slot(), null)));
    }

    /** The values that refer to this key; none if a constant rules it out. */
    public Map<Integer, @Nullable String> pointingAt(String key) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        List<String> keyParts = Table.keyParts(key);
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            if (part.constant == null) {
                values.put(part.slot, keyParts.get(i));
            } else if (!part.constant.equals(keyParts.get(i))) {
                return Map.of();
            }
        }
        return values;
    }

    public boolean readsAny(Set<Integer> slots) {
        return parts.stream().anyMatch(part -> slots.contains(part.slot));
    }

    public String describeMissing(String key) {
        return "%s refers to %s, which doesn't exist".formatted(field.label(), to.title(key));
    }
}
