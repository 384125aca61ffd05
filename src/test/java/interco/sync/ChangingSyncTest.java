package interco.sync;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.Central;
import interco.testing.erp.SqlErp;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Both sides stay in step, or the sync says that they aren't, when its set-up changes or the system has ways of its own. */
class ChangingSyncTest {
    @RegisterExtension
    static World world = World.stepped();

    private final SqlErp erp = SqlErp.postgres();
    private final Synced synced = Synced.of(world, erp);
    private final TestCompany company = synced.company();

    @BeforeEach
    void createTable() {
        erp.execute(
                "drop table if exists t",
                "create table t (id serial primary key, no varchar(9), name varchar(9), kind varchar(9))");
    }

    @AfterEach
    void close() {
        synced.close();
    }

    private Synced start(String direction, String map, String constant, String... members) {
        return synced.start(
                direction,
                Stream.concat(
                                Stream.of(
                                        "entity: 't'",
                                        "fields: [{field: 'no', remote: 'no'}, {field: 'name', remote: 'name'%s}%s]"
                                                .formatted(map, constant)),
                                Stream.of(members))
                        .toArray(String[]::new));
    }

    private List<String> there() {
        return erp.rows("select no, name, kind from t order by id");
    }

    @Test
    void aNewMapAndANewConstantReachTheRecordsThatAreThere() {
        synced.upsert("{no: 'A', name: 'DE'}");
        start("write", "", ", {remote: 'kind', constant: 'X'}");
        start("write", ", map: {DE: 'DEU'}", ", {remote: 'kind', constant: 'X'}");
        assertThat(there()).containsExactly("A|DEU|X");

        assertThat(start("write", ", map: {DE: 'DEU'}", ", {remote: 'kind', constant: 'Y'}")
                        .state())
                .isEqualTo("up-to-date");
        assertThat(there()).containsExactly("A|DEU|Y");
    }

    @Test
    void aNewMapReachesTheRecordsThatWereRead() {
        erp.execute("insert into t (no, name) values ('A', 'DE')");
        start("read", "", "");
        assertThat(start("read", ", map: {DE: 'DEU'}", "").ours()).isEqualTo(Map.of("A", "DEU|0"));
    }

    @Test
    void aRecordThatIsTakenAndNotShownIsCreatedOnlyOnce() {
        erp.sql.useHandle(
                sql -> sql.execute(
                        "create or replace function shout() returns trigger language plpgsql as 'begin new.no = upper(new.no); return new; end'"));
        erp.execute("create trigger shout before insert on t for each row execute function shout()");
        synced.upsert("{no: 'a1', name: 'a'}");
        assertThat(start("write", "", "")
                        .runFull()
                        .edit("a1", "{name: 'b'}")
                        .runFull()
                        .edit("a1", "{name: 'a'}")
                        .held())
                .containsExactly("a1:drift");

        assertThat(synced.edit("a1", "{no: 'A1'}").state()).isEqualTo("up-to-date");
        assertThat(there()).containsExactly("A1|a|null");
    }

    @Test
    void aDefaultThereIsTakenBothWays() {
        erp.execute("alter table t alter name set default 'new'");
        synced.upsert("{no: 'A'}");
        assertThat(start("both", "", "").ours()).isEqualTo(Map.of("A", "new|0"));
    }

    @Test
    void anEditThereThatLeavesTheFilterRemovesNothingAndCanBeUndone() {
        synced.upsert("{no: 'A', name: 'DE'}");
        start("both", "", "", "filter: {name: 'DE'}", "onRemove: 'delete'");
        erp.execute("update t set name = 'FR'");
        assertThat(synced.run().runFull().ours()).isEqualTo(Map.of("A", "FR|0"));
        assertThat(there()).containsExactly("A|FR|null");

        erp.execute("update t set name = 'DE'");
        assertThat(synced.run().ours()).isEqualTo(Map.of("A", "DE|0"));
        assertThat(synced.compare()).isEqualTo("1 0 0 0");
    }

    @Test
    void anEditOfWhatASecondSyncReadsIsNotUndoneInSilence() {
        erp.execute("insert into t (no, name) values ('A', 'a')");
        erp.put("A", "", "5");
        company.put(
                "syncs/first",
                "%s",
                synced.spec(
                        "read", "fields: [{field: 'no', remote: 'No_'}, {field: 'limit', remote: 'Credit Limit'}]"));
        synced.settle();
        start("read", "", "", "onMatch: 'adopt'").edit("A", "{name: 'Mine'}");

        assertThat(synced.held()).containsExactly("A:conflict");
        assertThat(synced.ours()).isEqualTo(Map.of("A", "Mine|5"));
    }

    @Test
    void aDifferenceThatIsLetStandIsToldToThePublisher() {
        TestCompany hub = world.company().table("customer", "no", "name").publish("t", "customer");
        hub.upsert("customer", "{no: 'A', name: 'Ours'}");
        company.link(hub).subscribe(hub, "t");
        synced.settle();
        start("write", "", "");
        erp.execute("update t set name = 'Other'");
        synced.runFull().decide("theirs", "drift");

        assertThat(hub.texts(hub.pathOf("customer", "A") + "/whereabouts", "erp"))
                .containsExactly("different");
    }

    @Test
    void aConnectorThatLeadsElsewhereOverwritesNothingUnseen() {
        try (Central sandbox = new Central(world);
                Central production = new Central(world);
                Synced moved = Synced.of(world, sandbox)) {
            moved.upsert("{no: 'A', name: 'Ours'}", "{no: 'B', name: 'New'}").start("both");
            production.put("A", "Unrelated", "0");
            moved.company().put("connectors/erp", "%s", production.connector());

            assertThat(moved.settle().held()).containsExactly("A:match");
            assertThat(moved.ours()).isEqualTo(Map.of("A", "Ours|0", "B", "New|0"));
            assertThat(production.customers()).isEqualTo(Map.of("A", "Unrelated|0", "B", "New|0"));
        }
    }

    @Test
    void whatFailsForAWhileIsTriedEverMoreRarelyAndThenGoes() {
        try (Central central = new Central(world);
                Synced waiting = Synced.of(world, central, "currency")) {
            waiting.upsert("{no: 'A', name: 'a', currency: 'XX'}")
                    .start(
                            "write",
                            "fields: [{field: 'no', remote: 'number'}, {field: 'name', remote: 'displayName'}, {field: 'currency', remote: 'currencyCode'}]");
            AtomicInteger tries = new AtomicInteger();
            central.before = call -> {
                tries.addAndGet(call.contains("\"POST\"") ? 1 : 0);
                return null;
            };
            IntStream.range(0, 20).forEach(minute -> waiting.after(Duration.ofMinutes(1)));
            assertThat(waiting.held()).containsExactly("A:missing-reference");
            assertThat(tries.get()).isBetween(4, 6);

            central.company.put("currencies", null, "{code: 'XX'}");
            assertThat(waiting.after(Duration.ofMinutes(20)).state()).isEqualTo("up-to-date");
        }
    }
}
