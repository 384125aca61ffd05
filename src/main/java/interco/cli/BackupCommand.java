package interco.cli;

import interco.backup.Backup;
import interco.secret.Vault;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        mixinStandardHelpOptions = true,
        versionProvider = Main.class,
        description = "Writes the whole environment into one file, also while it runs.")
final class BackupCommand implements Runnable {
    @Parameters(paramLabel = "FILE", description = "The file to write. It holds all data, and secrets.")
    private Path file = Path.of("");

    @Mixin
    private Storage storage = new Storage();

    @Override
    public void run() {
        boolean withKey = storage.secretKeyFile == null && Files.exists(storage.key());
        storage.withExisting(url ->
                Backup.write(url, file, withKey ? new Backup.Key(storage.key(), Vault.printOf(storage.key())) : null));
        System.out.println("The backup is in %s. %s"
                .formatted(
                        file,
                        withKey
                                ? "It holds the key for secrets, so keep it safe."
                                : "The key for secrets is not in it, and a restore needs that too."));
    }
}
