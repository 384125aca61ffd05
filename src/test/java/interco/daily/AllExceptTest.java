package interco.daily;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.Tab;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AllExceptTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company().table("item", "no", "name", "cost", "note");
    private final TestCompany spoke = world.company().link(hub);

    @BeforeEach
    void fill() {
        hub.upsert("item", "{no: '1', name: 'Desk', cost: 'Secret', note: 'Theirs'}");
    }

    private void addColour() {
        hub.table("item", "no", "name", "cost", "note", "colour").upsert("item", "{no: '1', colour: 'Red'}");
        world.settle();
    }

    @Test
    void aLaterFieldFlowsThroughATopicAndAMappingThatExceptOthers() {
        hub.put("topics/t", "{tables: [{table: 'item', except: ['cost']}]}");
        spoke.subscribe(
                hub,
                "t",
                "tables: [{source: 'item', except: ['note'], fields: [{target: 'title', source: 'name', localEdits: 'override'}]}]");
        world.settle();
        spoke.edit("item", "1", "{title: 'Ours'}");
        addColour();
        assertThat(spoke.rows("item")).containsExactly("1|Ours|Red");
        assertThat(hub.get("topics/t").at("/tables/0/except/0").asText()).isEqualTo("cost");
    }

    @Test
    void aFieldThatIsMadeAnewStaysOutAndCannotBecomeTheKey() {
        hub.put("topics/t", "{tables: [{table: 'item', except: ['cost']}]}");
        spoke.subscribe(hub, "t");
        hub.patch("tables/item?discard=true", "{fields: [{code: 'no', type: 'text'}, {code: 'name', type: 'text'}]}");
        hub.patch("topics/t", "{name: 'Saved again'}");
        Tab.admin(hub, false)
                .go("/c/" + hub.code() + "/topics/t/edit")
                .press("Review")
                .press("Save the topic")
                .sees("except cost");
        hub.table("item", "no", "name", "cost").upsert("item", "{no: '1', cost: 'Secret'}");
        world.settle();
        assertThat(spoke.rows("item").toString()).doesNotContain("Secret");
        assertThat(hub.send("PATCH", "tables/item", "{key: ['cost']}").refused(409))
                .contains("always published");
    }

    @Test
    void anUnknownFieldOrAKeyCannotBeExcepted() {
        for (String part : List.of("except: ['kost']", "except: ['no']", "except: ['cost'], fields: ['name']")) {
            assertThat(hub.send("PUT", "topics/t", "{tables: [{table: 'item', %s}]}", part)
                            .status())
                    .isEqualTo(422);
        }
        hub.publish("t", "item");
        for (String field : List.of("kost", "no")) {
            assertThat(spoke.send(
                                    "PUT",
                                    "subscriptions/s",
                                    "{party: '%s', topic: 't', tables: [{source: 'item', except: ['%s']}]}",
                                    hub.code(),
                                    field)
                            .status())
                    .isEqualTo(422);
        }
    }

    @Test
    void bothAreChosenInTheBrowser() {
        hub.publish("t", "item");
        String subscription = spoke.subscribe(hub, "t", "paused: true");
        Tab tab =
                Tab.admin(hub, false).go("/c/" + hub.code() + "/topics/t/edit").tick("All except those that I tick");
        tab.page().locator(".if-except input[value=cost]").check();
        tab.press("Review").page().locator("main button.primary").click();
        tab.sees("All fields except cost");
        tab = Tab.admin(spoke, true)
                .go("/c/" + spoke.code() + "/" + subscription + "/edit")
                .tick("Let me choose and map")
                .press("Continue")
                .tick("All except those that I tick");
        tab.page().locator(".if-except input[value=note]").check();
        tab.inspect("mapping-except")
                .press("Review")
                .page()
                .locator("main button.primary")
                .click();
        tab.sees("All except note");
        spoke.patch(subscription, "{paused: false}");
        addColour();
        assertThat(spoke.rows("item")).containsExactly("1|Desk|||Red");
    }
}
