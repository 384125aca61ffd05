package interco.base;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;

/** A buffer of bytes that grows as it is written to. Numbers go highest byte first. */
public final class Packer {
    private ByteBuffer buffer;

    public Packer(int expectedBytes) {
        buffer = ByteBuffer.allocate(expectedBytes);
    }

    private ByteBuffer room(int bytes) {
        if (buffer.remaining() < bytes) {
            buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
        }
        return buffer;
    }

    public Packer int8(int value) {
        room(Byte.BYTES).put((byte) value);
        return this;
    }

    public Packer int16(int value) {
        room(Short.BYTES).putShort((short) value);
        return this;
    }

    public Packer int32(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Packer int64(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Packer id(UUID id) {
        return int64(id.getMostSignificantBits()).int64(id.getLeastSignificantBits());
    }

    public Packer bytes(byte[] bytes) {
        room(bytes.length).put(bytes);
        return this;
    }

    /** Seven bits to a byte, lowest first; the eighth says that more follow. */
    public Packer compact(long value) {
        long rest = value;
        for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
            int8((int) rest | 0x80);
        }
        return int8((int) rest);
    }

    /** Reads what {@link #compact(long)} wrote. */
    public static long readCompact(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    /** What has been written, without a copy of it. */
    public ByteBuffer written() {
        return buffer.duplicate().flip();
    }

    public byte[] toBytes() {
        return buffer.hasRemaining() ? Arrays.copyOf(buffer.array(), buffer.position()) : buffer.array();
    }
}
