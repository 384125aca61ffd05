package interco.control;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that take effect at a time. */
class DatedChangesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final Guarded guarded = Guarded.in(world);
    private final TestCompany author = guarded.author();
    private final TestCompany approver = guarded.approver();

    private static String inDays(int days) {
        return "?effective=" + world.features().core.database().now().plus(Duration.ofDays(days));
    }

    private static void pass(int days) {
        world.pass(Duration.ofDays(days));
        world.settle();
    }

    @Test
    void eachTakesEffectAtItsTimeThroughARestartUnlessItIsCancelled() {
        guarded.propose("1", "{name: 'Later'}", inDays(2));
        author.post(guarded.propose("2", "{name: 'Never'}", inDays(2)) + "/cancel");
        pass(1);
        assertThat(author.items("proposals?state=scheduled")).hasSize(1);
        world.stop();
        world.start();
        pass(1);
        assertThat(guarded.vendors()).containsExactly("1|Later|A", "2|Bolt|B");
    }

    @Test
    void aDateIsNoWayRoundApproval() {
        String approved = guarded.propose("1", "{iban: 'X'}", inDays(1));
        String unapproved = guarded.propose("2", "{iban: 'Y'}", inDays(1));
        String tightened = guarded.propose("2", "{name: 'Z'}", inDays(1));
        assertThat(approver.post(approved + "/approve").get("state").asText()).isEqualTo("scheduled");
        author.patch("tables/vendor", "{approval: 'all'}");
        assertThat(guarded.vendors()).containsExactly("1|Acme|A", "2|Bolt|B");
        pass(1);
        assertThat(guarded.vendors()).containsExactly("1|Acme|X", "2|Bolt|B");
        assertThat(guarded.pending()).containsExactlyInAnyOrder(unapproved, tightened);
    }

    @Test
    void oneThatCanNoLongerBeAppliedRaisesAnAlertUntilItIsCancelled() {
        String proposal = guarded.propose("1", "{name: 'Later'}", inDays(30));
        author.edit("vendor", "1", "{name: 'Now'}");
        world.settle();
        Visitor viewer = Visitor.member(author, "viewer");
        assertThat(viewer.get("/c/" + author.code()).text()).contains("A dated change can no longer be applied");
        author.post(proposal + "/cancel");
        assertThat(viewer.get("/c/" + author.code()).text()).doesNotContain("A dated change");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2001-01-01", "9999-01-01T00:00:00Z", "tomorrow", "2030-02-30"})
    void aTimeThatCannotBeMeantIsRefused(String time) {
        assertThat(author.send("PATCH", author.pathOf("vendor", "1") + "?effective=" + time, "{values: {name: 'X'}}")
                        .refused(422))
                .contains(time);
        assertThat(guarded.vendors()).contains("1|Acme|A");
    }

    @Test
    void aSeriesOfChangesOfOneFieldIsAppliedInTurn() {
        List.of(3, 1, 2).forEach(day -> guarded.propose("1", "{name: 'Day %d'}".formatted(day), inDays(day)));
        for (int day = 1; day <= 3; day++) {
            pass(1);
            assertThat(guarded.vendors()).contains("1|Day " + day + "|A");
        }
    }

    @Test
    void oneThatWouldChangeNothingIsRefused() {
        assertThat(author.send("PATCH", author.pathOf("vendor", "1") + inDays(1), "{values: {name: 'Acme'}}")
                        .refused(409))
                .contains("nothing to schedule");
    }

    @Test
    void approvalsThatOverlapScheduleItOnce() {
        for (int round = 0; round < 5; round++) {
            String proposal = guarded.propose("1", "{iban: 'X%d'}".formatted(round), inDays(9 + round));
            List<CompletableFuture<Reply>> both = Stream.generate(() -> CompletableFuture.supplyAsync(
                            () -> approver.send("POST", proposal + "/approve"), work -> new Thread(work).start()))
                    .limit(2)
                    .toList();
            assertThat(both).extracting(reply -> reply.join().status()).containsExactlyInAnyOrder(200, 409);
            assertThat(author.get(proposal).get("state").asText()).isEqualTo("scheduled");
        }
    }
}
