package interco.data;

import static org.assertj.core.api.Assertions.assertThat;

import interco.data.log.Author;
import interco.data.write.Draft;
import interco.data.write.Editing;
import interco.data.write.Writer;
import interco.data.write.Writing;
import interco.intake.apply.Waking;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OrderTest {
    @RegisterExtension
    static World world = World.stepped();

    /** With a sequence or a timestamp, the publisher would read the quick change, and step over the slow one for good. */
    @Test
    void aChangeWhoseCommitIsHeldOpenIsNotSkipped() throws Exception {
        TestCompany hub = world.company().table("item", "no").publish("items", "item");
        TestCompany spoke = world.company().link(hub);
        spoke.subscribe(hub, "items");
        world.settle();
        Author author = Author.of(hub.actor(), Author.Via.API);
        CompletableFuture<Void> written = new CompletableFuture<>();
        CompletableFuture<Void> mayCommit = new CompletableFuture<>();
        ExecutorService threads = Executors.newFixedThreadPool(2);

        // Each has a writer of its own, as on two servers: only the database keeps them in order.
        Future<?> slow = threads.submit(() -> new Writer(world.features().core.database(), new Waking())
                .run(author.company(), writing -> {
                    create(writing, author, "slow");
                    written.complete(null);
                    mayCommit.join();
                }));
        written.get(30, TimeUnit.SECONDS);
        Future<?> quick = threads.submit(() -> new Writer(world.features().core.database(), new Waking())
                .run(author.company(), writing -> create(writing, author, "quick")));
        spoke.post("subscriptions/" + hub.code() + "-items/pull");
        world.settle();
        assertThat(quick).isNotDone();
        assertThat(spoke.rows("item")).isEmpty();

        mayCommit.complete(null);
        slow.get(30, TimeUnit.SECONDS);
        quick.get(30, TimeUnit.SECONDS);
        threads.shutdown();
        world.settle();
        assertThat(spoke.rows("item")).containsExactly("quick", "slow");
        assertThat(hub.items("change-sets/1/changes").get(0).at("/values/no").asText())
                .isEqualTo("slow");
        assertThat(hub.texts("change-sets", "id")).containsExactly("2", "1");
    }

    private static void create(Writing writing, Author author, String key) {
        Editing editing = new Editing(writing, author, false);
        editing.create(writing.catalog().get("item"), new Draft(Map.of(0, key), Draft.Place.FIELDS));
        editing.finish();
    }
}
