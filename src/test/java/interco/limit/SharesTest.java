package interco.limit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Text;
import interco.db.Database;
import interco.testing.Reply;
import interco.testing.Soon;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What one company takes of a server leaves the others room, and it is told when it has had its share. */
class SharesTest {
    private static final long MB = 1024 * 1024;

    @RegisterExtension
    static World world =
            World.stepped().withLimits(new Limits(100 * MB, Duration.ofMillis(300), Duration.ofSeconds(2)));

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> end = new CompletableFuture<>();
    private final Database database = world.features().core.database();
    private final TestCompany noisy = world.company().table("item", "no", "name");
    private final TestCompany quiet = world.company().table("item", "no", "name");

    @AfterEach
    void letGo() throws InterruptedException {
        end.complete(null);
        threads.shutdown();
        assertThat(threads.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }

    /** Has a request of a company begin something, and stay in the middle of it. */
    private void occupy(TestCompany company, Consumer<Runnable> work) {
        int id = company.actor().companyId();
        CompletableFuture<Void> begun = new CompletableFuture<>();
        threads.execute(() -> {
            try (Activity activity = database.activities().request(true, () -> false)) {
                Activity.enter(id);
                work.accept(() -> {
                    begun.complete(null);
                    end.join();
                });
            } catch (RuntimeException e) {
                begun.completeExceptionally(e);
            }
        });
        begun.join();
    }

    private void takeMemory(TestCompany company, long bytes) {
        occupy(company, stay -> {
            Activity.keeps(bytes);
            stay.run();
        });
    }

    private static Reply largeBatch(TestCompany company) {
        return company.send(
                "POST",
                "tables/item/records/batch",
                "{upsert: [%s]}",
                IntStream.range(0, 40)
                        .mapToObj(n -> "{no: '%d', name: '%s'}".formatted(n, "x".repeat(100_000)))
                        .collect(joining(",")));
    }

    private List<String> limitsMet(TestCompany company) {
        return world.features().monitor.vitals().limitsMet().stream()
                .filter(met -> met.company().equals(company.code()))
                .map(met -> Text.word(met.limit()))
                .toList();
    }

    @Test
    void aCompanyThatHasItsShareOfMemoryIsToldSoWhileAnotherGoesOn() {
        takeMemory(noisy, 45 * MB);

        Reply refused = largeBatch(noisy);
        assertThat(refused.refused(429)).contains("all of its share of the server's memory");
        assertThat(refused.header("Retry-After")).isEqualTo("1");
        noisy.upsert("item", "{no: 'small'}");
        assertThat(largeBatch(quiet).ok().get("created").asInt()).isEqualTo(40);
        assertThat(limitsMet(noisy)).containsExactly("memory");
        assertThat(limitsMet(quiet)).isEmpty();
        assertThat(Visitor.member(noisy, "viewer").get("/c/" + noisy.code()).text())
                .contains("for lack of memory");
    }

    @Test
    void aServerThatIsShortOfMemorySaysSoAndTakesTheRequestLater() {
        takeMemory(noisy, 45 * MB);
        takeMemory(world.company(), 35 * MB);

        Reply refused = largeBatch(quiet);
        assertThat(refused.refused(503)).contains("The server is short of memory");
        assertThat(refused.header("Retry-After")).isEqualTo("1");
        end.complete(null);
        Soon.until(() -> database.activities().memoryTaken() == 0);
        largeBatch(quiet).ok();
    }

    @Test
    void backgroundWorkThatFindsNoMemoryIsDoneLaterAndIsNoFailure() {
        largeBatch(quiet).ok();
        String subscription = noisy.link(quiet.publish("items", "item")).subscribe(quiet, "items");
        takeMemory(noisy, 50 * MB);
        world.settle();
        assertThat(noisy.state(subscription)).isEqualTo("behind");

        end.complete(null);
        Soon.until(() -> database.activities().memoryTaken() == 0);
        world.pass(Duration.ofSeconds(2));
        world.settle();
        assertThat(noisy.rows("item")).hasSize(40);
    }

    @Test
    void theWriterGetsMemoryThoughThoseWhoWaitForItHaveTheCompanysShare() {
        takeMemory(noisy, 50 * MB);
        int id = noisy.actor().companyId();
        occupy(
                noisy,
                stay -> world.features().core.writer().run(id, writing -> {
                    Activity.unpacks(30 * MB);
                    stay.run();
                }));
        assertThat(database.activities().memoryTaken()).isEqualTo(80 * MB);
    }

    @Test
    void aCompanyBeginsNothingNewWhileOneThatHasLessWaitsForMemory() {
        Shares memory = new Shares(100 * MB);
        BiFunction<Integer, Integer, Shares.Claim> claim = (company, megabytes) ->
                memory.claim(new Shares.Holder(company, new Object()), megabytes * MB, ShareRules::memory);
        assertThat(claim.apply(1, 20).isGranted()).isTrue();
        assertThat(claim.apply(1, 20).isGranted()).isTrue();
        Shares.Claim large = claim.apply(2, 50);
        Shares.Claim small = claim.apply(1, 2);
        assertThat(List.of(large.isGranted(), small.isGranted())).containsOnly(false);
        memory.withdraw(large);
        assertThat(small.isGranted()).isTrue();
    }

    @Test
    void fetchingADocumentDrawsMemoryToo() {
        noisy.put("connection-points/a", "{sends: ['Process.Order']}");
        noisy.put("connection-points/b", "{receives: ['Process.Order']}");
        noisy.put("flows/f", "{from: 'a', to: ['b'], documents: ['Process.Order']}");
        noisy.raw(
                        "POST",
                        "connection-points/a/outbox",
                        new byte[2_000_000],
                        "Message-Id",
                        "1",
                        "Document-Name",
                        "Process.Order",
                        "Content-Type",
                        "text/plain")
                .ok();
        takeMemory(noisy, 50 * MB);
        assertThat(noisy.send("GET", "connection-points/b/inbox").refused(429)).contains("memory");
    }

    @Test
    void readersThatHaveTheirCompanysConnectionsHoldUpOnlyItsOtherReaders() {
        int id = noisy.actor().companyId();
        IntStream.range(0, 4).forEach(n -> occupy(noisy, stay -> database.run(id, tx -> stay.run())));

        assertThat(noisy.send("GET", "tables/item/records").refused(429)).contains("database connections");
        noisy.upsert("item", "{no: 'still written'}");
        assertThat(quiet.rows("item")).isEmpty();
        assertThat(limitsMet(noisy)).containsExactly("connections");
    }

    @Test
    void aCompanyGetsAThirdOfTheRequestsAtMost() {
        IntStream.range(0, 67).forEach(n -> occupy(noisy, Runnable::run));

        assertThat(noisy.send("GET", "tables/item/records").refused(429)).contains("room for requests");
        assertThat(quiet.rows("item")).isEmpty();
    }

    /** Makes every read of records wait in the database. */
    private void lockRecords() {
        occupy(
                quiet,
                stay -> Jdbi.create(world.databaseUrl()::connect).useTransaction(sql -> {
                    sql.execute("lock table record");
                    stay.run();
                }));
    }

    private long waitingStatements() {
        return database.shared(tx -> tx.query(
                        "select count(*) from pg_locks where not granted and relation = cast('record' as regclass) and database = (select oid from pg_database where datname = current_database())")
                .mapTo(Long.class)
                .one());
    }

    @Test
    void aListThatTakesTooLongIsStopped() {
        lockRecords();
        assertThat(noisy.send("GET", "tables/item/records").refused(503)).contains("more than 2 seconds");
        assertThat(limitsMet(noisy)).containsExactly("time");
    }

    @Test
    void anExportIsStoppedInTheDatabaseWhenItsClientGoes() throws IOException {
        lockRecords();
        try (Socket client = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(world.url()).getPort())) {
            client.getOutputStream()
                    .write(
                            "GET /api/v1/companies/%s/tables/item/export HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\n\r\n"
                                    .formatted(noisy.code(), noisy.token())
                                    .getBytes(UTF_8));
            Soon.until(() -> noisy.get("under-way").toString().contains("An export"));
            assertThat(waitingStatements()).isOne();
        }
        Soon.until(() -> waitingStatements() == 0);
        assertThat(limitsMet(noisy)).isEmpty();
    }

