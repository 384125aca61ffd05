package interco.db;

import java.nio.ByteBuffer;
import java.time.Instant;
import org.postgresql.util.PGBinaryObject;
import org.postgresql.util.PGobject;

/** A parameter in PostgreSQL's binary form, which neither side has to format or parse. */
final class Binary extends PGobject implements PGBinaryObject {
    /** The types that the driver must be told to send so: timestamptz, and arrays of text, tid, bigint and uuid. */
    static final String TYPES = "1184,1009,1010,1016,2951";

    private static final long serialVersionUID = 1;

    /** PostgreSQL counts microseconds from here. */
    private static final long SECONDS_TO_2000 = 946_684_800;

    private final transient ByteBuffer bytes;

    Binary(String type, ByteBuffer bytes) {
        this.type = type;
        this.bytes = bytes;
    }

    static Binary of(Instant time) {
        long micros = (time.getEpochSecond() - SECONDS_TO_2000) * 1_000_000 + time.getNano() / 1000;
        return new Binary("timestamptz", ByteBuffer.allocate(Long.BYTES).putLong(0, micros));
    }

    @Override
    public int lengthInBytes() {
        return bytes.limit();
    }

    @Override
    public void toBytes(byte[] target, int offset) {
        bytes.get(0, target, offset, bytes.limit());
    }

    @Override
    public void setByteValue(byte[] value, int offset) {
        throw new UnsupportedOperationException("It is only ever sent.");
    }
}
