package interco.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.testing.TestPostgres;
import interco.testing.World;
import interco.work.Job;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DatabaseTest {
    @RegisterExtension
    static World world = World.stepped();

    private final Database database = world.features().core.database();
    private final int company = world.company().actor().companyId();

    private static int insert(Tx tx, long subject) {
        return tx.update(
                        "insert into watch (company_id, signal, kind, subject) values (:company, 'none', 'test', :subject)")
                .bind("subject", subject)
                .execute();
    }

    private static List<Long> subjects(Tx tx) {
        return tx.query("select subject from watch where company_id = :company and kind = 'test' order by subject")
                .mapTo(Long.class)
                .list();
    }

    @Test
    void aFailureInTheLastStepUndoesAll() {
        assertThatThrownBy(() -> database.run(company, tx -> {
                    insert(tx, 1);
                    new Job("test", 1).request(tx);
                    tx.beforeCommit(() -> insert(tx, 1));
                    tx.afterCommit(() -> database.run(company, later -> insert(later, 2)));
                }))
                .hasMessageContaining("duplicate key");
        assertThat(database.in(company, DatabaseTest::subjects)).isEmpty();
        assertThat(database.<Long>shared(tx -> tx.query("select count(*) from job where kind = 'test'")
                        .mapTo(Long.class)
                        .one()))
                .isZero();
    }

    @Test
    void aFailureShowsNoArgument() {
        assertThatThrownBy(() -> database.run(company, tx -> {
                    insert(tx, 987654321);
                    insert(tx, 987654321);
                }))
                .hasMessageContaining("duplicate key")
                .hasMessageNotContaining("987654321");
    }

    @Test
    void aSnapshotSeesOneStateAndCannotWrite() {
        database.run(company, tx -> insert(tx, 1));
        database.snapshot(company, tx -> {
            CompletableFuture.runAsync(() -> database.run(company, other -> insert(other, 2)))
                    .join();
            return assertThat(subjects(tx)).containsExactly(1L);
        });
        assertThatThrownBy(() -> database.snapshot(company, tx -> insert(tx, 3)))
                .hasMessageContaining("read-only");
    }

    @Test
    void helperProcessesSeeOnlyTheCompanysRowsAndServeOnlyTheStatementsThatAskForThem() {
        // The planner divides the rows by the number of companies, so those of other tests would change the plan.
        TestPostgres.execute(world.databaseUrl(), "truncate watch");
        database.run(world.company().actor().companyId(), tx -> insert(tx, 2));
        String everyones = "select subject from watch where kind = 'test' order by subject + 0";
        database.run(company, tx -> LongStream.range(10, 3010).forEach(subject -> insert(tx, subject)));
        TestPostgres.execute(world.databaseUrl(), "analyze watch");
        database.run(company, tx -> {
            tx.update("set local parallel_leader_participation = off").execute();
            Supplier<String> plan = () -> String.join(
                    " ", tx.query("explain " + everyones).mapTo(String.class).list());
            assertThat(tx.planEach().inParallel(plan)).contains("Gather");
            assertThat(tx.inParallel(() -> tx.query(everyones).mapTo(Long.class).list()))
                    .hasSize(3000)
                    .doesNotContain(2L);
            assertThat(plan.get()).doesNotContain("Gather");
        });
    }
}
