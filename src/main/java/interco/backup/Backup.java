package interco.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.base.Json;
import interco.base.StartFailure;
import interco.db.DatabaseUrl;
import interco.db.Schema;
import interco.db.StoredTable;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Writes a database, as of one moment, into one file. Servers may go on working meanwhile. */
public final class Backup {
    /** Their rows last minutes or hours, and a session that has been ended must not come back. */
    private static final Set<String> PASSING = Set.of("session", "sign_in_attempt", "transfer_part");

    /** The file of the key for secrets, and the print by which a database knows that key. */
    public record Key(Path file, String print) {}

    private final Handle sql;
    private final ZipOutputStream zip;

    private Backup(Handle sql, ZipOutputStream zip) {
        this.sql = sql;
        this.zip = zip;
    }

    /** The file appears whole or not at all, and only its owner can read it. The key goes into it if one is given. */
    public static void write(DatabaseUrl url, Path file, @Nullable Key key) {
        if (Files.exists(file)) {
            throw new StartFailure("%s exists already. Give the backup another name.".formatted(file));
        }
        try (Connection connection = url.connect();
                Handle sql = Jdbi.open(connection)) {
            Path partial =
                    Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), "backup", ".partial");
            try {
                try (ZipOutputStream zip =
                        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(partial)))) {
                    zip.setLevel(Deflater.BEST_SPEED);
                    connection.setAutoCommit(false);
                    try {
                        new Backup(sql, zip).fill(url, key);
                    } finally {
                        connection.rollback();
                        connection.setAutoCommit(true);
                    }
                }
                try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                    written.force(true);
                }
                Files.move(partial, file);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new StartFailure("%s can't be written: %s".formatted(file, e), e);
        } catch (SQLException | JdbiException e) {
            throw url.failure(e);
        }
    }

    private void fill(DatabaseUrl url, @Nullable Key key) throws IOException, SQLException {
        sql.execute("set transaction isolation level repeatable read, read only");
        int schema = Schema.versionOf(sql);
        if (schema == 0) {
            throw new StartFailure("The database at %s holds no Interco environment.".formatted(url));
        }
        if (key != null
                && sql.select("select exists (select from environment where key_print <> ?)", key.print)
                        .mapTo(Boolean.class)
                        .one()) {
            throw new StartFailure(
                    "The key at %s is not the one of this database's secrets, so no backup was made. Give the server's --data, or its --secret-key-file."
                            .formatted(key.file));
        }
        List<StoredTable> tables = StoredTable.all(sql).stream()
                .filter(table -> !PASSING.contains(table.name()))
                .toList();
        List<Integer> companies = sql.createQuery("select id from company order by id")
                .mapTo(Integer.class)
                .list();
        for (StoredTable table : tables) {
            zip.putNextEntry(new ZipEntry(Manifest.entryOf(table)));
            if (table.isolated()) {
                // Row-level security binds the tables' owner too, who sees one company at a time.
                for (int company : companies) {
                    sql.execute("set local interco.company = " + company);
                    copy(table, "company_id = " + company);
                }
            } else {
                copy(table, "true");
            }
        }
        if (key != null) {
            zip.putNextEntry(new ZipEntry(Manifest.KEY_ENTRY));
            Files.copy(key.file, zip);
        }
        zip.putNextEntry(new ZipEntry(Manifest.ENTRY));
        zip.write(Json.write(new Manifest(Manifest.FORMAT, schema, Instant.now(), tables, sequences()))
                .getBytes(UTF_8));
    }

    private void copy(StoredTable table, String condition) throws IOException, SQLException {
        sql.getConnection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut(
                        "copy (select %s from %s where %s) to stdout"
                                .formatted(table.quotedColumns(), table.quoted(), condition),
                        zip);
    }

    /** A sequence ignores the snapshot, so each is at or past every number in the rows. */
    private Map<String, Long> sequences() {
        return sql.createQuery(
                        "select sequencename, last_value from pg_sequences where schemaname = current_schema() and last_value is not null")
                .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }
}
