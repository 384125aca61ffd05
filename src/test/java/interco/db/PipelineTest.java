package interco.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.testing.TestPostgres;
import interco.testing.World;
import interco.work.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String SUBJECTS =
            "select subject from watch where company_id = :company and kind = 'test' order by subject";

    private final Database database = world.operations().database;
    private final int company = world.company().actor().companyId();

    private static void insert(Tx tx, long subject) {
        tx.queue("insert into watch (company_id, signal, kind, subject) values (:company, 'none', 'test', :subject)")
                .bind("subject", subject)
                .send();
    }

    private static List<Long> subjects(Tx tx) {
        return tx.query(SUBJECTS).mapTo(Long.class).list();
    }

    @Test
    void queuedStatementsKeepTheirOrderAndTheirOwnArguments() {
        database.run(company, tx -> {
            insert(tx, 1);
            Supplier<List<Long>> early = tx.queue(SUBJECTS).list(Long.class);
            LongStream.rangeClosed(2, 20).forEach(subject -> insert(tx, subject));
            assertThat(subjects(tx)).hasSize(20);
            assertThat(early.get()).containsExactly(1L);
            insert(tx, 21);
        });
        assertThat(database.in(company, PipelineTest::subjects))
                .isEqualTo(LongStream.rangeClosed(1, 21).boxed().toList());
    }

    @Test
    void aFailureThatTravelsWithTheCommitUndoesAll() {
        assertThatThrownBy(() -> database.run(company, tx -> {
                    insert(tx, 1);
                    assertThat(subjects(tx)).containsExactly(1L);
                    insert(tx, 1);
                    new Job("test", 1).request(tx);
                    tx.afterCommit(() -> database.run(company, later -> insert(later, 2)));
                }))
                .hasMessageContaining("duplicate key");
        assertThat(database.in(company, PipelineTest::subjects)).isEmpty();
        assertThat(database.<Long>shared(tx -> tx.query("select count(*) from job where kind = 'test'")
                        .mapTo(Long.class)
                        .one()))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 7, 8, 9})
    void aQueueThatIsFullDoesNotCommitAheadOfTheLastStatement(int queued) {
        assertThatThrownBy(() -> database.run(company, tx -> {
                    LongStream.rangeClosed(1, queued).forEach(subject -> insert(tx, subject));
                    tx.closeWith(last -> {
                        insert(last, 1);
                        last.flush();
                    });
                }))
                .hasMessageContaining("duplicate key");
        assertThat(database.in(company, PipelineTest::subjects)).isEmpty();
    }

    private void insertAndMove(long subject, int expected) {
        database.run(company, tx -> {
            insert(tx, subject);
            tx.queue(Exactly.rows(
                            "update watch set subject = -subject where company_id = :company and subject = :subject"))
                    .bind("subject", subject)
                    .bind("rows", expected)
                    .send();
        });
    }

    @Test
    void anUnexpectedCountUndoesAllThoughNobodyWaitsForIt() {
        insertAndMove(1, 1);
        assertThatThrownBy(() -> insertAndMove(2, 0)).matches(failure -> Exactly.missed((RuntimeException) failure));
        assertThatThrownBy(() -> insertAndMove(3, 2)).matches(failure -> Exactly.missed((RuntimeException) failure));
        assertThatThrownBy(() -> insertAndMove(-1, 1))
                .hasMessageContaining("duplicate key")
                .matches(failure -> !Exactly.missed((RuntimeException) failure));
        assertThat(database.in(company, PipelineTest::subjects)).containsExactly(-1L);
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
    void aClosingWriteTakesTheCommitAlong() {
        List<Long> seenByOthers = new ArrayList<>();
        database.run(company, tx -> {
            insert(tx, 1);
            tx.closeWith(last -> {
                last.update("update watch set subject = 2 where company_id = :company and kind = 'test'")
                        .execute();
                seenByOthers.addAll(CompletableFuture.supplyAsync(() -> database.in(company, PipelineTest::subjects))
                        .join());
            });
        });
        assertThat(seenByOthers).containsExactly(2L);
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

    @Test
    void aWriteIsNeverCommittedByAReadersEarlyEnd() {
        database.rehearse(company, tx -> {
            tx.endWithNext();
            insert(tx, 1);
            tx.endWithNext();
            return subjects(tx);
        });
        assertThat(database.in(company, PipelineTest::subjects)).isEmpty();
    }

    @Test
    void aStatementAfterAnEarlyEndIsStillTheCompanys() {
        database.run(company, tx -> insert(tx, 1));
        database.rehearse(company, tx -> {
            tx.endWithNext();
            assertThat(subjects(tx)).containsExactly(1L);
            insert(tx, 2);
            return assertThat(subjects(tx)).containsExactly(1L, 2L);
        });
        assertThat(database.in(company, PipelineTest::subjects)).containsExactly(1L);
    }
}
