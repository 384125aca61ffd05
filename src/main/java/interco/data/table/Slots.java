package interco.data.table;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Texts and nulls by field slot. It is a map kept in an array, since a write makes several for each record. */
public final class Slots extends AbstractMap<Integer, @Nullable String> {
    private static final Object NULL = new Object();

    /** Null where the map has no such key. */
    private @Nullable Object[] cells = new Object[16];

    private int size;

    /** The map itself, if it is one. */
    static Slots of(Map<Integer, @Nullable String> values) {
        if (values instanceof Slots slots) {
            return slots;
        }
        Slots copy = new Slots();
        copy.putAll(values);
        return copy;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return key instanceof Integer slot && slot >= 0 && has(slot);
    }

    @Override
    public @Nullable String get(@Nullable Object key) {
        return key instanceof Integer slot && slot >= 0 ? at(slot) : null;
    }

    @Override
    public @Nullable String put(Integer slot, @Nullable String value) {
        if (slot >= cells.length) {
            cells = Arrays.copyOf(cells, 2 * slot);
        }
        Object old = cells[slot];
        size += old == null ? 1 : 0;
        cells[slot] = value == null ? NULL : value;
        return old instanceof String text ? text : null;
    }

    @Override
    public void forEach(BiConsumer<? super Integer, ? super @Nullable String> action) {
        for (int slot = 0; slot < cells.length; slot++) {
            if (cells[slot] != null) {
                action.accept(slot, cells[slot] instanceof String text ? text : null);
            }
        }
    }

    boolean has(int slot) {
        return slot < cells.length && cells[slot] != null;
    }

    @Nullable
    String at(int slot) {
        return slot < cells.length && cells[slot] instanceof String text ? text : null;
    }

    /** One more than the highest slot. */
    int length() {
        int length = cells.length;
        while (length > 0 && cells[length - 1] == null) {
            length--;
        }
        return length;
    }

    @Override
    public Set<Map.Entry<Integer, @Nullable String>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public Iterator<Map.Entry<Integer, @Nullable String>> iterator() {
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Map.Entry<Integer, @Nullable String>> {
        private int slot = -1;
        private int left = size;

        @Override
        public boolean hasNext() {
            return left > 0;
        }

        @Override
        public Map.Entry<Integer, @Nullable String> next() {
            if (left-- <= 0) {
                throw new NoSuchElementException();
            }
            do {
                slot++;
            } while (cells[slot] == null);
            return new AbstractMap.SimpleImmutableEntry<>(slot, get(slot));
        }

        @Override
        public void remove() {
            cells[slot] = null;
            size--;
        }
    }
}
