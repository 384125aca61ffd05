package interco.builtin;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Compression for transfers, which must not trust how far something unpacks. */
public final class Gzip {
    private Gzip() {}

    public static byte[] pack(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed, 16 * 1024) {
            {
                def.setLevel(Deflater.BEST_SPEED);
            }
        }) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    /** Stops after {@code mostBytes}. */
    public static byte[] unpack(byte[] packed, int mostBytes) throws IOException {
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed), 16 * 1024)) {
            return in.readNBytes(mostBytes);
        } catch (IOException e) {
            throw new IOException("What it sent could not be unpacked.", e);
        }
    }
}
