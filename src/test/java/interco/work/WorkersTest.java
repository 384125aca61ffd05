package interco.work;

import static org.assertj.core.api.Assertions.assertThat;

import interco.db.Database;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
    private final Database database = world.features().core.database();
    private final AtomicInteger runs = new AtomicInteger();

    @Test
    void aRequestThatComesWhileTheJobRunsIsNotLost() {
        Job job = new Job("asked-again", 1);
        world.features().workers.handle(job.kind(), (id, subject) -> {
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
        world.features()
                .workers
                .handle(job.kind(), (id, subject) -> runs.incrementAndGet() > 0 ? Next.DONE : Next.AGAIN);
        database.run(company, job::request);
        assertThat(new JobQueue(database).claim(List.of(job.kind()), List.of(), List.of()))
                .isPresent();
        world.settle();
        assertThat(runs).hasValue(0);
        world.pass(JobQueue.LEASE);
        world.settle();
        assertThat(runs).hasValue(1);
    }

    @Test
    void aFailingJobIsAlwaysRetriedWithinAMinute() {
        Job job = new Job("failing", 1);
        world.features()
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
    void aRunningJobIsNotHandedOutAgainButStaysDue() {
        Job job = new Job("running", 1);
        JobQueue queue = new JobQueue(database);
        database.run(company, job::request);
        JobQueue.Claim claim =
                queue.claim(List.of(job.kind()), List.of(), List.of()).orElseThrow();
        database.run(company, job::request);
        assertThat(queue.claim(List.of(job.kind()), List.of(), List.of())).isEmpty();

        assertThat(queue.release(claim, Next.DONE)).isTrue();
        assertThat(queue.claim(List.of(job.kind()), List.of(), List.of())).isPresent();
    }

    @Test
    void theCompanyThatHasHadLeastGoesFirst() {
        int light = world.company().actor().companyId();
        int idle = world.company().actor().companyId();
        Fairness fairness = new Fairness();
        fairness.charge(light, Duration.ofMillis(1));
        fairness.charge(company, Duration.ofHours(1));
        for (int one : List.of(company, light, idle)) {
            database.run(one, new Job("fair", 1)::request);
            world.pass(Duration.ofSeconds(1));
        }
        JobQueue queue = new JobQueue(database);

        assertThat(Stream.generate(() -> queue.claim(List.of("fair"), fairness.order(), List.of())
                                .orElseThrow()
                                .companyId())
                        .limit(3))
                .containsExactly(idle, light, company);
    }

    @RegisterExtension
    static World running = World.live();

    @Test
    void jobsThatWaitForSomethingSlowDelayNoOther() throws InterruptedException {
        CountDownLatch waiting = new CountDownLatch(20);
        CountDownLatch quickOneDone = new CountDownLatch(1);
        running.features().workers.handle("slow", (id, subject) -> {
            waiting.countDown();
            try {
                return Workers.await(() -> quickOneDone.await(1, TimeUnit.MINUTES)) ? Next.DONE : Next.RETRY;
            } catch (InterruptedException e) {
                return Next.RETRY;
            }
        });
        running.features().workers.handle("quick", (id, subject) -> {
            quickOneDone.countDown();
            return Next.DONE;
        });
        int id = running.company().actor().companyId();
        running.features()
                .core
                .database()
                .run(id, tx -> LongStream.range(0, 20).forEach(subject -> new Job("slow", subject).request(tx)));
        assertThat(waiting.await(50, TimeUnit.SECONDS)).isTrue();
        running.features().core.database().run(id, new Job("quick", 0)::request);
        assertThat(quickOneDone.await(50, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void longStepsDoNotTakeEveryThread() throws InterruptedException {
        CountDownLatch begun = new CountDownLatch(4);
        CompletableFuture<Next> end = new CompletableFuture<>();
        running.features().workers.handle("long", (id, subject) -> {
            begun.countDown();
            return end.join();
        });
        running.features()
                .core
                .database()
                .run(
                        running.company().actor().companyId(),
                        tx -> LongStream.range(0, 4).forEach(subject -> new Job("long", subject).request(tx)));
        try {
            assertThat(begun.await(50, TimeUnit.SECONDS)).isTrue();
        } finally {
            end.complete(Next.DONE);
        }
    }
}
