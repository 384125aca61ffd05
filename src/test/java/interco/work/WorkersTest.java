package interco.work;

import static org.assertj.core.api.Assertions.assertThat;

import interco.db.Database;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WorkersTest {
    @RegisterExtension
    static World world = World.stepped();

    private final int company = world.company().actor().companyId();
    private final Database database = world.operations().database;
    private final AtomicInteger runs = new AtomicInteger();

    @Test
    void aRequestThatComesWhileTheJobRunsIsNotLost() {
        Job job = new Job("asked-again", 1);
        world.operations().workers.handle(job.kind(), (id, subject) -> {
            if (runs.incrementAndGet() == 1) {
                database.run(id, job::request);
            }
            return Next.DONE;
        });
        database.run(company, job::request);
        world.settle();
        assertThat(runs).hasValue(2);
    }

    @Test
    void aDeadServersJobIsTakenOverWhenItsLeaseRunsOut() {
        Job job = new Job("orphaned", 1);
        world.operations()
                .workers
                .handle(job.kind(), (id, subject) -> runs.incrementAndGet() > 0 ? Next.DONE : Next.AGAIN);
        database.run(company, job::request);
        assertThat(new JobQueue(database).claim(List.of(job.kind()), null)).isPresent();
        world.settle();
        assertThat(runs).hasValue(0);
        world.pass(JobQueue.LEASE);
        world.settle();
        assertThat(runs).hasValue(1);
    }

    @Test
    void aFailingJobIsAlwaysRetriedWithinAMinute() {
        Job job = new Job("failing", 1);
        world.operations()
                .workers
                .handle(job.kind(), (id, subject) -> runs.incrementAndGet() < 12 ? Next.RETRY : Next.DONE);
        database.run(company, job::request);
        for (int minute = 1; minute <= 12; minute++) {
            world.settle();
            assertThat(runs).hasValue(minute);
            world.pass(Duration.ofMinutes(1));
        }
    }
}
