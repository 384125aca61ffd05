package interco.secret;

import static java.util.Objects.requireNonNull;

import interco.base.Ids;
import interco.base.StartFailure;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;

/** The file that holds the key: 64 hexadecimal digits, which only its owner can read. */
public final class KeyFile {
    private KeyFile() {}

    static byte[] readOrCreate(Path file) {
        try {
            if (!Files.exists(file)) {
                create(file.toAbsolutePath(), Ids.hash(Ids.secret() + Ids.secret()));
            }
            String text = Files.readString(file).strip();
            if (!text.matches("\\p{XDigit}{64}")) {
                throw new StartFailure("The key for secrets at %s must be 64 hexadecimal digits.".formatted(file));
            }
            return HexFormat.of().parseHex(text);
        } catch (IOException e) {
            throw new StartFailure("The key for secrets at %s can't be used: %s".formatted(file, e), e);
        }
    }

    /** Puts a restored key in its place, but never over another. */
    public static void put(Path file, String key) {
        try {
            create(file.toAbsolutePath(), key);
        } catch (IOException e) {
            throw new StartFailure("The key for secrets can't be written to %s: %s".formatted(file, e), e);
        }
        if (!Arrays.equals(readOrCreate(file), HexFormat.of().parseHex(key))) {
            throw new StartFailure(
                    "Another key for secrets is at %s, so nothing was restored. Move it away, or name another place with --secret-key-file."
                            .formatted(file));
        }
    }

    /** It appears whole or not at all, and never in place of one that another server has just made. */
    private static void create(Path file, String key) throws IOException {
        Path partial =
                Files.createTempFile(Files.createDirectories(requireNonNull(file.getParent())), "key", ".partial");
        try {
            Files.writeString(partial, key + "\n", StandardOpenOption.SYNC);
            Files.move(partial, file);
        } catch (FileAlreadyExistsException e) {
            Files.delete(partial);
        }
    }
}
