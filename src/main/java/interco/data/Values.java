package interco.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import interco.base.Json;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A record's values by field slot, each in its stored spelling or null. Immutable.
 *
 * <p>They are stored as one text, with U+001F between them and nothing for null, which SQL can take apart much faster than JSON. Within
 * a value, U+001E and U+001F are written as U+001E and a 0 or a 1.
 */
@Json.Stored
public final class Values {
    public static final Values EMPTY = new Values(new String[0]);

    private static final char SEPARATOR = 0x1f;
    private static final char ESCAPE = 0x1e;

    private final @Nullable String[] slots;

    /** Made once, for both the record's row and the log. */
    private volatile byte @Nullable [] stored;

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

    /** In UTF-8. The caller must not change it. */
    byte[] stored() {
        byte[] bytes = stored;
        if (bytes == null) {
            bytes = join(false);
            if (countMarks(bytes) >= slots.length) {
                bytes = join(true);
            }
            stored = bytes;
        }
        return bytes;
    }

    private byte[] join(boolean escaping) {
        CharSequence[] parts = new CharSequence[slots.length];
        for (int slot = 0; slot < slots.length; slot++) {
            String value = slots[slot];
            parts[slot] = value == null ? "" : escaping ? escape(value) : value;
        }
        return String.join("" + SEPARATOR, parts).getBytes(UTF_8);
    }

    /** Separators and escapes, which differ only in their last bit. */
    private static int countMarks(byte[] bytes) {
        int marks = 0;
        for (byte one : bytes) {
            marks += (one | 1) == SEPARATOR ? 1 : 0;
        }
        return marks;
    }

    static String escape(String value) {
        return value.indexOf(ESCAPE) < 0 && value.indexOf(SEPARATOR) < 0
                ? value
                : value.replace("" + ESCAPE, ESCAPE + "0").replace("" + SEPARATOR, ESCAPE + "1");
    }

    static Values read(String text) {
        @Nullable String[] slots = new String[16];
        int count = 0;
        for (int start = 0; start < text.length(); count++) {
            int end = text.indexOf(SEPARATOR, start);
            end = end < 0 ? text.length() : end;
            slots = count < slots.length ? slots : Arrays.copyOf(slots, 2 * count);
            slots[count] = end == start ? null : text.substring(start, end);
            start = end + 1;
        }
        if (text.indexOf(ESCAPE) >= 0) {
            for (int slot = 0; slot < count; slot++) {
                String value = slots[slot];
                slots[slot] = value == null
                        ? null
                        : value.replace(ESCAPE + "1", "" + SEPARATOR).replace(ESCAPE + "0", "" + ESCAPE);
            }
        }
        return new Values(slots);
    }

    /** An SQL expression for one value of a row of {@code record}. {@code slot} is an expression too. */
    static String sql(String slot) {
        return "replace(replace(%s, E'\\x1e1', E'\\x1f'), E'\\x1e0', E'\\x1e')".formatted(escapedSql(slot));
    }

    /** As {@link #sql}, and cheaper, where the escapes make no difference. */
    static String escapedSql(String slot) {
        return "nullif(split_part(vals, E'\\x1f', %s + 1), '')".formatted(slot);
    }

    /** An SQL expression for a row's values without one. */
    static String withoutSql(String slot) {
        return """
                rtrim(array_to_string(array(
                    select case when place = %s + 1 then '' else part end
                    from unnest(string_to_array(vals, E'\\x1f')) with ordinality as parts (part, place) order by place), E'\\x1f'), E'\\x1f')""".formatted(slot);
    }

    /** The array becomes theirs. */
    public static Values of(@Nullable String[] slots) {
        return new Values(slots);
    }

    /** A copy, with room for at least so many slots. */
    public @Nullable String[] toArray(int width) {
        return Arrays.copyOf(slots, Math.max(width, slots.length));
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
        if (changes instanceof Slots dense) {
            dense.copyInto(changed);
        } else {
            changes.forEach((slot, value) -> changed[slot] = value);
        }
        return new Values(changed);
    }

    public Values only(Set<Integer> kept) {
        Map<Integer, @Nullable String> values = new HashMap<>();
        kept.forEach(slot -> values.put(slot, get(slot)));
        return EMPTY.with(values);
    }

    /** These values, in the slots where the others differ. */
    public Map<Integer, @Nullable String> differingFrom(Values others) {
        Map<Integer, @Nullable String> differing = new Slots();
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
