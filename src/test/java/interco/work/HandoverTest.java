package interco.work;

import static org.assertj.core.api.Assertions.assertThat;

import interco.db.Database;
import interco.testing.World;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HandoverTest {
    @RegisterExtension
    static World world = World.stepped();

    private final int company = world.company().actor().companyId();
    private final Database database = world.operations().database;
    private final JobQueue queue = new JobQueue(database);

    private List<JobQueue.Claim> ask(int idleThreads, Job... jobs) {
        return database
                .in(
                        company,
                        tx -> JobQueue.ask(
                                tx, List.of(jobs), List.of(), new Handover.Offer(idleThreads, Set.of(jobs[0].kind()))))
                .stream()
                .map(JobQueue.Asked::claim)
                .filter(Objects::nonNull)
                .toList();
    }

    @Test
    void aRequestClaimsNoMoreJobsThanThreadsAreIdleAndLeavesTheRestInTheQueue() {
        assertThat(ask(1, new Job("two", 1), new Job("two", 2)))
                .extracting(JobQueue.Claim::subject)
                .containsExactly(1L);
        assertThat(queue.claim(List.of("two"), List.of()))
                .map(JobQueue.Claim::subject)
                .contains(2L);
        assertThat(queue.claim(List.of("two"), List.of())).isEmpty();
    }

    @Test
    void aRunningJobIsNotHandedOutAgainButStaysDue() {
        Job job = new Job("running", 1);
        JobQueue.Claim claim = ask(1, job).get(0);
        assertThat(ask(1, job)).isEmpty();
        assertThat(queue.release(claim, Next.DONE)).isTrue();
        assertThat(queue.claim(List.of(job.kind()), List.of())).isPresent();
    }

    @Test
    void aJobThatWasHandedToADeadServerIsTakenOver() {
        assertThat(ask(1, new Job("lost", 1))).hasSize(1);
        world.pass(JobQueue.LEASE);
        assertThat(queue.claim(List.of("lost"), List.of())).isPresent();
    }
}
