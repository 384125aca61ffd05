package interco.data.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import interco.base.Json;
import interco.base.Text;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A record's values by field slot, each in its stored spelling or null. Immutable.
 *
 * <p>They are stored as one text, with U+001F between them and nothing for null, which SQL can take apart much faster than JSON. Within
 * a value, U+001E and U+001F are written as U+001E and a 0 or a 1. They are kept so in memory too, since a write copies and compares most
 * values without reading them.
 */
@Json.Stored
public final class Values {
    public static final Values EMPTY = new Values(new byte[0], new int[0]);

    private static final char SEPARATOR = 0x1f;
    private static final char ESCAPE = 0x1e;
    private static final Pattern HALF_PAIR = Pattern.compile("\\p{Cs}");
    private static final Pattern ESCAPED = Pattern.compile(ESCAPE + "([01]|d\\p{XDigit}{3})");

    private final byte[] stored;

    /** Where each slot ends, up to the last that is filled. */
    private final int[] ends;

    private Values(byte[] stored, int[] ends) {
        this.stored = stored;
        this.ends = ends;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    private static Values fromJson(@Nullable String[] texts) {
        Slots slots = new Slots();
        for (int slot = 0; slot < texts.length; slot++) {
            slots.put(slot, texts[slot]);
        }
        return EMPTY.with(slots);
    }

    @JsonValue
    @Nullable
    String[] toJson() {
        @Nullable String[] texts = new String[ends.length];
        Arrays.setAll(texts, this::get);
        return texts;
    }

    /** In UTF-8. The caller must not change it. */
    public byte[] stored() {
        return stored;
    }

    /** The array becomes theirs. */
    public static Values read(byte[] stored) {
        int[] ends = new int[16];
        int slot = 0;
        for (int i = 0; i < stored.length; i++) {
            if (stored[i] == SEPARATOR) {
                ends = slot + 1 < ends.length ? ends : Arrays.copyOf(ends, 2 * ends.length);
                ends[slot++] = i;
            }
        }
        ends[slot] = stored.length;
        return trimmed(stored, ends, slot + 1);
    }

    /** Leaves out the nulls at the end, so that the same values are the same bytes. */
    private static Values trimmed(byte[] stored, int[] ends, int slots) {
        int width = slots;
        while (width > 0 && ends[width - 1] == start(ends, width - 1)) {
            width--;
        }
        int length = width == 0 ? 0 : ends[width - 1];
        return new Values(
                length == stored.length ? stored : Arrays.copyOf(stored, length),
                width == ends.length ? ends : Arrays.copyOf(ends, width));
    }

    private static int start(int[] ends, int slot) {
        return slot == 0 ? 0 : ends[slot - 1] + 1;
    }

    private int start(int slot) {
        return slot < ends.length ? start(ends, slot) : 0;
    }

    private int length(int slot) {
        return slot < ends.length ? ends[slot] - start(ends, slot) : 0;
    }

    public static String escape(String value) {
        return value.indexOf(ESCAPE) < 0 && value.indexOf(SEPARATOR) < 0
                ? value
                : value.replace("" + ESCAPE, ESCAPE + "0").replace("" + SEPARATOR, ESCAPE + "1");
    }

    /** A text that has yet to be checked may hold half a surrogate pair, which UTF-8 can't. It gets an escape that is never stored. */
    private static byte[] encode(String value) {
        String escaped = escape(value);
        return (Text.isStorable(escaped)
                        ? escaped
                        : HALF_PAIR
                                .matcher(escaped)
                                .replaceAll(half -> ESCAPE
                                        + Integer.toHexString(half.group().charAt(0))))
                .getBytes(UTF_8);
    }

    private static String unescape(String escaped) {
        return ESCAPED.matcher(escaped).replaceAll(escape -> {
            int code = Integer.parseInt(escape.group(1), 16);
            return Character.toString(code <= 1 ? ESCAPE + code : code);
        });
    }

    /** An SQL expression for one value of a row of {@code record}. {@code slot} is an expression too. */
    public static String sql(String slot) {
        return "replace(replace(%s, E'\\x1e1', E'\\x1f'), E'\\x1e0', E'\\x1e')".formatted(escapedSql(slot));
    }

    /** As {@link #sql}, and cheaper, where the escapes make no difference. */
    public static String escapedSql(String slot) {
        return "nullif(split_part(vals, E'\\x1f', %s + 1), '')".formatted(slot);
    }

    /** An SQL expression for a row's values without one. */
    public static String withoutSql(String slot) {
        return """
                rtrim(array_to_string(array(
                    select case when place = %s + 1 then '' else part end
                    from unnest(string_to_array(vals, E'\\x1f')) with ordinality as parts (part, place) order by place), E'\\x1f'), E'\\x1f')""".formatted(slot);
    }

    public boolean isFilled(int slot) {
        return length(slot) > 0;
    }

    public @Nullable String get(int slot) {
        if (!isFilled(slot)) {
            return null;
        }
        String value = new String(stored, start(slot), length(slot), UTF_8);
        return value.indexOf(ESCAPE) < 0 ? value : unescape(value);
    }

    public @Nullable String get(Field field) {
        return get(field.slot());
    }

    /** An empty text counts as null. */
    public Values with(Map<Integer, @Nullable String> changes) {
        Slots given = Slots.of(changes);
        int[] newEnds = new int[Math.max(ends.length, given.length())];
        int length = Math.max(0, newEnds.length - 1);
        for (int slot = 0; slot < newEnds.length; slot++) {
            String text = given.at(slot);
            length += text != null ? text.length() : given.has(slot) ? 0 : length(slot);
        }
        byte[] out = new byte[length];
        int end = 0;
        for (int slot = 0; slot < newEnds.length; slot++) {
            if (slot > 0) {
                out[end++] = SEPARATOR;
            }
            String text = given.at(slot);
            if (!given.has(slot)) {
                System.arraycopy(stored, start(slot), out, end, length(slot));
                end += length(slot);
            } else if (text != null && copyIfPlain(text, out, end)) {
                end += text.length();
            } else if (text != null) {
                byte[] bytes = encode(text);
                length += bytes.length - text.length();
                out = length <= out.length ? out : Arrays.copyOf(out, 2 * length);
                System.arraycopy(bytes, 0, out, end, bytes.length);
                end += bytes.length;
            }
            newEnds[slot] = end;
        }
        return trimmed(out, newEnds, newEnds.length);
    }

    /** Tells whether the copy is right, as it is for ASCII from the space on. */
    private static boolean copyIfPlain(String text, byte[] out, int at) {
        int outside = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            out[at + i] = (byte) c;
            outside |= (c - ' ') | (0x7f - c);
        }
        return outside >= 0;
    }

