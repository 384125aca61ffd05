package interco.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import interco.base.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A record's values by field slot, each in its stored spelling or null. Immutable. */
@Json.Stored
public final class Values {
    public static final Values EMPTY = new Values(new String[0]);

    private final @Nullable String[] slots;

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    private Values(@Nullable String[] slots) {
        int length = slots.length;
        while (length > 0 && slots[length - 1] == null) {
            length--;
        }
        this.slots = length == slots.length ? slots : Arrays.copyOf(slots, length);
    }

    @JsonValue
    @Nullable
    String[] toJson() {
        return slots;
    }

    public @Nullable String get(int slot) {
        return slot < slots.length ? slots[slot] : null;
    }

    public @Nullable String get(Field field) {
        return get(field.slot());
    }

    public Values with(Map<Integer, @Nullable String> changes) {
        int length = slots.length;
        for (int slot : changes.keySet()) {
            length = Math.max(length, slot + 1);
        }
        @Nullable String[] changed = Arrays.copyOf(slots, length);
        changes.forEach((slot, value) -> changed[slot] = value);
        return new Values(changed);
    }

    public Values only(Set<Integer> kept) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        kept.forEach(slot -> values.put(slot, get(slot)));
        return EMPTY.with(values);
    }

    /** These values, in the slots where the others differ. */
    public Map<Integer, @Nullable String> differingFrom(Values others) {
        Map<Integer, @Nullable String> differing = new TreeMap<>();
        for (int slot = 0; slot < Math.max(slots.length, others.slots.length); slot++) {
            if (!Objects.equals(get(slot), others.get(slot))) {
                differing.put(slot, get(slot));
            }
        }
        return differing;
    }

    void forEachFilled(java.util.function.IntConsumer slot) {
        IntStream.range(0, slots.length).filter(i -> slots[i] != null).forEach(slot);
    }

    /** About their size in UTF-8. */
    public int bytes() {
        int bytes = 0;
        for (String value : slots) {
            bytes += value == null ? 0 : value.length() < 100 ? value.length() : value.getBytes(UTF_8).length;
        }
        return bytes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Values values && Arrays.equals(slots, values.slots);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(slots);
    }

    @Override
    public String toString() {
        return Arrays.toString(slots);
    }
}
