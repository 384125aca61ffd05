package interco.db;

import static org.assertj.core.api.Assertions.assertThat;

import interco.data.Catalog;
import interco.data.Filter;
import interco.data.RecordSearch;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Clock;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MemoTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("item", "no");
    private final int id = company.actor().companyId();
    private final AtomicInteger reads = new AtomicInteger();

    private String tables(Tx tx) {
        tx.fixSetup();
        return tx.recall("codes", () -> {
            reads.incrementAndGet();
            return tx.query("select string_agg(code, ' ' order by code) from data_table where company_id = :company")
                    .mapTo(String.class)
                    .one();
        });
    }

    @Test
    void anotherServerRemembersTheSetUpUntilItChanges() {
        try (Database other = new Database(world.databaseUrl(), Clock.systemUTC())) {
            assertThat(other.in(id, this::tables)).isEqualTo("item");
            company.upsert("item", "{no: 'A'}");
            assertThat(other.in(id, this::tables)).isEqualTo("item");
            assertThat(reads).hasValue(1);

            company.table("unit", "code");
            assertThat(other.in(id, this::tables)).isEqualTo("item unit");
        }
    }

    @Test
    void aTransactionSeesItsOwnChangeAndOneThatIsTakenBackIsForgotten() {
        Database database = world.operations().database;
        assertThat(database.in(id, this::tables)).isEqualTo("item");
        assertThat(database.<String>rehearse(id, tx -> {
                    tx.update("update data_table set code = 'article' where company_id = :company")
                            .execute();
                    return tables(tx);
                }))
                .isEqualTo("article");
        assertThat(database.in(id, this::tables)).isEqualTo("item");
    }

    @Test
    void recordsAreCountedAfreshThoughTheirTableIsRemembered() {
        Function<Tx, Long> count = tx -> {
            tx.fixSetup();
            return RecordSearch.of(Catalog.of(tx).get("item"), Filter.ALL).count(tx);
        };
        assertThat(world.operations().database.in(id, count)).isZero();
        company.upsert("item", "{no: 'A'}", "{no: 'B'}");
        assertThat(world.operations().database.in(id, count)).isEqualTo(2);
    }

    @Test
    void companiesShareNothing() {
        Database database = world.operations().database;
        assertThat(database.in(id, this::tables)).isEqualTo("item");
        assertThat(database.in(world.company().table("unit", "code").actor().companyId(), this::tables))
                .isEqualTo("unit");
    }
}
