package interco.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import interco.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A record's values by field slot, each in its stored spelling or null. Immutable. */
@Json.Stored
public final class Values {
    public static final Values EMPTY = new Values(new String[0]);

    private final @Nullable String[] slots;

    /** Made once, for both the record's row and the log. */
    private @Nullable String json;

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

    String json() {
        if (json == null) {
            StringBuilder text = new StringBuilder(32 * slots.length).append('[');
            for (int slot = 0; slot < slots.length; slot++) {
                Json.quote(slot == 0 ? text : text.append(','), slots[slot]);
            }
            json = text.append(']').toString();
        }
        return json;
    }

    static Values read(String json) {
        try (JsonParser in = Json.MAPPER.getFactory().createParser(json)) {
            return read(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the array that comes next. */
    static Values read(JsonParser in) throws IOException {
        List<@Nullable String> slots = new ArrayList<>(16);
        in.nextToken();
        for (String text; (text = in.nextTextValue()) != null || in.currentToken() == JsonToken.VALUE_NULL; ) {
            slots.add(text);
        }
        return new Values(slots.toArray(new String[0]));
    }

    public @Nullable String get(int slot) {
        return slot < slots.length ? slots[slot] : null;
    }

    public @Nullable String get(Field field) {
        return get(field.slot());
    }

    public Values with(Map<Integer, @Nullable String> changes) {
        int length = Math.max(
                slots.length,
                changes instanceof Slots dense
                        ? dense.length()
                        : changes.isEmpty() ? 0 : Collections.max(changes.keySet()) + 1);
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

    void markFilled(BitSet filled) {
        for (int slot = 0; slot < slots.length; slot++) {
            if (slots[slot] != null) {
                filled.set(slot);
            }
        }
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
