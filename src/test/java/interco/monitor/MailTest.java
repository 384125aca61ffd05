package interco.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import interco.net.Mailer;
import interco.testing.Node;
import interco.testing.Office;
import interco.testing.Outsider;
import interco.testing.Soon;
import interco.testing.TestCompany;
import interco.testing.Visitor;
import interco.testing.World;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailTest {
    private static final int PORT = Node.freePort();
    private static final GreenMail SMTP = new GreenMail(new ServerSetup(PORT, "127.0.0.1", "smtp"));

    @RegisterExtension
    static World world = World.stepped().withMail(() -> "smtp+plain://127.0.0.1:" + PORT);

    private final TestCompany hub = world.company().table("item", "no", "name").publish("items", "item");
    private final TestCompany spoke = world.company().link(hub);

    @BeforeAll
    static void start() {
        SMTP.start();
    }

    @AfterAll
    static void stop() {
        SMTP.stop();
    }

    /** The mails that have come for someone since this was last asked, each as its subject and its text. */
    private static List<String> mails(String to) throws Exception {
        List<String> mails = new ArrayList<>();
        for (MimeMessage mail : SMTP.getReceivedMessages()) {
            if (mail.getAllRecipients()[0].toString().equals(to)) {
                mails.add(mail.getSubject() + "\n" + mail.getContent());
            }
        }
        SMTP.purgeEmailFromAllMailboxes();
        return mails;
    }

    private static void pass(int minutes) {
        for (int minute = 0; minute < minutes; minute++) {
            world.settle();
            world.pass(Duration.ofMinutes(1));
            world.settle();
        }
    }

    @Test
    void aDifferenceThatLastsIsMailedAndSoIsAReminderOnceADay() throws Exception {
        Visitor controller = Visitor.member(hub, "viewer");
        Visitor steward = Visitor.member(spoke, "editor");
        controller.post("/c/" + hub.code() + "/alerts", "kinds", "differs");
        String subscription = spoke.subscribe(hub, "items");
        pass(1);
        spoke.patch(subscription, "{paused: true}");
        hub.upsert("item", "{no: '1'}");
        hub.post("agreement/check");
        pass(2);
        assertThat(mails(controller.email())).isEmpty();
        world.pass(Duration.ofHours(1));
        pass(2);
        assertThat(mails(controller.email())).singleElement().asString().contains("does not agree");
        for (int i = 0; i < 2; i++) {
            hub.post("agreement/" + spoke.code() + "/items/item/remind");
            pass(1);
        }
        assertThat(mails(steward.email())).singleElement().asString().contains("a reminder from", "/reminders");
        spoke.patch(subscription, "{paused: false}");
        pass(1);
        hub.post("agreement/check");
        pass(2);
        assertThat(mails(controller.email())).singleElement().asString().startsWith("Cleared");
    }

    @Test
    void whoeverCanApproveIsMailedOnce() throws Exception {
        Visitor editor = Visitor.member(hub, "editor");
        hub.patch("tables/item", "{approval: 'all'}");
        hub.upsert("item", "{no: '1'}");
        hub.upsert("item", "{no: '2'}");
        pass(3);
        assertThat(mails(editor.email()))
                .singleElement()
                .asString()
                .contains("2 proposals for your approval", "/proposals/");
        editor.post("/c/" + hub.code() + "/tables/item/new-record", "v.no", "3");
        pass(3);
        assertThat(hub.items("proposals")).hasSize(3);
        assertThat(mails(editor.email())).isEmpty();
    }

    private Visitor watcher(String kind) {
        Visitor person = Visitor.member(spoke, "viewer");
        person.post("/c/" + spoke.code() + "/alerts", "kinds", kind);
        return person;
    }

    private static void assertOneMailEach(Visitor person, int patience, String words, Runnable clear) throws Exception {
        pass(patience);
        assertThat(mails(person.email())).isEmpty();
        pass(3);
        assertThat(mails(person.email()))
                .singleElement()
                .asString()
                .contains(words, world.url())
                .doesNotStartWith("Cleared");
        clear.run();
        pass(3);
        assertThat(mails(person.email()))
                .singleElement()
                .asString()
                .startsWith("Cleared")
                .contains(words);
    }

    @Test
    void heldRecordsAreMailedOnceEvenIfTheMailServerWasAwayAndNeverToWhoeverHasLeft() throws Exception {
        spoke.table("item", "no", "{code: 'name', type: 'text', maxLength: 2}")
                .subscribe(hub, "items", "tables: [{source: 'item'}]");
        Visitor person = watcher("held");
        SMTP.stop();
        hub.upsert("item", "{no: '1', name: 'too long'}");
        pass(2);
        SMTP.start();
        assertOneMailEach(person, 0, "has held records", () -> hub.upsert("item", "{no: '1', name: 'ok'}"));
        spoke.delete("members/" + spoke.texts("members", "id").get(0));
        hub.upsert("item", "{no: '1', name: 'too long'}");
        pass(2);
        assertThat(mails(person.email())).isEmpty();
    }

    @RegisterExtension
    static World elsewhere = World.stepped();

    @Test
    void aPartyMustStayUnreachableForAWhile() throws Exception {
        TestCompany far = elsewhere.company().table("unit", "no").publish("units", "unit");
        spoke.link(far, "http").subscribe(far, "units");
        World.settle(world, elsewhere);
        Visitor person = watcher("unreachable");
        elsewhere.stop();
        assertOneMailEach(person, 4, "can't be reached", elsewhere::start);
    }

    @Test
    void aSubscriptionMustStayBehindForAWhile() throws Exception {
        hub.patch("topics/items", "{paused: true}");
        spoke.subscribe(hub, "items");
        assertOneMailEach(watcher("behind"), 14, "is behind", () -> hub.patch("topics/items", "{paused: false}"));
    }

    @Test
    void aDisabledEndpointIsMailed() throws Exception {
        try (Outsider erp = new Outsider().does(Outsider.reply(410, ""))) {
            spoke.table("own", "no").put("endpoints/erp", "{url: '%s', tables: ['own']}", erp.url());
            spoke.upsert("own", "{no: '1'}");
            assertOneMailEach(watcher("disabled"), 0, "are disabled", () -> spoke.delete("endpoints/erp?discard=true"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"unrouted", "overdue"})
    void documentsAreMailed(String kind) throws Exception {
        Office office = new Office(spoke);
        spoke.put("connection-points/a", "{sends: ['Get.X'], replyWithin: 'PT1S'}");
        if (kind.equals("overdue")) {
            office.point("b", "", "Get.X");
            office.flow("a", "b", "Get.X");
        }
        String id = office.post("a", "Get.X", "1");
        assertOneMailEach(
                watcher(kind),
                0,
                kind.equals("overdue") ? "are overdue" : "could not be routed",
                () -> spoke.post("documents/" + id + "/dismiss"));
    }

    private static String link(String mail) {
        return mail.strip().replaceFirst("(?s).*" + world.url(), "");
    }

    @Test
    void invitationsAndResetsGoByMail() throws Exception {
        assertThat(spoke.post("member-invitations", "{invitee: 'Someone', role: 'viewer'}")
                        .get("mail")
                        .asText())
                .isEqualTo("none");
        assertThat(spoke.post("member-invitations", "{invitee: 'new@example.com', role: 'viewer'}")
                        .get("mail")
                        .asText())
                .isEqualTo("sent");
        new Visitor(world)
                .post(
                        link(mails("new@example.com").get(0)),
                        "name",
                        "New",
                        "email",
                        "new@example.com",
                        "password",
                        Visitor.PASSWORD);

        Visitor forgetful = new Visitor(world);
        assertThat(forgetful.post("/forgot", "email", "nobody@example.com").status())
                .isEqualTo(forgetful.post("/forgot", "email", "New@example.com").status());
        Soon.until(() -> SMTP.getReceivedMessages().length == 1);
        forgetful.post(link(mails("new@example.com").get(0)), "password", "another long password");
        assertThat(forgetful.get("/c/" + spoke.code()).status()).isEqualTo(200);
        assertThat(spoke.texts("audit", "author")).contains("Someone who was not signed in");
        assertThat(IntStream.range(0, 3)
                        .map(n -> forgetful
                                .post("/forgot", "email", "nobody@example.com")
                                .status()))
                .endsWith(429);
    }

    @Test
    void aPasswordNeverGoesToAMailServerWithoutTls() {
        assertThatThrownBy(() -> new Mailer("smtp://user:secret@127.0.0.1:" + PORT, "interco@example.com")
                        .send("a@example.com", "x", "y"))
                .hasMessageContaining("STARTTLS");
    }
}
