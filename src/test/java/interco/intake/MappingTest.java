package interco.intake;

import static interco.testing.TestCompany.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MappingTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany hub = world.company()
            .table("customer", "no", "name", "currency", "limit:decimal")
            .publish("t", "customer");
    private final TestCompany spoke = world.company().link(hub);

    private String map(String table) {
        String subscription = spoke.subscribe(hub, "t", "tables: [{source: 'customer', " + table + "}]");
        world.settle();
        return subscription;
    }

    @Test
    void valuesAreTranslatedFromAndToBlankUnderACompositeKey() {
        spoke.put(
                "tables/client",
                "{key: ['owner', 'id'], fields: [{code: 'owner', type: 'text'}, {code: 'id', type: 'text'}, {code: 'money', type: 'text'}]}");
        hub.upsert(
                "customer",
                "{no: '1'}",
                "{no: '2', currency: 'EUR'}",
                "{no: '3', currency: 'DKK'}",
                "{no: '4', name: 'Left out'}");
        map(
                "target: 'client', filter: {name: \"''\"}, fields: [{target: 'owner', constant: 'HQ'}, {target: 'id', source: 'no'}, {target: 'money', source: 'currency', map: {'': 'USD', EUR: ''}}]");
        assertThat(spoke.rows("client")).containsExactly("HQ|1|USD", "HQ|2|", "HQ|3|DKK");
    }

    @Test
    void tablesAndFieldsAreProposedByCodeOrLabel() {
        spoke.put(
                "tables/kunde",
                "{name: 'Customer', key: ['nr'], fields: [{code: 'nr', label: 'No.', type: 'text'}, {code: 'titel', label: 'NAME', type: 'text'}]}");
        hub.upsert("customer", "{no: '1', name: 'A', currency: 'EUR'}");
        spoke.subscribe(hub, "t");
        world.settle();
        assertThat(spoke.record("kunde", "1").get("values"))
                .isEqualTo(json("{nr: '1', titel: 'A', currency: 'EUR', limit: null}"));
    }

    @Test
    void typesThatCannotFitAreRefusedAndAValueThatDoesNotIsHeldNeverRounded() {
        spoke.table("customer", "no", "since:date", "limit:integer");
        assertThat(spoke.send(
                                "PUT",
                                "subscriptions/s",
                                "{party: '%s', topic: 't', tables: [{source: 'customer', fields: [{target: 'since', source: 'limit'}]}]}",
                                hub.code())
                        .refused(422))
                .contains("can't go into since");
        hub.upsert("customer", "{no: '1', limit: '5'}", "{no: '2', limit: '5.5'}");
        assertThat(spoke.held(map("fields: [{target: 'limit'}]"))).containsExactly("2:invalid");
        assertThat(spoke.rows("customer")).containsExactly("1||5");
    }

    @Test
    void anOverrideSurvivesADeleteThatIsRevertedAndAFreeFieldStaysLocal() {
        hub.upsert("customer", "{no: '1', name: 'Old', currency: 'EUR'}");
        String subscription =
                map("fields: [{target: 'name', localEdits: 'override'}, {target: 'currency', localEdits: 'free'}]");
        spoke.edit("customer", "1", "{name: 'Ours'}");
        hub.edit("customer", "1", "{name: 'New', currency: 'USD'}");
        hub.delete(hub.pathOf("customer", "1"));
        world.settle();
        hub.post("change-sets/" + hub.texts("change-sets", "id").get(0) + "/revert");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|Ours|EUR");
        assertThat(spoke.record("customer", "1").get("overrides")).isEqualTo(json("{name: 'New'}"));
        assertThat(spoke.post(subscription + "/compare").get("equal").asInt()).isEqualTo(1);
        spoke.delete(spoke.pathOf("customer", "1") + "/overrides/name");
        assertThat(spoke.rows("customer")).containsExactly("1|New|EUR");
    }

    @Test
    void revertingAnOverrideDropsItsPin() {
        hub.upsert("customer", "{no: '1', name: 'Theirs'}");
        map("fields: [{target: 'name', localEdits: 'override'}]");
        spoke.edit("customer", "1", "{name: 'Ours'}");
        spoke.post("change-sets/" + spoke.texts("change-sets", "id").get(0) + "/revert");
        hub.edit("customer", "1", "{name: 'Later'}");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|Later");
    }

    @Test
    void aChangeOfMappingIsPreviewedExactlyAndThenLoaded() {
        hub.upsert(
                "customer",
                "{no: '1', name: 'A', currency: 'EUR'}",
                "{no: '2', name: 'B', currency: 'USD'}",
                "{no: '3', currency: 'EUR'}");
        String subscription = map("fields: [{target: 'currency'}]");
        String changed =
                "filter: {currency: 'EUR'}, fields: [{target: 'currency'}, {target: 'title', source: 'name', create: true}]";
        JsonNode preview = spoke.post(
                subscription + "/preview",
                "{party: '%s', topic: 't', tables: [{source: 'customer', %s}]}",
                hub.code(),
                changed);
        assertThat(Stream.of("create", "update", "unchanged", "hold", "withdraw")
                        .map(count -> preview.get(count).asInt()))
                .containsExactly(0, 1, 1, 0, 1);
        assertThat(spoke.rows("customer")).containsExactly("1|EUR", "2|USD", "3|EUR");
        map(changed);
        assertThat(spoke.rows("customer")).containsExactly("1|EUR|A", "3|EUR|");
    }

    @Test
    void aMappedSubscriptionOffersANewFieldAndOutlivesARemovedOne() {
        hub.upsert("customer", "{no: '1', name: 'A', currency: 'EUR'}");
        String subscription = map("fields: [{target: 'name'}, {target: 'currency'}]");
        hub.put(
                "tables/customer?discard=true",
                "{key: ['no'], fields: [{code: 'no', type: 'text'}, {code: 'name', type: 'text'}, {code: 'city', type: 'text'}]}");
        hub.edit("customer", "1", "{name: 'B', city: 'Graz'}");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|B|EUR");
        assertThat(spoke.get(subscription).get("notes").toString())
                .contains("new field, city. Change the mapping", "currency in customer is no longer published");
    }

    @Test
    void aKeptRecordIsNotPublishedUntilEditedAndRejoinsUnasked() {
        hub.put("topics/t", "{tables: [{table: 'customer', fields: ['name'], filter: {currency: 'EUR'}}]}");
        hub.upsert("customer", "{no: '1', currency: 'EUR'}", "{no: '2', currency: 'EUR'}");
        String subscription = spoke.subscribe(hub, "t", "onWithdraw: 'keep'");
        TestCompany onward = world.company().link(spoke.publish("t", "customer"));
        onward.subscribe(spoke, "t");
        world.settle();
        hub.upsert("customer", "{no: '1', currency: 'USD'}", "{no: '2', currency: 'USD'}");
        world.settle();
        spoke.edit("customer", "2", "{name: 'Ours now'}");
        world.settle();
        assertThat(onward.rows("customer")).containsExactly("2|Ours now");
        hub.upsert("customer", "{no: '1', currency: 'EUR', name: 'Back'}", "{no: '2', currency: 'EUR'}");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|Back", "2|Ours now");
        assertThat(spoke.held(subscription)).containsExactly("2:match");
    }

    @Test
    void deleteOnlyRetiresWhatIsReferredToOrWhatALoadWithdrew() {
        hub.upsert("customer", "{no: 'free'}", "{no: 'referred'}", "{no: 'filtered'}");
        spoke.subscribe(hub, "t", "onWithdraw: 'delete'");
        world.settle();
        spoke.table("order", "no", "{code: 'customer', type: 'text', references: 'customer'}")
                .upsert("order", "{no: '1', customer: 'referred'}");
        hub.post("tables/customer/records/batch", "{delete: [{no: 'free'}, {no: 'referred'}]}");
        world.settle();
        hub.put("topics/t", "{tables: [{table: 'customer', filter: {no: '<>filtered'}}]}");
        world.settle();
        assertThat(spoke.rows("customer", "status=withdrawn")).containsExactly("filtered|||", "referred|||");
    }

    @Test
    void anOverrideSurvivesARevertedDeleteWhereWithdrawalsDelete() {
        hub.upsert("customer", "{no: '1', name: 'Old'}");
        spoke.subscribe(
                hub,
                "t",
                "onWithdraw: 'delete'",
                "tables: [{source: 'customer', fields: [{target: 'name', localEdits: 'override'}]}]");
        world.settle();
        spoke.edit("customer", "1", "{name: 'Ours'}");
        hub.delete(hub.pathOf("customer", "1"));
        world.settle();
        assertThat(spoke.rows("customer", "status=withdrawn")).isEmpty();
        hub.post("change-sets/" + hub.texts("change-sets", "id").get(0) + "/revert");
        world.settle();
        assertThat(spoke.rows("customer")).containsExactly("1|Ours");
        assertThat(spoke.record("customer", "1").get("overrides")).isEqualTo(json("{name: 'Old'}"));
    }

    @Test
    void aNulInAMappingIsRefused() {
        spoke.send("PUT", "subscriptions/s", "{party: '%s', topic: 't', tables: [{source: 'a\\u0000'}]}", hub.code())
                .refused(422);
    }

    @Test
    void whatIsHeldForATableGoesWhenTheTableIsNoLongerTaken() {
        hub.table("other", "no").publish("t", "customer", "other").upsert("other", "{no: 'x'}");
        spoke.table("other", "no:integer");
        String subscription = spoke.subscribe(hub, "t");
        world.settle();
        assertThat(spoke.held(subscription)).containsExactly("x:invalid");
        spoke.patch(subscription, "{paused: true, tables: [{source: 'customer'}]}");
        spoke.delete("tables/other");
        assertThat(spoke.held(subscription)).isEmpty();
    }

    @Test
    void recordsThatAreKeptWhenASubscriptionEndsStillReachThoseTheyWerePassedTo() {
        hub.upsert("customer", "{no: '1', name: 'A'}");
        String subscription = spoke.subscribe(hub, "t");
        TestCompany onward = world.company().link(spoke.publish("t", "customer"));
        onward.subscribe(spoke, "t");
        world.settle();
        spoke.delete(subscription + "?records=keep");
        world.settle();
        assertThat(onward.rows("customer")).containsExactly("1|A||");
    }

    @Test
    void compareLooksAtTheValuesOfARecordThatComesByAnotherWay() {
        hub.upsert("customer", "{no: '1', currency: 'EUR'}", "{no: '2', currency: 'USD'}");
        TestCompany relay = world.company().link(hub);
        relay.subscribe(hub, "t", "tables: [{source: 'customer', fields: [{target: 'currency', map: {EUR: 'E'}}]}]");
        spoke.link(relay.publish("t", "customer")).subscribe(relay, "t");
        world.settle();
        JsonNode comparison = spoke.post(map("fields: [{target: 'currency'}]") + "/compare");
        assertThat(List.of(
                        comparison.get("equal").asInt(),
                        comparison.get("different").asInt()))
                .containsExactly(1, 1);
    }
}
