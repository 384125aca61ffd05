package interco.sync.remote;

import interco.base.Text;
import interco.broker.spi.FileFolder;
import interco.connector.OpenConnector;
import interco.files.read.FileLimits;
import interco.files.read.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The files of a folder that a sync's pattern means. */
public final class FolderFiles {
    private static final Pattern TEMPORARY =
            Pattern.compile("(?is)[.~].*|.*(\\.(tmp|temp|part|partial|filepart|crdownload|lock|swp)|~)");
    private static final Duration LONGEST_DOWNLOAD = Duration.ofMinutes(30);

    private FolderFiles() {}

    /** In the order of their names. A star stands for anything, and case doesn't count. */
    public static List<FileFolder.File> matching(OpenConnector connector, String pattern) {
        List<String> parts = List.of(pattern.toLowerCase(Locale.ROOT).split("\\*", -1));
        return connector.files(FileFolder::files).stream()
                .filter(file -> Text.isOneLine(file.name())
                        && !TEMPORARY.matcher(file.name()).matches()
                        && fits(file.name().toLowerCase(Locale.ROOT), parts))
                .sorted(Comparator.comparing(FileFolder.File::name))
                .toList();
    }

    private static boolean fits(String name, List<String> parts) {
        if (parts.size() == 1 || !name.startsWith(parts.get(0))) {
            return name.equals(parts.get(0));
        }
        int at = parts.get(0).length();
        for (String part : parts.subList(1, parts.size() - 1)) {
            at = name.indexOf(part, at);
            if (at < 0) {
                return false;
            }
            at += part.length();
        }
        return name.substring(at).endsWith(parts.get(parts.size() - 1));
    }

    /** Of several full lists, the one that counts. Names with a date in them don't always sort by it. */
    public static Optional<FileFolder.File> newest(List<FileFolder.File> files) {
        return files.stream()
                .max(Comparator.comparing(FileFolder.File::changedAt).thenComparing(FileFolder.File::name));
    }

    public static Scratch download(OpenConnector connector, FileFolder.File file) {
        if (file.size() > FileLimits.LARGEST_FILE) {
            throw FileLimits.fileTooLarge();
        }
        Scratch copy = new Scratch();
        try {
            connector.files(folder -> {
                long deadline = System.nanoTime() + LONGEST_DOWNLOAD.toNanos();
                try (InputStream in = folder.read(file.name());
                        OutputStream out = copy.write()) {
                    byte[] buffer = new byte[64 * 1024];
                    // One that has grown is read no further, and is found to have changed afterwards.
                    for (long size = 0, read; size <= file.size() && (read = in.read(buffer)) >= 0; size += read) {
                        out.write(buffer, 0, (int) read);
                        if (System.nanoTime() - deadline > 0) {
                            throw new IOException("Fetching %s took longer than half an hour.".formatted(file.name()));
                        }
                    }
                }
                return true;
            });
            return copy;
        } catch (RuntimeException e) {
            copy.close();
            throw e;
        }
    }
}
