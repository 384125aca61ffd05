package interco.transfer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Artemis;
import interco.testing.Reply;
import interco.testing.SelfSigned;
import interco.testing.Soon;
import interco.testing.TestCompany;
import interco.testing.World;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.qpid.protonj2.client.Client;
import org.apache.qpid.protonj2.client.ConnectionOptions;
import org.apache.qpid.protonj2.client.Message;
import org.apache.qpid.protonj2.client.Sender;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AmqpTest extends TransferContract {
    @RegisterExtension
    static Artemis artemis = new Artemis();

    @RegisterExtension
    static World us = World.stepped().withoutPublicUrl();

    @RegisterExtension
    static World gb = World.stepped().withoutPublicUrl();

    @RegisterExtension
    static World strict = World.stepped().withoutLoopback();

    @Override
    String transfer() {
        return "amqp";
    }

    @Override
    TestCompany here() {
        return artemis.connect(us.company());
    }

    @Override
    TestCompany there() {
        return artemis.connect(gb.company());
    }

    private boolean reachesHub() {
        return spoke.post("parties/" + hub.code() + "/test").get("reached").asBoolean();
    }

    private static Reply setUp(TestCompany company, String connectionString, String queue) {
        return company.send(
                "PUT", "plugins/amqp", "{settings: {connectionString: '%s', queue: '%s'}}", connectionString, queue);
    }

    @Test
    void aRestartOfTheBrokerLosesNothing() throws Exception {
        String subscription = spoke.subscribe(hub, "items");
        settle();
        artemis.stop();
        try {
            hub.upsert("item", "{no: '1'}");
            spoke.post(subscription + "/pull");
            settle();
            assertThat(spoke.get(subscription).get("problem").asText())
                    .contains("The broker at localhost", "can't be reached");
        } finally {
            artemis.start();
        }
        Soon.until(this::reachesHub);
        gb.pass(Duration.ofMinutes(1));
        settle();
        assertThat(spoke.rows("item")).containsExactly("1||");
    }

    @Test
    void connectionsThatTheBrokerDropsAreOpenedAgain() {
        artemis.dropConnections();
        assertThat(reachesHub()).isTrue();
    }

    @Test
    void othersOnTheBrokerCanNeitherReadNorReplayNorForgeACall() throws Exception {
        String invitation = hub.post("invitations", "{party: 'guest', transfer: 'amqp'}")
                .get("invitation")
                .asText();
        artemis.seen();
        TestCompany guest = there();
        guest.put("parties/host", "{invitation: '%s'}", invitation);
        guest.items("parties/host/topics");
        List<Artemis.Seen> seen = artemis.seen();
        assertThat(seen)
                .isNotEmpty()
                .allSatisfy(message -> assertThat(new String(message.body(), ISO_8859_1))
                        .doesNotContain("findTopics", "link", guest.code() + "\"", "items"));

        List<Artemis.Seen> calls = seen.stream()
                .filter(message -> message.subject().contains("CALL"))
                .toList();
        long replies = artemis.acknowledged(guest.code());
        try (Client client = Client.create()) {
            Sender sender = client.connect(
                            "127.0.0.1",
                            artemis.port(),
                            new ConnectionOptions().user(Artemis.USER).password(Artemis.KEY))
                    .openSender(hub.code());
            for (Artemis.Seen call : calls) {
                byte[] altered = call.body().clone();
                altered[altered.length - 1]++;
                sender.send(Message.create(call.body()).subject(call.subject())).awaitAccepted();
                sender.send(Message.create(altered).subject(call.subject())).awaitAccepted();
            }
            sender.send(Message.create("not ours")).awaitAccepted();
        }
        assertThat(guest.texts("parties/host/topics", "code")).containsExactly("items");
        Soon.until(() -> artemis.acknowledged(guest.code()) > replies);
        assertThat(artemis.seen().stream().filter(message -> message.subject().contains("REPLY")))
                .hasSize(1);
    }

    @Test
    void settingsAreSavedOnlyIfTheyWorkAndTheSecretIsNeverShown() {
        TestCompany company = us.company();
        String good = artemis.connectionString();
        assertThat(company.send("POST", "invitations", "{party: 'x', transfer: 'amqp'}")
                        .refused(422))
                .contains("has not set up");
        assertThat(setUp(company, "localhost", "q").refused(422)).contains("A connection string looks like");
        assertThat(setUp(company, good.replace(Artemis.KEY, "wrong"), hub.code())
                        .refused(422))
                .contains("refused the name or the key");
        assertThat(setUp(company, good, "never-made").refused(422)).contains("refused the queue never-made");
        assertThat(setUp(strict.company(), good, hub.code()).refused(422)).contains("--allow-network");
        assertThat(company.items("plugins")).isEmpty();

        hub.patch("plugins/amqp", "{settings: {queue: '%s'}}", artemis.queue(hub.code() + "-new"));
        hub.post("parties/" + spoke.code() + "/test");
        assertThat(reachesHub()).isTrue();
        assertThat(hub.items("plugins").toString() + hub.items("audit"))
                .contains("-new")
                .doesNotContain(Artemis.KEY);
        assertThat(hub.send("DELETE", "plugins/amqp").refused(409)).contains("is used for");
    }

    @Test
    void aBrokersCertificateMustBeTrustedAndForItsName() throws Throwable {
        String queue = artemis.queue("tls");
        String url = "amqps://%s:%s@localhost:%d".formatted(Artemis.USER, Artemis.KEY, artemis.tlsPort());
        assertThat(setUp(us.company(), url, queue).refused(422)).contains("certificate");
        SelfSigned.whileTrusted(() -> {
            assertThat(setUp(us.company(), url.replace("localhost", "127.0.0.1"), queue)
                            .refused(422))
                    .contains("certificate");
            setUp(us.company(), url, queue).ok();
        });
    }

    /** More than the other side answers and lets wait at once, and fewer than a company's share of requests. */
    @Test
    void aBurstOfCallsIsAnsweredInFull() throws Exception {
        ExecutorService callers = Executors.newFixedThreadPool(60);
        try {
            for (Future<Boolean> reached :
                    callers.invokeAll(Collections.<Callable<Boolean>>nCopies(80, this::reachesHub))) {
                assertThat(reached.get()).isTrue();
            }
        } finally {
            callers.shutdownNow();
        }
    }

    @Test
    void piecesThatNeverBecomeACallAreKeptWithinABound() throws Exception {
        try (Client client = Client.create()) {
            Sender sender = client.connect(
                            "127.0.0.1",
                            artemis.port(),
                            new ConnectionOptions().user(Artemis.USER).password(Artemis.KEY))
                    .openSender(hub.code());
            for (int id = 0; id < 600; id++) {
                sender.send(Message.create(new byte[1]).subject("interco1 CALL %064x 0/2".formatted(id)))
                        .awaitAccepted();
            }
        }
        assertThat(reachesHub()).isTrue();
        assertThat(hub.world()
                        .features()
                        .core
                        .database()
                        .<Integer>in(
                                hub.actor().companyId(),
                                tx -> tx.query(
                                                "select count(*) from transfer_part where company_id = :company and bytes <> ''")
                                        .mapTo(Integer.class)
                                        .one()))
                .isEqualTo(512);
    }
}
