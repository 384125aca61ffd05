package interco.db;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells when a disk is full. */
final class Disk {
    /** PostgreSQL stops without room for a new file of its log, which is 16 MB. */
    private static final long LEAST = 32L * 1024 * 1024;

    private static final String DISK_FULL = "53100";

    private Disk() {}

    static boolean isFull(@Nullable Path folder) {
        return folder != null && folder.toFile().exists() && folder.toFile().getUsableSpace() < LEAST;
    }

    static boolean isCauseOf(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(cause -> (cause instanceof SQLException sql && DISK_FULL.equals(sql.getSQLState()))
                        || (cause instanceof IOException
                                && String.valueOf(cause.getMessage()).contains("No space left on device")));
    }
}
