package interco.cli;

import static java.util.Objects.requireNonNullElse;

import interco.db.DatabaseUrl;
import interco.db.EmbeddedPostgres;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where an environment is kept. */
final class Storage {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:INTERCO_DATA:-data}",
            description = "The folder of the embedded database (${DEFAULT-VALUE}).")
    Path data = Path.of("");

    @Option(
            names = "--database-url",
            paramLabel = "URL",
            defaultValue = "${env:INTERCO_DATABASE_URL}",
            description = "An outside PostgreSQL, 15 or newer: postgres://user:password@host:5432/database.")
    @Nullable
    String databaseUrl;

    @Option(
            names = "--secret-key-file",
            paramLabel = "FILE",
            defaultValue = "${env:INTERCO_SECRET_KEY_FILE}",
            description =
                    "Keeps the key that encrypts secrets here, and out of backups. It is else secret.key in the data folder.")
    @Nullable
    Path secretKeyFile;

    Path key() {
        return requireNonNullElse(secretKeyFile, data.resolve("secret.key"));
    }

    /** Works on the database of an environment that exists, whether its server is running or not. */
    void withExisting(Consumer<DatabaseUrl> work) {
        Optional<DatabaseUrl> running = databaseUrl != null ? Optional.empty() : EmbeddedPostgres.ofRunningServer(data);
        running.ifPresentOrElse(work, () -> with(work));
    }

    void with(Consumer<DatabaseUrl> work) {
        if (databaseUrl != null) {
            work.accept(DatabaseUrl.parse(databaseUrl));
            return;
        }
        try (EmbeddedPostgres postgres = EmbeddedPostgres.start(data)) {
            Runtime.getRuntime().addShutdownHook(new Thread(postgres::close));
            work.accept(postgres.url());
        }
    }
}
