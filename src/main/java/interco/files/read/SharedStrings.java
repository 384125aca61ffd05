package interco.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A workbook's table of texts. The first ones stay in memory; the rest, which may outgrow the heap, go to disk. */
final class SharedStrings implements Closeable {
    private static final int IN_MEMORY = 16 * 1024 * 1024;
    private static final int OVERHEAD = 48;

    private final List<String> first = new ArrayList<>();
    private long held;
    private @Nullable Overflow overflow;

    void add(String text) throws IOException {
        held += OVERHEAD + 2L * text.length();
        if (held <= IN_MEMORY) {
            first.add(text);
            return;
        }
        if (overflow == null) {
            overflow = new Overflow();
        }
        overflow.add(text);
    }

    String get(int index) throws IOException {
        if (index >= 0 && index < first.size()) {
            return first.get(index);
        }
        if (index < 0 || overflow == null) {
            throw XmlPart.damaged();
        }
        return overflow.get(index - first.size());
    }

    @Override
    public void close() throws IOException {
        if (overflow != null) {
            overflow.texts.close();
            overflow.ends.close();
        }
    }

    /** The texts end to end, and where each one ends. */
    private static final class Overflow {
        private final Spool texts = new Spool();
        private final Spool ends = new Spool();
        private long end;
        private int count;

        Overflow() throws IOException {
            ends.out.writeLong(0);
        }

        void add(String text) throws IOException {
            byte[] bytes = text.getBytes(UTF_8);
            texts.out.write(bytes);
            end += bytes.length;
            ends.out.writeLong(end);
            count++;
        }

        String get(int index) throws IOException {
            if (index >= count) {
                throw XmlPart.damaged();
            }
            ByteBuffer span = ends.read((long) index * Long.BYTES, 2 * Long.BYTES);
            long start = span.getLong();
            return UTF_8.decode(texts.read(start, (int) (span.getLong() - start)))
                    .toString();
        }
    }

    private static final class Spool implements Closeable {
        private final Scratch file = new Scratch();
        private final DataOutputStream out = new DataOutputStream(file.write());
        private final FileChannel in = FileChannel.open(file.path());

        Spool() throws IOException {}

        ByteBuffer read(long position, int length) throws IOException {
            out.flush();
            ByteBuffer bytes = ByteBuffer.allocate(length);
            while (bytes.hasRemaining()) {
                if (in.read(bytes, position + bytes.position()) < 0) {
                    throw XmlPart.damaged();
                }
            }
            return bytes.flip();
        }

        @Override
        public void close() throws IOException {
            try (file;
                    in) {
                out.close();
            }
        }
    }
}
