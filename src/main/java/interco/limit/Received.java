package interco.limit;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;

/** Reads a body that is needed whole. A large one waits on disk until there is memory for it, so a slow sender takes none. */
public final class Received {
    private static final int KEPT_IN_MEMORY = 64 * 1024;

    /** A tree, and the records that are made of it. */
    private static final int BYTES_PER_VALUE = 130;

    private static final int COPIES = 5;

    /** Tells what a body will take when it is unpacked. It may refuse it. */
    public interface Scales {
        long weigh(InputStream body, long length) throws IOException;
    }

    private Received() {}

    /** Reads no more than {@code most} bytes. */
    public static byte[] bytes(InputStream stream, int most, Scales scales) throws IOException {
        byte[] start = stream.readNBytes(Math.min(most, KEPT_IN_MEMORY));
        if (start.length < KEPT_IN_MEMORY) {
            Activity.keeps(scales.weigh(new ByteArrayInputStream(start), start.length));
            return start;
        }
        try (FileChannel file = FileChannel.open(
                Files.createTempFile("interco-", ".body"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            OutputStream out = Channels.newOutputStream(file);
            out.write(start);
            IOUtils.copyLarge(stream, out, 0, most - start.length, start);
            Activity.keeps(
                    scales.weigh(CloseShieldInputStream.wrap(Channels.newInputStream(file.position(0))), file.size()));
            return Channels.newInputStream(file.position(0)).readNBytes((int) file.size());
        }
    }

    /** For a body that is only copied, stored or read as a stream. */
    public static byte[] bytes(InputStream stream, int most) throws IOException {
        return bytes(stream, most, (body, length) -> COPIES * length);
    }

    /** For a party's call or reply, which its transfer unpacks. */
    public static byte[] ofParty(InputStream stream, int most, boolean packed) throws IOException {
        return bytes(stream, most, (body, length) -> COPIES * (packed ? unpackedLength(body, most) : length));
    }

    /** What is no gzip is its reader's to refuse. */
    private static long unpackedLength(InputStream packed, int most) {
        try (InputStream plain = new GZIPInputStream(packed)) {
            return IOUtils.skip(plain, most);
        } catch (IOException e) {
            return most;
        }
    }

    /** What JSON of a length takes as a tree, with so many values in it. */
    public static long asTree(long length, long values) {
        return COPIES * length + BYTES_PER_VALUE * values;
    }
}
