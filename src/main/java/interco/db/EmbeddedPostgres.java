package interco.db;

import static java.util.Objects.requireNonNull;

import com.sun.management.OperatingSystemMXBean;
import interco.base.Ids;
import interco.base.StartFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A durable PostgreSQL in a data folder: on loopback only, behind a random password, and for one server at a time. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final String USER = "interco";
    private static final String PID_FILE = "postmaster.pid";
    private static final String SETTINGS = """
            # Interco writes this file at every start. Put settings of your own in postgresql.auto.conf.
            listen_addresses = '127.0.0.1'
            port = %d
            unix_socket_directories = ''
            shared_buffers = %dMB
            wal_buffers = 64MB
            # Nothing replicates from it, so its log need not stay in the system's cache.
            wal_level = minimal
            max_wal_senders = 0
            # Else all commits stand still while a new file of the log is filled with zeros. Used files are used again anyway.
            wal_init_zero = off
            work_mem = 16MB
            max_wal_size = 2GB
            # Else a bulk load's pages all go to disk at the next checkpoint, and every commit waits behind them.
            backend_flush_after = 1MB
            random_page_cost = 1.1
            log_checkpoints = off
            log_error_verbosity = terse
            timezone = 'UTC'
            """;

    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
    private static final Duration WATCH = Duration.ofSeconds(1);

    private final ScheduledExecutorService watchman = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "database-watch");
        thread.setDaemon(true);
        return thread;
    });
    private final FileChannel lock;
    private final PostgresBinaries programs;
    private final Path cluster;
    private final Path log;
    private final DatabaseUrl url;

    public static EmbeddedPostgres start(Path dataFolder) {
        try {
            return new EmbeddedPostgres(dataFolder.toAbsolutePath().normalize());
        } catch (IOException e) {
            throw new StartFailure(
                    "The data folder %s can't be used: %s"
                            .formatted(
                                    dataFolder,
                                    e.getMessage() + (e instanceof AccessDeniedException ? " is not writable" : "")),
                    e);
        }
    }

    /** The database of the server that is running on a data folder, if one is. A folder without a database is refused. */
    public static Optional<DatabaseUrl> ofRunningServer(Path dataFolder) {
        Path folder = dataFolder.resolve("postgres");
        if (!Files.isDirectory(folder.resolve("cluster"))) {
            throw new StartFailure("%s is no data folder of Interco's, or can't be read. Pass --data or --database-url."
                    .formatted(dataFolder));
        }
        try (FileChannel probe =
                FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (probe.tryLock() != null) {
                return Optional.empty();
            }
            Matcher port = Pattern.compile("(?m)^port = (\\d+)")
                    .matcher(Files.readString(folder.resolve("cluster/postgresql.conf")));
            return Optional.of(urlOf(port.find() ? Integer.parseInt(port.group(1)) : 0, folder));
        } catch (IOException e) {
            throw new StartFailure("The data folder %s can't be used: %s".formatted(dataFolder, e), e);
        }
    }

    private static DatabaseUrl urlOf(int port, Path folder) throws IOException {
        return new DatabaseUrl(
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres",
                USER,
                Files.readString(folder.resolve("password")).strip(),
                folder);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task logs its own failures.
    private EmbeddedPostgres(Path dataFolder) throws IOException {
        Path folder = Files.createDirectories(dataFolder.resolve("postgres"));
        if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
            Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        }
        lock = FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (lock.tryLock() == null) {
            lock.close();
            throw new StartFailure(
                    "The data folder %s is in use by another Interco. Stop that one, or pass another --data."
                            .formatted(dataFolder));
        }
        programs = new PostgresBinaries(folder);
        cluster = folder.resolve("cluster");
        log = folder.resolve("log");
        Path password = folder.resolve("password");
        if (!Files.isDirectory(cluster)) {
            create(folder, password);
        }
        stopOrphan();
        int port = freePort();
        Files.writeString(cluster.resolve("postgresql.conf"), SETTINGS.formatted(port, buffers()));
        require(launch(), "start");
        watchman.scheduleWithFixedDelay(this::revive, WATCH.toMillis(), WATCH.toMillis(), TimeUnit.MILLISECONDS);
        url = urlOf(port, folder);
    }

    /** In MB: a sixteenth of the machine's or the container's memory, from 256 MB to 2 GB. They are taken only as they are filled. */
    private static long buffers() {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        return Math.max(256, Math.min(2048, memory / 16 / (1024 * 1024)));
    }

    private boolean launch() throws IOException {
        return programs.run(log, "pg_ctl", "start", "--wait", "--timeout=280", "-D", cluster.toString());
    }

    /** Starts it again if it has died. */
    private synchronized void revive() {
        try {
            if (!watchman.isShutdown()
                    && !postmaster().filter(EmbeddedPostgres::isRunning).isPresent()) {
                LOG.warn("The embedded database has stopped, and is started again. Its log is {}.", log);
                stopOrphan();
                require(launch(), "start");
            }
        } catch (IOException | StartFailure e) {
            LOG.warn("The embedded database could not be started again.", e);
        }
    }

    /** A process that has ended counts as alive until its parent has noticed, but no longer has a program. */
    public static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    private Optional<ProcessHandle> postmaster() throws IOException {
        Path pidFile = cluster.resolve(PID_FILE);
        return !Files.exists(pidFile)
                ? Optional.empty()
                : Files.readAllLines(pidFile).stream()
                        .findFirst()
                        .filter(line -> line.matches("\\d{1,10}"))
                        .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)));
    }

    public DatabaseUrl url() {
        return url;
    }

    private void create(Path folder, Path password) throws IOException {
        Files.writeString(
                password,
                Ids.secret(),
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.SYNC);
        Path partial = PostgresBinaries.emptied(folder.resolve("cluster.partial"));
        require(
                programs.run(
                        log,
                        "initdb",
                        "-D",
                        partial.toString(),
                        "--username=" + USER,
                        "--pwfile=" + password,
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C",
                        "--locale-provider=builtin",
                        "--builtin-locale=C.UTF-8"),
                "be created");
        Files.move(partial, cluster, StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * A killed server leaves its database running. After a reboot the id in the file may belong to any process, which
     * must not be signalled.
     */
    private void stopOrphan() throws IOException {
        String command =
                postmaster().flatMap(process -> process.info().command()).orElse("");
        if (command.startsWith(requireNonNull(cluster.getParent()).toRealPath().toString())) {
            require(stop(), "be stopped after the last run");
        } else if (!command.contains("postgres")) {
            Files.deleteIfExists(cluster.resolve(PID_FILE));
        }
    }

    private boolean stop() throws IOException {
        return programs.run(log, "pg_ctl", "stop", "--wait", "--mode=fast", "-D", cluster.toString());
    }

    private void require(boolean succeeded, String action) {
        if (!succeeded) {
            throw failure(action, log);
        }
    }

    static StartFailure failure(String action, Path log) {
        return new StartFailure(
                Disk.isFull(log.getParent())
                        ? "The embedded database could not %s: the disk of %s is full. Make room on it, and start again."
                                .formatted(action, log.getParent())
                        : "The embedded database could not %s. Its log is %s.".formatted(action, log));
    }

    private static int freePort() throws IOException {
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return probe.getLocalPort();
        }
    }

    @Override
    public synchronized void close() {
        if (watchman.isShutdown()) {
            return;
        }
        watchman.shutdown();
        try (lock) {
            stop();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
