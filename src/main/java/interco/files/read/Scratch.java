package interco.files.read;

import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/** A temporary file that only this process's user can read, and that closing removes. */
public final class Scratch implements AutoCloseable {
    private static final String PREFIX = "interco-file-";
    private static final int USUAL_PACKING = 10;
    private static final Duration ABANDONED = Duration.ofHours(12);

    private final Path path;

    public Scratch() {
        try {
            path = Files.createTempFile(PREFIX, ".tmp");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Removes the files that a killed server left. Younger ones may be those of another server on this machine. */
    public static void sweep(Path folder, Instant now) {
        for (File file :
                requireNonNullElse(folder.toFile().listFiles((parent, name) -> name.startsWith(PREFIX)), new File[0])) {
            if (file.lastModified() < now.minus(ABANDONED).toEpochMilli()) {
                file.delete();
            }
        }
    }

    /** Receives an upload, and stops as soon as it is past the limit. */
    public static Scratch of(InputStream upload) {
        Scratch scratch = new Scratch();
        try (OutputStream out = scratch.write()) {
            byte[] buffer = new byte[64 * 1024];
            long size = 0;
            for (int read; (read = receive(upload, buffer)) >= 0; ) {
                size += read;
                if (size > FileLimits.LARGEST_FILE) {
                    throw FileLimits.fileTooLarge();
                }
                out.write(buffer, 0, read);
            }
            return scratch;
        } catch (IOException e) {
            scratch.close();
            throw new UncheckedIOException(e);
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    private static int receive(InputStream upload, byte[] buffer) {
        try {
            return upload.read(buffer);
        } catch (IOException e) {
            throw new Refusal(
                    Refusal.Kind.UNREADABLE, "The upload broke off before the end of the file. Send it again.");
        }
    }

    public Path path() {
        return path;
    }

    public long size() {
        return path.toFile().length();
    }

    /** About how much there is to read, since a workbook is packed. */
    public long bulk() {
        try (InputStream in = read()) {
            return size() * (in.read() == 'P' && in.read() == 'K' ? USUAL_PACKING : 1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes it from the start. */
    public OutputStream write() throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(path), 64 * 1024);
    }

    public InputStream read() throws IOException {
        return Files.newInputStream(path);
    }

    @Override
    public void close() {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
