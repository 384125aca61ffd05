package interco.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import interco.base.Refusal;
import interco.testing.Soon;
import interco.testing.World;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GroupCommitTest {
    @RegisterExtension
    static World world = World.stepped();

    private final List<List<String>> trips = new CopyOnWriteArrayList<>();
    private final Semaphore gate = new Semaphore(0);
    private final GroupCommit<String, String> pool =
            new GroupCommit<>(world.features().core.database(), (tx, items) -> {
                trips.add(items);
                if (items.contains("first")) {
                    gate.acquireUninterruptibly();
                }
                if (items.contains("bad")) {
                    throw Refusal.conflict("It is bad.");
                }
                if (items.contains("cut")) {
                    throw new IllegalStateException(new SQLException("The connection is gone.", "08006"));
                }
                return items.stream().map(item -> item + "!").toList();
            });

    /** The first holds the transaction until all the others wait. */
    private List<FutureTask<String>> behindAFirst(String... items) {
        List<FutureTask<String>> rides = Stream.concat(Stream.of("first"), Stream.of(items))
                .map(item -> {
                    FutureTask<String> ride = new FutureTask<>(() -> pool.submit(1, item));
                    Thread thread = new Thread(ride);
                    thread.start();
                    Soon.until(() -> gate.hasQueuedThreads() && thread.getState() == Thread.State.WAITING);
                    return ride;
                })
                .toList();
        gate.release();
        return rides.subList(1, rides.size());
    }

    @Test
    void thoseWhoWaitShareATransactionAndEachGetsItsOwnResult() throws Exception {
        List<FutureTask<String>> rides = behindAFirst("a", "b");
        assertThat(List.of(rides.get(0).get(), rides.get(1).get())).containsExactly("a!", "b!");
        assertThat(trips).containsExactly(List.of("first"), List.of("a", "b"));
    }

    @Test
    void onlyTheOneAtFaultFails() throws Exception {
        List<FutureTask<String>> rides = behindAFirst("bad", "good");
        assertThatThrownBy(rides.get(0)::get).hasCauseInstanceOf(Refusal.class);
        assertThat(rides.get(1).get()).isEqualTo("good!");
    }

    @Test
    void whatMayHaveBeenCommittedIsNotDoneAgain() {
        assertThat(behindAFirst("cut", "other"))
                .allSatisfy(ride -> assertThatThrownBy(ride::get).matches(Database::isUnavailable));
        assertThat(trips).hasSize(2);
    }
}
