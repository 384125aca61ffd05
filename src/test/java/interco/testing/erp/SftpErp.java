package interco.testing.erp;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.PublicKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** A real SSH server with two host keys, and a system behind it that leaves and takes full lists. */
public final class SftpErp implements Erp {
    public static final String PASSWORD = "the-sftp-password";
    public static final List<KeyPair> HOST_KEYS = List.of(key("ssh-ed25519"), key("ecdsa-sha2-nistp256"));

    public final Path folder;
    public final AtomicInteger signIns = new AtomicInteger();
    public volatile PublicKey userKey;

    private final SshServer server = SshServer.setUpDefaultServer();
    private final Map<String, List<String>> customers = new TreeMap<>();
    private long seconds = 1_700_000_000;

    public SftpErp() {
        try {
            Path root = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "sftp");
            folder = Files.createDirectory(root.resolve("box"));
            server.setHost("127.0.0.1");
            server.setKeyPairProvider(KeyPairProvider.wrap(HOST_KEYS));
            server.setPasswordAuthenticator(
                    (user, password, session) -> signIns.incrementAndGet() > 0 && password.equals(PASSWORD));
            server.setPublickeyAuthenticator(
                    (user, key, session) -> userKey != null && KeyUtils.compareKeys(key, userKey));
            server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
            server.setFileSystemFactory(new VirtualFileSystemFactory(root));
            server.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static KeyPair key(String type) {
        try {
            return KeyUtils.generateKeyPair(type, 256);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public int port() {
        return server.getPort();
    }

    /** Each is a second newer than the last. */
    public void file(String name, byte[] content) {
        try {
            Files.setLastModifiedTime(
                    Files.write(folder.resolve(name), content), FileTime.from(Instant.ofEpochSecond(++seconds)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void file(String name, String content) {
        file(name, content.getBytes(UTF_8));
    }

    /** By name, without the byte-order mark. */
    public NavigableMap<String, String> files() {
        NavigableMap<String, String> files = new TreeMap<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path path : paths.toList()) {
                files.put(path.getFileName().toString(), Files.readString(path).replace("\ufeff", ""));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return files;
    }

    @Override
    public String connector() {
        return "{kind: 'sftp', name: 'Folder', host: '127.0.0.1', port: %d, user: 'erp', secret: '%s', hostKey: '%s', folder: '/box'}"
                .formatted(
                        port(),
                        PASSWORD,
                        KeyUtils.getFingerPrint(HOST_KEYS.get(0).getPublic()));
    }

    @Override
    public String sync(String direction) {
        return "entity: '%s', files: 'full', fields: [{field: 'no', remote: 'Number'}, {field: 'name', remote: 'Title'}, {field: 'limit', remote: 'Credit'}]"
                .formatted(direction.equals("read") ? "out.csv" : "in-*.csv");
    }

    private void export() {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().build(text)) {
            csv.writeRecord("Number", "Title", "Credit");
            customers.values().forEach(csv::writeRecord);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        file("out.csv", text.toString());
    }

    @Override
    public void put(String no, String name, String limit) {
        customers.put(no, List.of(no, name, limit));
        export();
    }

    @Override
    public void remove(String no) {
        customers.remove(no);
        export();
    }

    @Override
    public Map<String, String> customers() {
        Map.Entry<String, String> last = files().floorEntry("in-~");
        try (CsvReader<NamedCsvRecord> rows = CsvReader.builder()
                .ofNamedCsvRecord(last == null ? files().getOrDefault("out.csv", "") : last.getValue())) {
            return rows.stream()
                    .collect(Collectors.toMap(
                            row -> row.getField("Number"),
                            row -> Erp.line(row.getField("Title"), row.getField("Credit"))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public long writes() {
        return files().headMap("in-~").size();
    }

    @Override
    public void close() {
        try {
            server.stop(true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
