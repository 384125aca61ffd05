package interco.work;

import static org.assertj.core.api.Assertions.assertThat;

import interco.db.Database;
import interco.testing.World;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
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
        assertThat(new JobQueue(database).claim(List.of(job.kind()), List.of())).isPresent();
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

    @Test
    void bulkyJobsAreLeftOutOnceTheyHaveTheirShareOfThreads() {
        Job job = new Job("bulky", 1);
        world.operations().workers.handle(job.kind(), (id, subject) -> Next.DONE);
        database.run(company, job::request);
        JobQueue queue = new JobQueue(database);
        JobQueue.Claim claim = queue.claim(List.of(job.kind()), List.of()).orElseThrow();
        queue.release(claim, Next.AGAIN);

        Bulk bulk = new Bulk();
        bulk.weigh(company, claim.name(), () -> assertThat(new byte[3_000_000]).isNotEmpty());
        bulk.weigh(company, "small", () -> {});
        List<String> all = Collections.nCopies(Bulk.THREADS, claim.name());
        assertThat(bulk.toLeaveOut(Stream.concat(all.stream().skip(1), Stream.of("small"))))
                .isEmpty();
        assertThat(queue.claim(List.of(job.kind()), bulk.toLeaveOut(all.stream())))
                .isEmpty();

        bulk.weigh(company, claim.name(), () -> {});
        assertThat(queue.claim(List.of(job.kind()), bulk.toLeaveOut(all.stream())))
                .isPresent();
    }

    @RegisterExtension
    static World running = World.live();

    @Test
    void jobsThatWaitForSomethingSlowDelayNoOther() throws InterruptedException {
        CountDownLatch waiting = new CountDownLatch(20);
        CountDownLatch quickOneDone = new CountDownLatch(1);
        running.operations().workers.handle("slow", (id, subject) -> {
            waiting.countDown();
            try {
                return Workers.await(() -> quickOneDone.await(1, TimeUnit.MINUTES)) ? Next.DONE : Next.RETRY;
            } catch (InterruptedException e) {
                return Next.RETRY;
            }
        });
        running.operations().workers.handle("quick", (id, subject) -> {
            quickOneDone.countDown();
            return Next.DONE;
        });
        int id = running.company().actor().companyId();
        running.operations()
                .database
                .run(id, tx -> LongStream.range(0, 20).forEach(subject -> new Job("slow", subject).request(tx)));
        assertThat(waiting.await(50, TimeUnit.SECONDS)).isTrue();
        running.operations().database.run(id, new Job("quick", 0)::request);
        assertThat(quickOneDone.await(50, TimeUnit.SECONDS)).isTrue();
    }
}