    public Values only(Set<Integer> kept) {
        Slots values = new Slots();
        kept.forEach(slot -> values.put(slot, get(slot)));
        return EMPTY.with(values);
    }

    /** These values, in the slots where the others differ. */
    public Map<Integer, @Nullable String> differingFrom(Values others) {
        Map<Integer, @Nullable String> differing = new Slots();
        for (int slot = 0; slot < Math.max(ends.length, others.ends.length); slot++) {
            if (!agreesWith(others, slot)) {
                differing.put(slot, get(slot));
            }
        }
        return differing;
    }

    public boolean agreesWith(Values others, int slot) {
        int mine = start(slot);
        int theirs = others.start(slot);
        return Arrays.equals(stored, mine, mine + length(slot), others.stored, theirs, theirs + others.length(slot));
    }

    public void markFilled(BitSet filled) {
        for (int slot = filled.nextClearBit(0); slot < ends.length; slot++) {
            if (isFilled(slot)) {
                filled.set(slot);
            }
        }
    }

    /** About the memory that they take once each is a text of its own. */
    public long weight() {
        return weight(stored.length, ends.length);
    }

    public static long weight(long bytes, int values) {
        return 400 + bytes + 56L * values;
    }

    /** Their size in UTF-8. */
    public int bytes() {
        return stored.length - Math.max(0, ends.length - 1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Values values && Arrays.equals(stored, values.stored);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(stored);
    }

    @Override
    public String toString() {
        return Arrays.toString(toJson());
    }
}
