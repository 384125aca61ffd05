package interco.secret;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.access.Environment;
import interco.db.Database;
import interco.testing.TestPostgres;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VaultTest {
    @TempDir
    Path folder;

    @Test
    void aSecretOpensOnlyForItsCompanyAndItsKeyWhichTheDatabaseThenInsistsOn() {
        try (Database database = new Database(TestPostgres.freshDatabase(), Clock.systemUTC())) {
            Environment.open(database, false);
            Vault vault = Vault.open(database, folder.resolve("first"), false);
            Vault other = Vault.open(database, folder.resolve("second"), false);
            String stored = database.in(1, tx -> vault.seal(tx, "hush"));

            assertThat(Vault.open(database, folder.resolve("first"), false).open(1, stored))
                    .contains("hush");
            assertThat(vault.open(2, stored)).isEmpty();
            assertThat(other.open(1, stored)).isEmpty();
            assertThatThrownBy(() -> database.in(1, tx -> other.seal(tx, "x"))).hasMessageContaining("another key");
            assertThatThrownBy(() -> Vault.open(database, folder.resolve("second"), false))
                    .hasMessageContaining("another key");
            assertThatThrownBy(() -> Vault.open(database, folder.resolve("lost"), false))
                    .hasMessageContaining("--forget-secrets");

            Vault fresh = Vault.open(database, folder.resolve("lost"), true);
            assertThat(fresh.open(1, database.in(1, tx -> fresh.seal(tx, "new"))))
                    .contains("new");
        }
    }
}