    @Test
    void whileALongChangeIsSavedEditorsAreToldWhyAndReadingGoesOn() {
        quiet.upsert("item", "{no: 'theirs'}");
        noisy.table("line", "no", "{code: 'item', type: 'text', references: 'item'}")
                .upsert("item", "{no: 'used'}", "{no: 'kept'}");
        noisy.upsert("line", "{no: '1', item: 'used'}");
        String subscription = noisy.link(quiet.publish("items", "item")).subscribe(quiet, "items");
        world.settle();
        Visitor editor = Visitor.member(noisy, "editor");
        int id = noisy.actor().companyId();
        occupy(
                noisy,
                stay -> world.features().core.writer().run(id, writing -> {
                    Activity.describe("An import by Ann");
                    Activity.progress("40%");
                    stay.run();
                }));

        Soon.until(() -> noisy.get("under-way").at("/items/0/writes").asBoolean());
        assertThat(editor.get("/c/" + noisy.code() + "/tables/item/records").text())
                .containsPattern(
                        "An import by Ann has been under way for \\d+ seconds? \\(40%\\). Other changes of records wait for it.");
        assertThat(quiet.get("under-way").get("items")).isEmpty();
        assertThat(noisy.post(subscription + "/compare").get("equal").asInt()).isOne();
        assertThat(noisy.send("GET", "tables/item/export").text()).contains("used");
        assertThat(noisy.raw("POST", "tables/fresh/imports?dryRun=true", "no\n1\n".getBytes(UTF_8))
                        .ok()
                        .get("created")
                        .asInt())
                .isOne();
        assertThat(noisy.raw("POST", "tables/item/imports?dryRun=true&mode=replace", "no\nkept\n".getBytes(UTF_8))
                        .refused(409))
                .contains("item used must stay: line 1 refers to it");
    }

