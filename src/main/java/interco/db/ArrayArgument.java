package interco.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Packer;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** A long array in PostgreSQL's binary form. As text, parsing it would cost as much as storing its rows. One of nulls alone is sent empty, which {@code unnest} beside others reads the same. */
public final class ArrayArgument implements Argument {

    private static final int HEAD_BYTES = 5 * Integer.BYTES;

    private final String type;
    private final int elementType;
    private final int length;
    private final Packer out;

    private ArrayArgument(String type, int elementType, int length) {
        this.type = type;
        this.elementType = elementType;
        this.length = length;
        out = new Packer(HEAD_BYTES + length * 3 * Integer.BYTES);
        // One dimension, which may hold nulls and is counted from 1.
        out.int32(1).int32(1).int32(elementType).int32(length).int32(1);
    }

    public static <T> ArrayArgument ofTexts(Collection<T> items, Function<T, @Nullable String> text) {
        return ofUtf8(items, item -> {
            String value = text.apply(item);
            return value == null ? null : value.getBytes(UTF_8);
        });
    }

    public static <T> ArrayArgument ofUtf8(Collection<T> items, Function<T, byte @Nullable []> text) {
        return of(
                "_text",
                Oid.TEXT,
                items,
                text,
                (out, bytes) -> out.int32(bytes.length).bytes(bytes));
    }

    public static <T> ArrayArgument ofBytes(Collection<T> items, Function<T, byte @Nullable []> bytes) {
        return of(
                "_bytea",
                Oid.BYTEA,
                items,
                bytes,
                (out, value) -> out.int32(value.length).bytes(value));
    }

    public static <T> ArrayArgument ofNumbers(Collection<T> items, Function<T, @Nullable Long> number) {
        return of(
                "_int8",
                Oid.INT8,
                items,
                number,
                (out, value) -> out.int32(Long.BYTES).int64(value));
    }

    public static <T> ArrayArgument ofIds(Collection<T> items, Function<T, @Nullable UUID> id) {
        return of(
                "_uuid",
                Oid.UUID,
                items,
                id,
                (out, value) -> out.int32(2 * Long.BYTES).id(value));
    }

    private static <T, V> ArrayArgument of(
            String type,
            int elementType,
            Collection<T> items,
            Function<T, @Nullable V> element,
            BiConsumer<Packer, V> write) {
        ArrayArgument array = new ArrayArgument(type, elementType, items.size());
        boolean any = false;
        for (T item : items) {
            V value = element.apply(item);
            any |= value != null;
            if (value == null) {
                array.out.int32(-1);
            } else {
                write.accept(array.out, value);
            }
        }
        return any ? array : new ArrayArgument(type, elementType, 0);
    }

    public int length() {
        return length;
    }

    /** An array of its least and its greatest element by their bytes, which is how ids sort, and texts in the collation "C". It needs an element, and no null. */
    public ArrayArgument bounds() {
        ByteBuffer all = out.written().position(HEAD_BYTES);
        byte[] least = next(all);
        byte[] greatest = least;
        while (all.hasRemaining()) {
            byte[] one = next(all);
            if (Arrays.compareUnsigned(one, greatest) > 0) {
                greatest = one;
            } else if (Arrays.compareUnsigned(one, least) < 0) {
                least = one;
            }
        }
        ArrayArgument bounds = new ArrayArgument(type, elementType, 2);
        bounds.out.int32(least.length).bytes(least).int32(greatest.length).bytes(greatest);
        return bounds;
    }

    private static byte[] next(ByteBuffer elements) {
        byte[] element = new byte[elements.getInt()];
        elements.get(element);
        return element;
    }

    @Override
    public void apply(int position, PreparedStatement statement, StatementContext context) throws SQLException {

        statement.setObject(position, new Binary(type, out.written()));
    }
}
