package interco.agreement;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.work.Housekeeping;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClosingTest {
    @RegisterExtension
    static World world = World.stepped().withPlugins("tapped");

    private final Group group = Group.of(world);
    private final TestCompany hub = group.hub();
    private final TestCompany controller = hub.withRole("editor");
    private final TestCompany second = hub.withRole("editor");

    @BeforeEach
    void differ() {
        group.write("A Desk", "Private Person").subscribe();
        group.tamper(group.spoke(), "vals = 'Private'", "Private");
    }

    /** Each sheet's rows, with bars between the cells. */
    static Map<String, List<String>> sheets(byte[] file) throws IOException {
        Map<String, List<String>> sheets = new LinkedHashMap<>();
        try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(file))) {
            for (var sheet : book.getSheets().toList()) {
                sheets.put(
                        sheet.getName(),
                        sheet.read().stream()
                                .map(row -> row.stream()
                                        .map(cell -> cell == null ? "" : cell.getText())
                                        .collect(joining("|")))
                                .toList());
            }
        }
        return sheets;
    }

    private Map<String, List<String>> workbook(String code) throws IOException {
        return sheets(hub.withRole("viewer")
                .send("GET", "closings/" + code + "/workbook")
                .bytes());
    }

    private Reply explain(String members) {
        return controller.send(
                "POST",
                "closings/dec/explanations",
                "{party: '%s', topic: 'items', table: 'item', %s}",
                group.spoke().code(),
                members);
    }

    @Test
    void aClosingIsFrozenExplainedAndSignedOffByASecondPerson() throws IOException {
        assertThat(controller.send("PUT", "closings/dec", "{name: 'December'}").status())
                .isEqualTo(201);
        hub.post(group.cell() + "/resync");
        world.settle();
        assertThat(group.checked()).isEqualTo("agrees, 2 equal");
        assertThat(Group.summary(
                        controller.put("closings/dec", "{name: 'December'}").at("/items/0")))
                .isEqualTo("differs, 1 equal, 1 different");

        String seen = hub.send("GET", "closings/dec").header("ETag");
        explain("text: '=Restored by hand'").ok();
        explain("record: %s, text: 'This one'"
                        .formatted(hub.record("item", "Private").get("id")))
                .ok();
        assertThat(explain("record: %s, text: 'No'"
                                .formatted(hub.record("item", "A").get("id")))
                        .status())
                .isEqualTo(404);
        assertThat(second.raw("POST", "closings/dec/sign-off", new byte[0], "If-Match", seen)
                        .status())
                .isEqualTo(412);
        assertThat(controller.send("POST", "closings/dec/sign-off").refused(403))
                .contains("another person");
        assertThat(second.post("closings/dec/sign-off", "{comment: 'Seen'}")
                        .get("state")
                        .asText())
                .isEqualTo("signed-off");

        for (Reply change : List.of(
                explain("text: 'Later'"),
                hub.send("PUT", "closings/dec", "{name: 'Other'}"),
                hub.send("DELETE", "closings/dec"),
                hub.send("POST", "closings/dec/sign-off"))) {
            assertThat(change.refused(409)).contains("signed off");
        }
        Map<String, List<String>> book = workbook("dec");
        assertThat(book.keySet()).containsExactly("Matrix", "Counts", "Exceptions", "Sign-off", "Changes");
        assertThat(book.get("Matrix").get(1)).endsWith("|differs");
        assertThat(book.get("Counts").get(1)).contains("|1|0|0|1|0|0|0|0");
        assertThat(book.get("Exceptions").get(1)).contains("differs|1 different.|=Restored by hand");
        assertThat(book.get("Exceptions").get(2)).contains("Private|different", "This one");
        assertThat(book.get("Sign-off")).contains("Comment|Seen");
    }

    @Test
    void aTokenCountsAsItsMaker() {
        TestCompany admin = hub.withRole("admin");
        admin.put("closings/dec", "{name: 'December'}");
        assertThat(admin.withRole("editor")
                        .send("POST", "closings/dec/sign-off")
                        .status())
                .isEqualTo(403);
        assertThat(hub.withRole("viewer").send("POST", "closings/dec/sign-off").status())
                .isEqualTo(403);
    }

    @Test
    void eachHasTheChangesOfItsPeriodAndKeepsThemWhenAllElseHasGone() throws IOException {
        controller.put("closings/nov", "{name: 'November'}");
        hub.patch("tables/item", "{approval: ['name']}");
        String proposal = controller
                .post("tables/item/records/batch?reason=New%20range", "{upsert: [{no: 'A', name: 'Oak desk'}]}")
                .get("proposal")
                .asText();
        hub.post("proposals/" + proposal + "/approve");
        world.settle();
        controller.put("closings/dec", "{name: 'December'}");
        assertThat(controller.send("DELETE", "closings/nov").refused(409)).contains("Only the latest");
        second.post("closings/dec/sign-off");
        Map<String, List<String>> book = workbook("dec");
        assertThat(book.get("Changes")).hasSize(2);
        assertThat(book.get("Changes").get(1)).contains("Test", "perator", "New range", "A|updated|name|Desk|Oak desk");
        assertThat(workbook("nov").get("Changes")).hasSize(5);

        world.pass(Housekeeping.Retention.USUAL.history().plusDays(1));
        world.settle();
        assertThat(hub.items("change-sets")).isEmpty();
        hub.delete("topics/items");
        hub.delete("parties/" + group.spoke().code());
        assertThat(workbook("dec")).isEqualTo(book);
    }

    @Test
    void anErasureReachesASignedClosingAndLeavesItsCounts() throws IOException {
        controller.put("closings/dec", "{name: 'December'}");
        explain("record: %s, text: 'About Person'"
                        .formatted(hub.record("item", "Private").get("id")))
                .ok();
        second.post("closings/dec/sign-off");
        hub.post(hub.pathOf("item", "Private") + "/erase");
        world.settle();
        assertThat(workbook("dec").toString())
                .doesNotContain("Private", "Person")
                .contains("Desk", "1 different", "erased");
        assertThat(group.records()).containsExactly(" different resync");
    }

    @Test
    void aSubscriberThatHasLeftIsAnExceptionOnceAndThenOnlyNamed() throws IOException {
        controller.put("closings/nov", "{name: 'November'}");
        group.spoke().delete("subscriptions/" + hub.code() + "-items");
        world.settle();
        assertThat(controller
                        .put("closings/dec", "{name: 'December'}")
                        .at("/items/0/reason")
                        .asText())
                .contains("no longer");
        JsonNode later = controller.put("closings/jan", "{name: 'January'}");
        assertThat(later.get("items")).isEmpty();
        assertThat(later.get("outside")).hasSize(1);
        Map<String, List<String>> book = workbook("dec");
        hub.patch("", "{name: 'Renamed'}");
        assertThat(workbook("dec")).isEqualTo(book);
    }

    @Test
    void aPeriodCanEndBeforeItsClosingAndTheNextGoesOnFromThere() throws IOException {
        String last = LocalDate.ofInstant(world.features().core.database().now(), ZoneOffset.UTC)
                .toString();
        world.pass(Duration.ofDays(3));
        group.write("Late Entry");
        controller.put("closings/dec", "{name: 'December', to: '%s'}", last);
        hub.table("other", "no").publish("items", "other");
        controller.put("closings/jan", "{name: 'January'}");
        assertThat(workbook("dec").get("Changes").toString()).contains("Desk").doesNotContain("Entry");
        assertThat(workbook("jan").get("Changes").toString()).contains("Entry").doesNotContain("Desk");
    }

    @Test
    void aRecordIsErasedFromClosingsAfterAnotherHasTakenItsPlaceOrItsTableHasGone() throws IOException {
        TestCompany spoke = group.spoke().publish("on", "item");
        String old = hub.pathOf("item", "A");
        hub.delete(old);
        world.settle();
        group.write("A Newer");
        world.settle();
        spoke.put("closings/dec", "{name: 'December'}");
        controller.put("closings/dec", "{name: 'December'}");
        hub.post(old + "/erase");
        world.settle();
        assertThat(sheets(spoke.send("GET", "closings/dec/workbook").bytes()).toString())
                .contains("Newer")
                .doesNotContain("Desk");

        assertThat(hub.send("POST", "closing-erasures", "{table: 'item', key: ['Private']}")
                        .refused(409))
                .contains("its own page");
        hub.delete("topics/items");
        hub.delete("tables/item?discard=true");
        hub.post("closing-erasures", "{table: 'item', key: ['Private']}");
        assertThat(workbook("dec").toString()).contains("Newer").doesNotContain("Private", "Person");
    }

    @Test
    void badInputIsRefusedBeforeAnyoneIsAsked() {
        assertThat(controller.send("PUT", "closings/dec", "{}").refused(422)).contains("name");
        assertThat(controller
                        .send("PUT", "closings/dec", "{name: 'D', from: '31.12.2026'}")
                        .refused(422))
                .contains("first day");
        assertThat(hub.items("agreement").get(0).get("checkedAt").isNull()).isTrue();
    }

    @Test
    void historyExportsARowForEachChangedFieldUnderItsFilters() throws IOException {
        hub.table("other", "no").upsert("other", "{no: 'O'}");
        controller.post(
                "tables/item/records/batch?reason=Why",
                "{upsert: [{no: 'A', name: '=1+1', zone: '0100'}], delete: [{no: 'Private'}]}");
        TestCompany viewer = hub.withRole("viewer");
        List<String> csv =
                viewer.send("GET", "history/export?table=item").text().lines().toList();
        assertThat(csv)
                .hasSize(8)
                .anyMatch(row -> row.endsWith("Why,,item,A,updated,name,Desk,'=1+1"))
                .anyMatch(row -> row.contains("Private,deleted"));
        assertThat(sheets(viewer.send("GET", "history/export?format=xlsx&table=item&field=zone")
                                .bytes())
                        .get("History"))
                .hasSize(2)
                .anyMatch(row -> row.endsWith("zone||0100"));
        assertThat(viewer.send("GET", "history/export?author=nobody").text().lines())
                .hasSize(1);
        assertThat(viewer.send("GET", "history/export?format=json").refused(422))
                .contains("csv or xlsx");
    }
}
