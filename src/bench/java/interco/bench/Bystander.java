package interco.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** A company that only edits one record, again and again, while others strain the server. */
final class Bystander {
    private static final Duration PAUSE = Duration.ofMillis(100);

    private final Rig rig;
    private final String company;

    Bystander(Rig rig, String company) {
        this.rig = rig;
        this.company = company;
    }

    double edit() {
        return Rig.millis(() -> rig.server.call(
                "POST",
                company + "/tables/item/records/batch",
                "{upsert: [{no: 'edited', vendor: '%d'}]}",
                System.nanoTime()));
    }

    /** Reports how long some work takes, and the slowest edit meanwhile. A refused edit ends the scenario, as does a server out of memory. */
    void during(String what, Runnable work) {
        long start = System.nanoTime();
        CompletableFuture<Void> running = CompletableFuture.runAsync(work, task -> new Thread(task).start());
        double slowest = 0;
        do {
            slowest = Math.max(slowest, edit());
            LockSupport.parkNanos(PAUSE.toNanos());
            assertThat(rig.server.output()).doesNotContain("OutOfMemory");
        } while (!running.isDone());
        running.join();
        System.out.printf(
                Locale.ROOT,
                "%-64s %,12.2f s; the slowest edit %.2f s%n",
                what,
                (System.nanoTime() - start) / 1e9,
                slowest / 1000);
    }
}
