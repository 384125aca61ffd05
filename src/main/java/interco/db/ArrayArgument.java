package interco.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import interco.base.Packer;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.UUID;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/** A long array in PostgreSQL's binary form, filled element by element. As text, parsing it would cost as much as storing its rows. */
public final class ArrayArgument implements Argument {

    private static final int TID = 27;
    private static final int HEAD_BYTES = 5 * Integer.BYTES;

    private final String type;
    private final int elementType;
    private final int length;
    private final Packer out;
    private int filled;

    private ArrayArgument(String type, int elementType, int length, int bytes) {
        this.type = type;
        this.elementType = elementType;
        this.length = length;
        out = new Packer(HEAD_BYTES + length * Integer.BYTES + bytes);
        // One dimension, which may hold nulls and is counted from 1.
        out.int32(1).int32(1).int32(elementType).int32(length).int32(1);
    }

    /** {@code bytes} is a guess at the size of all the texts. */
    public static ArrayArgument ofTexts(int length, int bytes) {
        return new ArrayArgument("_text", Oid.TEXT, length, bytes);
    }

    public static ArrayArgument ofTexts(Collection<String> texts) {
        ArrayArgument array = ofTexts(texts.size(), 16 * texts.size());
        texts.forEach(array::addText);
        return array;
    }

    public static ArrayArgument ofNumbers(int length) {
        return new ArrayArgument("_int8", Oid.INT8, length, 8 * length);
    }

    public static ArrayArgument ofNumbers(Collection<Long> numbers) {
        ArrayArgument array = ofNumbers(numbers.size());
        numbers.forEach(array::addNumber);
        return array;
    }

    public static ArrayArgument ofIds(int length) {
        return new ArrayArgument("_uuid", Oid.UUID, length, 16 * length);
    }

    public static ArrayArgument ofIds(Collection<UUID> ids) {
        ArrayArgument array = ofIds(ids.size());
        ids.forEach(array::addId);
        return array;
    }

    /** Of the places of rows, as {@code ctid} has them. */
    public static ArrayArgument ofPlaces(int length) {
        return new ArrayArgument("_tid", TID, length, 6 * length);
    }

    /** A {@code ctid} as one number. */
    public static long place(String ctid) {
        int comma = ctid.indexOf(',');
        return Long.parseLong(ctid, 1, comma, 10) << 16 | Long.parseLong(ctid, comma + 1, ctid.length() - 1, 10);
    }

    private Packer element(int bytes) {
        filled++;
        return out.int32(bytes);
    }

    public void addText(@Nullable String text) {
        if (text == null) {
            element(-1);
        } else {
            addUtf8(text.getBytes(UTF_8));
        }
    }

    public void addUtf8(byte[] text) {
        element(text.length).bytes(text);
    }

    public void addNumber(long number) {
        element(8).int64(number);
    }

    public void addId(@Nullable UUID id) {
        if (id == null) {
            element(-1);
        } else {
            element(16).id(id);
        }
    }

    public void addPlace(long place) {
        element(6).int32((int) (place >>> 16)).int16((int) place);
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
        ArrayArgument bounds = new ArrayArgument(type, elementType, 2, least.length + greatest.length);
        bounds.element(least.length).bytes(least);
        bounds.element(greatest.length).bytes(greatest);
        return bounds;
    }

    private static byte[] next(ByteBuffer elements) {
        byte[] element = new byte[elements.getInt()];
        elements.get(element);
        return element;
    }

    @Override
    public void apply(int position, PreparedStatement statement, StatementContext context) throws SQLException {
        if (filled != length) {
            throw new IllegalStateException("An array of %d was given %d elements.".formatted(length, filled));
        }
        statement.setObject(position, new Binary(type, out.written()));
    }
}