    @Test
    void aChangeThatWaitsWithMuchMemoryGivesWayToWhoeverNeedsIt() {
        int id = noisy.actor().companyId();
        occupy(
                noisy,
                stay -> world.features().core.writer().run(id, writing -> {
                    Activity.describe("An import by Ann");
                    stay.run();
                }));
        CompletableFuture<Reply> waiting = CompletableFuture.supplyAsync(() -> largeBatch(noisy), threads);
        Soon.until(() -> database.activities().memoryTaken() > 15 * MB);
        takeMemory(world.company(), 45 * MB);
        takeMemory(world.company(), 15 * MB);

        Soon.until(() -> largeBatch(quiet).status() == 200);
        assertThat(waiting.join().refused(503))
                .contains("An import by Ann has been under way")
                .contains("Nothing was saved");
    }

    @Test
    void bodiesThatWouldUnpackToFarMoreThanTheirSizeAreRefused() {
        assertThat(quiet.raw(
                                "POST",
                                "tables/item/records/batch",
                                ("{\"upsert\": [" + "[],".repeat(300_000) + "[]]}").getBytes(UTF_8))
                        .refused(413))
                .contains("250,000 objects and arrays");
        assertThat(new Visitor(world)
                        .postAsIs("/sign-in", "email", "x".repeat(100_000))
                        .status())
                .isEqualTo(413);
        assertThat(Visitor.member(quiet, "editor")
                        .post(
                                "/c/" + quiet.code() + "/alerts",
                                Collections.nCopies(50_000, "a").toArray(String[]::new))
                        .text())
                .contains("20,000 fields at most");
    }
}
