package interco.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.base.StartFailure;
import interco.cli.Demo;
import interco.db.Database;
import interco.db.DatabaseUrl;
import interco.db.Schema;
import interco.secret.Vault;
import interco.testing.TestCompany;
import interco.testing.TestPostgres;
import interco.testing.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackupTest {
    @RegisterExtension
    static World here = World.stepped();

    @RegisterExtension
    static World there = World.stepped();

    @TempDir
    Path folder;

    private Path backUp(World world) {
        Path file = folder.resolve("backup");
        Backup.write(world.databaseUrl(), file, null);
        return file;
    }

    private static DatabaseUrl restore(Path file, DatabaseUrl target) {
        try (Restore backup = Restore.open(file)) {
            backup.into(target, () -> {});
        }
        return target;
    }

    private static void settle() {
        for (int minute = 0; minute < 2; minute++) {
            Stream.of(here, there).forEach(world -> world.pass(Duration.ofMinutes(1)));
            World.settle(here, there);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSubscriberEndsUpRightWhicheverSideIsRestored(boolean publisher) {
        TestCompany hub = here.company().table("item", "no", "name").publish("items", "item");
        TestCompany spoke = there.company().link(hub, "http");
        String subscription = spoke.subscribe(hub, "items");
        hub.upsert("item", "{no: '1', name: 'saved'}");
        settle();
        World restored = publisher ? here : there;
        Path file = backUp(restored);
        hub.upsert("item", "{no: '1', name: 'later'}", "{no: '2', name: 'later'}");
        settle();
        TestCompany owner = publisher ? hub : spoke;
        String cursor = owner.get("changes").get("next").asText();

        restored.moveTo(restore(file, TestPostgres.freshDatabase()));
        hub.upsert("item", "{no: '3', name: 'new'}");
        settle();

        assertThat(spoke.rows("item"))
                .isEqualTo(hub.rows("item"))
                .isEqualTo(publisher ? List.of("1|saved", "3|new") : List.of("1|later", "2|later", "3|new"));
        assertThat(spoke.state(subscription)).isEqualTo("up-to-date");
        assertThat(owner.send("GET", "changes?after=" + cursor).refused(410)).contains("restored");
        assertThat(restored.company()
                        .table("fresh", "no")
                        .get("tables/fresh")
                        .get("recordCount")
                        .asInt())
                .isZero();
    }

    @Test
    void everyRowOfTheDemoSurvivesADatabaseWhoseOwnerIsBoundByRowSecurity() {
        new Demo(here.features()).prepare();
        here.settle();
        Map<String, List<String>> before = TestPostgres.dump(here.databaseUrl());
        Path again = folder.resolve("again");
        Backup.write(restore(backUp(here), TestPostgres.ownedByAnOrdinaryRole()), again, null);
        Map<String, List<String>> after = TestPostgres.dump(restore(again, TestPostgres.freshDatabase()));

        Stream.of(before, after).forEach(dump -> dump.keySet().removeAll(Set.of("job", "change_counter", "session")));
        assertThat(before.get("record")).hasSizeGreaterThan(50);
        assertThat(after).isEqualTo(before);
    }

    @Test
    void aDamagedFileOrADatabaseInUseIsRefusedBeforeAnythingChanges() throws IOException {
        there.company().table("item", "no").upsert("item", "{no: '1'}");
        Path file = backUp(there);
        byte[] whole = Files.readAllBytes(file);
        byte[] flipped = whole.clone();
        flipped[new String(whole, ISO_8859_1).indexOf("tables/record") + 20] ^= 1;
        for (byte[] damaged : List.of(Arrays.copyOf(whole, whole.length / 2), flipped, new byte[0])) {
            Path copy = Files.write(folder.resolve("damaged"), damaged);
            assertThatThrownBy(() -> Restore.open(copy))
                    .isInstanceOf(StartFailure.class)
                    .hasMessageContaining("is damaged");
        }
        assertThatThrownBy(() -> restore(file, here.databaseUrl()))
                .hasMessageContaining("already holds an environment");
        assertThatThrownBy(() -> backUp(there)).hasMessageContaining("exists already");
    }

    @Test
    void whatALaterReleaseHasWrittenIsRefused() {
        DatabaseUrl later = TestPostgres.freshDatabase();
        new Database(later, Clock.systemUTC()).close();
        assertThat(Path.of("migrations").toFile().list()).hasSize(Schema.LATEST);
        TestPostgres.execute(
                later,
                "insert into flyway_schema_history values (999, '999', 'later', 'SQL', 'V999__later.sql', 0, 'x', now(), 0, true)");
        assertThatThrownBy(() -> new Database(later, Clock.systemUTC())).hasMessageContaining("a later release");
        Backup.write(later, folder.resolve("later"), null);
        assertThatThrownBy(() -> Restore.open(folder.resolve("later"))).hasMessageContaining("a later release");
    }

    @Test
    void anotherEnvironmentsKeyIsNotPacked() {
        there.company().table("item", "no").put("sources/shop", "{table: 'item'}");
        Path key = folder.resolve("secret.key");
        assertThatThrownBy(() -> Backup.write(
                        there.databaseUrl(), folder.resolve("backup"), new Backup.Key(key, Vault.printOf(key))))
                .hasMessageContaining("is not the one");
        assertThat(folder.toFile().list()).containsExactly("secret.key");
    }
}
