package interco.files.export;

import interco.files.read.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/**
 * A finished file on its way to a client. It waits on disk, so that a slow client holds no database connection and a
 * failure comes before the first byte. Its name is made of codes, and is safe in a header.
 */
public record Download(String filename, ExportFormat format, Scratch file, Unpacking unpacking) {
    public interface Unpacking {
        InputStream of(InputStream stored) throws IOException;
    }

    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    public static Download of(String filename, ExportFormat format, Content content) {
        Scratch file = new Scratch();
        try (OutputStream out = file.write()) {
            content.writeTo(out);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e instanceof IOException failure ? new UncheckedIOException(failure) : (RuntimeException) e;
        }
        return new Download(filename, format, file, stored -> stored);
    }

    /** The bytes. Closing the stream removes the file. */
    public InputStream open() {
        try {
            return unpacking.of(Files.newInputStream(file.path(), StandardOpenOption.DELETE_ON_CLOSE));
        } catch (IOException e) {
            file.close();
            throw new UncheckedIOException(e);
        }
    }

    public String disposition() {
        return "attachment; filename=\"" + filename + "\"";
    }
}
