package interco.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Ids;
import interco.base.Json;
import interco.base.StartFailure;
import interco.base.Text;
import interco.db.DatabaseUrl;
import interco.db.Schema;
import interco.db.StoredTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.PGConnection;

/** A backup that has been read through and found whole, ready to be loaded into an empty database. */
public final class Restore implements AutoCloseable {
    private final ZipFile zip;
    private final Manifest manifest;

    private Restore(ZipFile zip, Manifest manifest) {
        this.zip = zip;
        this.manifest = manifest;
    }

    public static Restore open(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new StartFailure("There is no file %s.".formatted(file));
        }
        try {
            ZipFile zip = new ZipFile(file.toFile());
            try {
                return new Restore(zip, verify(zip));
            } catch (IOException | RuntimeException e) {
                zip.close();
                throw e;
            }
        } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
            throw new StartFailure(
                    "%s is damaged, or is no backup of Interco's, so nothing was restored: %s"
                            .formatted(file, Text.line(String.valueOf(e.getMessage()))),
                    e);
        }
    }

    private static Manifest verify(ZipFile zip) throws IOException {
        for (ZipEntry entry : Collections.list(zip.entries())) {
            try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                content.transferTo(OutputStream.nullOutputStream());
                if (content.getChecksum().getValue() != entry.getCrc()) {
                    throw new IOException("the checksum of %s is wrong".formatted(entry.getName()));
                }
            }
        }
        JsonNode json = Json.MAPPER.readTree(read(zip, Manifest.ENTRY));
        if (json.path("format").asInt() > Manifest.FORMAT || json.path("schema").asInt() > Schema.LATEST) {
            throw new StartFailure(
                    "The backup is from a later release of Interco. Restore it with that release, or a later one.");
        }
        if (!json.path("tables").isArray()) {
            throw new IOException("it lists no tables");
        }
        Manifest manifest = Json.MAPPER.treeToValue(json, Manifest.class);
        Set<String> names = new HashSet<>(Set.of(Manifest.ENTRY, Manifest.KEY_ENTRY));
        for (StoredTable table : manifest.tables()) {
            read(zip, Manifest.entryOf(table)).close();
            names.add(Manifest.entryOf(table));
        }
        if (!zip.stream().map(ZipEntry::getName).allMatch(names::contains)) {
            throw new IOException("it has a part that does not belong");
        }
        return manifest;
    }

    private static InputStream read(ZipFile zip, String name) throws IOException {
        return zip.getInputStream(
                Optional.ofNullable(zip.getEntry(name)).orElseThrow(() -> new IOException("it lacks " + name)));
    }

    public Instant madeAt() {
        return manifest.madeAt();
    }

    /** The text of the key for secrets, unless that was kept apart. */
    public Optional<String> key() {
        if (zip.getEntry(Manifest.KEY_ENTRY) == null) {
            return Optional.empty();
        }
        try (InputStream key = read(zip, Manifest.KEY_ENTRY)) {
            return Optional.of(new String(key.readAllBytes(), UTF_8).strip());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Builds the schema as the backup knew it, loads all rows in one transaction, and migrates on from there. A restore that was
     * cut short leaves tables without rows, and can be run again.
     *
     * @param beforeLoading run once the database is known to be empty
     */
    public void into(DatabaseUrl url, Runnable beforeLoading) {
        try (Connection connection = url.connect();
                Handle sql = Jdbi.open(connection)) {
            int version = Schema.versionOf(sql);
            if (version > manifest.schema()
                    || (version > 0
                            && sql.createQuery("select exists (select from environment)")
                                    .mapTo(Boolean.class)
                                    .one())) {
                throw new StartFailure(
                        "The database already holds an environment, so nothing was restored. Give a new data folder, or an empty database.");
            }
            beforeLoading.run();
            Schema.migrate(url, manifest.schema());
            sql.useTransaction(this::load);
            Schema.migrate(url, Schema.LATEST);
        } catch (SQLException | JdbiException e) {
            throw url.failure(e);
        }
    }

    private void load(Handle sql) throws SQLException {
        List<StoredTable> isolated =
                manifest.tables().stream().filter(StoredTable::isolated).toList();
        isolated.forEach(table -> sql.execute("alter table %s no force row level security".formatted(table.quoted())));
        for (StoredTable table : manifest.tables()) {
            try (InputStream rows = read(zip, Manifest.entryOf(table))) {
                sql.getConnection()
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("copy %s (%s) from stdin".formatted(table.quoted(), table.quotedColumns()), rows);
            } catch (IOException e) {
                throw new StartFailure("The backup could not be read, so nothing was restored: " + e.getMessage(), e);
            }
        }
        manifest.sequences()
                .forEach((name, value) ->
                        sql.execute("select setval(cast(? as regclass), ?)", StoredTable.quote(name), value));
        // The log's numbers will now be given again, to other changes, so a cursor of the feed must not pass for one of
        // them.
        sql.execute("update change_counter set epoch = ?", Ids.secret().substring(0, 8));
        sql.execute("update job set due_at = least(due_at, ?), lease = null, leased_until = null", manifest.madeAt());
        // Subscribers are told at once, and find that their cursors no longer match.
        sql.execute(
                "insert into job (company_id, kind, subject, due_at) select company_id, 'notify', id, ? from topic_register on conflict do nothing",
                manifest.madeAt());
        isolated.forEach(table -> sql.execute("alter table %s force row level security".formatted(table.quoted())));
        manifest.tables().forEach(table -> sql.execute("analyze " + table.quoted()));
    }

    @Override
    public void close() {
        try {
            zip.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
