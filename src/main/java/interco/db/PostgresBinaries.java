package interco.db;

import static java.util.Objects.requireNonNull;

import interco.base.StartFailure;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL programs that the jar carries, unpacked into a folder. */
final class PostgresBinaries {
    private static final String VERSION = "17.11";
    private static final Duration LONGEST_COMMAND = Duration.ofMinutes(5);

    private final Path home;

    PostgresBinaries(Path folder) throws IOException {
        if (System.getProperty("os.name").equals("Linux")) {
            requireGlibc(Path.of("/"));
        }
        home = folder.resolve("programs-" + VERSION);
        if (!Files.isDirectory(home)) {
            Path partial = emptied(folder.resolve("programs.partial"));
            unpack(partial);
            Files.move(partial, home, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Without its loader, the system says of each program only that there is no such file. */
    static void requireGlibc(Path root) {
        if (Stream.of("lib64/ld-linux-x86-64.so.2", "lib/ld-linux-aarch64.so.1")
                .map(root::resolve)
                .noneMatch(Files::exists)) {
            throw new StartFailure(
                    "The embedded PostgreSQL needs glibc, which this system lacks, as Alpine does. Pass --database-url, or use a system with glibc, such as Debian.");
        }
    }

    /** Clears what a killed start may have left at a path. */
    static Path emptied(Path folder) throws IOException {
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
        return folder;
    }

    /** Runs a program to its end, with its output in the log, and tells whether it succeeded. */
    boolean run(Path log, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(asOrdinaryUser());
        command.add(home.resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));
        return succeeds(new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile())));
    }

    /** PostgreSQL refuses to run as root. In a user namespace of its own it is not root, and still owns its files. */
    private static List<String> asOrdinaryUser() {
        if (!"root".equals(System.getProperty("user.name"))) {
            return List.of();
        }
        String advice =
                "PostgreSQL can't run as root, and \"unshare -U\" is not allowed here. Run Interco as an ordinary user, or pass --database-url.";
        try {
            if (succeeds(new ProcessBuilder("unshare", "-U", "true").redirectError(ProcessBuilder.Redirect.DISCARD))) {
                return List.of("unshare", "-U");
            }
        } catch (IOException e) {
            throw new StartFailure(advice, e);
        }
        throw new StartFailure(advice);
    }

    private static boolean succeeds(ProcessBuilder command) throws IOException {
        Process process = command.start();
        try {
            return process.waitFor(LONGEST_COMMAND.toSeconds(), TimeUnit.SECONDS) && process.exitValue() == 0;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("Interrupted while waiting for " + command.command(), e);
        }
    }

    private static void unpack(Path target) throws IOException {
        String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String platform = (os.contains("mac") ? "darwin" : os.contains("windows") ? "windows" : "linux")
                + ("aarch64".equals(System.getProperty("os.arch")) ? "-arm_64" : "-x86_64");
        InputStream archive = PostgresBinaries.class.getResourceAsStream("/postgres-" + platform + ".txz");
        if (archive == null) {
            throw new StartFailure(
                    "This jar has no PostgreSQL for %s. Build it on this kind of machine, or pass --database-url."
                            .formatted(platform));
        }
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = entry.resolveIn(target);
                Files.createDirectories(entry.isDirectory() ? file : requireNonNull(file.getParent()));
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, file);
                    file.toFile().setExecutable((entry.getMode() & 0100) != 0);
                }
            }
        }
    }
}
