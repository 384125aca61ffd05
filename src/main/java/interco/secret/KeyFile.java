package interco.secret;

import static java.util.Objects.requireNonNull;

import interco.base.Ids;
import interco.base.StartFailure;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;

/** The file that holds the key: 64 hexadecimal digits, which only its owner can read. */
final class KeyFile {
    private KeyFile() {}

    static byte[] readOrCreate(Path file) {
        try {
            if (!Files.exists(file)) {
                create(file.toAbsolutePath());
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

    /** It appears whole or not at all, and never in place of one that another server has just made. */
    private static void create(Path file) throws IOException {
        Path partial =
                Files.createTempFile(Files.createDirectories(requireNonNull(file.getParent())), "key", ".partial");
        try {
            Files.writeString(partial, Ids.hash(Ids.secret() + Ids.secret()) + "\n", StandardOpenOption.SYNC);
            Files.move(partial, file);
        } catch (FileAlreadyExistsException e) {
            Files.delete(partial);
        }
    }
}
