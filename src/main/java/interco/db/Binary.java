package interco.db;

import java.nio.ByteBuffer;
import org.postgresql.util.PGBinaryObject;
import org.postgresql.util.PGobject;

/** A parameter in PostgreSQL's binary form, which neither side has to format or parse. */
final class Binary extends PGobject implements PGBinaryObject {
    /** The types that the driver must be told to send so: arrays of text, bigint and uuid. */
    static final String TYPES = "1001,1009,1016,2951";

    private static final long serialVersionUID = 1;

    private final transient ByteBuffer bytes;

    Binary(String type, ByteBuffer bytes) {
        this.type = type;
        this.bytes = bytes;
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
