package interco.broker;

import interco.broker.spi.Transfer;
import interco.builtin.Gzip;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A large message is packed with gzip once, by its publisher. It travels so, and each subscriber keeps it so. */
public final class Packing {
    private static final int SMALLEST = 4096;

    private Packing() {}

    /** The body itself where packing would gain little or nothing. */
    public static byte[] pack(byte[] body) {
        try {
            byte[] packed = body.length < SMALLEST ? body : Gzip.pack(body);
            return packed.length < body.length ? packed : body;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The length of a body before it was packed, as gzip notes it at the end. Only for a message that was packed here. */
    public static int plainLength(Protocol.Message own) {
        byte[] body = own.body();
        return own.gzip()
                ? ByteBuffer.wrap(body).order(ByteOrder.LITTLE_ENDIAN).getInt(body.length - Integer.BYTES)
                : body.length;
    }

    /** The body as it was serialized.  The message may come from anywhere. */
    static byte[] plainBody(Protocol.Message message) throws IOException {
        return message.gzip() ? unpack(message.body()) : message.body();
    }

    private static byte[] unpack(byte[] packed) throws IOException {
        byte[] plain = Gzip.unpack(packed, Transfer.LARGEST + 1);
        if (plain.length > Transfer.LARGEST) {
            throw new IOException("It unpacks to more than 16 MB.");
        }
        return plain;
    }
}
