package interco.cli;

import interco.backup.Restore;
import interco.secret.KeyFile;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        mixinStandardHelpOptions = true,
        versionProvider = Main.class,
        description = "Loads a backup into a new data folder or an empty database.")
final class RestoreCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "A backup from this release or an earlier one.")
    private Path file = Path.of("");

    @Mixin
    private Storage storage = new Storage();

    @Override
    public void run() {
        try (Restore backup = Restore.open(file)) {
            storage.with(url -> backup.into(url, () -> backup.key().ifPresent(key -> KeyFile.put(storage.key(), key))));
            System.out.println(
                    "The backup of %s is restored.%s"
                            .formatted(
                                    backup.madeAt().truncatedTo(ChronoUnit.SECONDS),
                                    backup.key().isPresent()
                                            ? " Its key for secrets is at %s."
                                                    .formatted(storage.key().toAbsolutePath())
                                            : " Its key for secrets was kept apart: name that with --secret-key-file when you start the server."));
        }
    }
}
