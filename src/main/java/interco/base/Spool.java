package interco.base;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Pages kept in a temporary file that only this process can read, and that goes when it is closed. */
public final class Spool implements AutoCloseable {
    private static final long MOST_BYTES = 4L << 30;
    private static final int MOST_PAGES = 100_000;

    private final FileChannel file;
    private final List<Integer> lengths = new ArrayList<>();

    public Spool() {
        try {
            file = FileChannel.open(
                    Files.createTempFile("interco-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Tells whether there is room for more. */
    public boolean add(byte[] page) {
        try {
            Channels.newOutputStream(file).write(page);
            lengths.add(page.length);
            return file.size() < MOST_BYTES && lengths.size() < MOST_PAGES;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int count() {
        return lengths.size();
    }

    public void forEach(Consumer<byte[]> reader) {
        try {
            InputStream pages = Channels.newInputStream(file.position(0));
            for (int length : lengths) {
                reader.accept(pages.readNBytes(length));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
