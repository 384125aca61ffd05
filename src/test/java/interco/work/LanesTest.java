package interco.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class LanesTest {
    private final AtomicInteger woken = new AtomicInteger();
    private final List<Runnable> timers = new ArrayList<>();
    private final List<String> ran = new ArrayList<>();
    private final Lanes<String> lanes = new Lanes<>(1, woken::addAndGet, timers::add);

    private void runAll() {
        if (lanes.runNext(ran::add)) {
            runAll();
        }
    }

    @Test
    void whatATaskHandsOnGoesFirstAndWhatItPostponesLast() {
        lanes.addFirst(List.of("notify 1", "notify 2"));
        assertThat(woken).hasValue(1);
        lanes.runNext(task -> {
            ran.add(task);
            lanes.addFirst(List.of("fetch 1"));
            assertThat(lanes.postpone("release 1")).isTrue();
        });
        runAll();
        assertThat(ran).containsExactly("notify 1", "fetch 1", "notify 2", "release 1");
        assertThat(lanes.postpone("with nothing to wait for")).isFalse();
    }

    @Test
    void aLongTaskKeepsOthersWaitingOnlyOnce() {
        lanes.addFirst(List.of("long"));
        assertThat(timers).isEmpty();
        lanes.runNext(task -> {
            lanes.addFirst(List.of("one", "two"));
            runAll();
            assertThat(ran).isEmpty();
            assertThat(woken).hasValue(1);

            timers.remove(0).run();
            assertThat(woken).hasValue(3);
            runAll();
            lanes.addFirst(List.of("three"));
            runAll();
            assertThat(ran).containsExactly("one", "two", "three");
        });
        lanes.addFirst(List.of("four", "five"));
        lanes.runNext(task -> assertThat(lanes.runNext(ran::add)).isFalse());
        assertThat(timers).hasSize(1);
    }

    @Test
    void aTaskThatFailsFreesItsLane() {
        lanes.addFirst(List.of("failing", "next"));
        assertThatIllegalStateException()
                .isThrownBy(() -> lanes.runNext(task -> {
                    throw new IllegalStateException(task);
                }));
        runAll();
        assertThat(ran).containsExactly("next");
    }
}
