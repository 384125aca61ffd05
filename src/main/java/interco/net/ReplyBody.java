package interco.net;

import interco.broker.spi.Http;
import interco.limit.Activity;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** A reply's body that ends in a failure past a limit, and words its failures for people. Closing it does nothing. */
final class ReplyBody extends InputStream {
    private static final int MEGABYTE = 1024 * 1024;

    /** How many times its bytes a reply may take, with room for it to double. */
    private static final int AS_TREE = 12;

    private final InputStream content;
    private final long mostBytes;
    private final Function<Exception, IOException> worded;
    private long bytes;
    private boolean atEnd;

    ReplyBody(InputStream content, long mostBytes, Function<Exception, IOException> worded) {
        this.content = content;
        this.mostBytes = mostBytes;
        this.worded = worded;
    }

    boolean isAtEnd() {
        return atEnd;
    }

    @Override
    public int read() throws IOException {
        byte[] one = readNBytes(1);
        return one.length == 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read;
        try {
            read = content.read(buffer, offset, length);
        } catch (IOException | IllegalStateException e) {
            throw worded.apply(e);
        }
        atEnd = read < 0;
        bytes += Math.max(0, read);
        if (bytes > mostBytes) {
            throw new IOException(
                    "Its reply is larger than the %d MB that are read.".formatted(Math.max(1, mostBytes / MEGABYTE)));
        }
        if (mostBytes <= Http.LARGEST_KEPT) {
            Activity.keeps(AS_TREE * Long.highestOneBit(bytes));
        }
        return read;
    }
}
