package interco.source;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A delete deletes however its sender names it, nothing else does, and what is unclear is held. */
class EventNamesTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("item", "no", "name");

    private TestSource post(String records, String body, String header) {
        company.upsert("item", "{no: 'A', name: 'Old'}");
        return new TestSource(company, "records: '" + records + "'")
                .post(body, header == null ? new String[0] : header.split(": ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /data   | {type: 'com.example.item.deleted.v2', data: [{no: 'A'}, {no: 'B'}]} |
            /data   | {event: 'ItemDeleted', data: {no: 'A', name: 'Last'}}               |
            /data   | {meta: {action: 'delete'}, data: {no: 'A'}}                         |
            /detail | {'detail-type': 'Product Deleted', detail: {no: 'A'}}               |
            /items  | {event: 'sync', items: [{type: 'item.deleted', no: 'A'}]}           |
            ""      | {no: 'A'}                                                           | X-Shopify-Topic: products/delete
            ""      | {no: 'A'}                                                           | X-Event-Type: item.deleted
            /label  | {action: 'deleted', label: {no: 'A'}}                               | X-GitHub-Event: label
            """)
    void aDeleteDeletesAndCreatesNothing(String records, String body, String header) {
        TestSource source = post(records, body, header);
        assertThat(source.rows()).isEmpty();
        assertThat(source.held()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /data       | {type: 'item.archived', data: {no: 'A', name: 'New'}}                |
            /data       | {type: 'product.unlink', data: {no: 'A', name: 'New'}}               |
            ""          | {no: 'A', name: 'New', deleted: true}                                |
            /repository | {action: 'deleted', repository: {no: 'A', name: 'New'}}              | X-GitHub-Event: star
            /repository | {ref: 'main', repository: {no: 'A', name: 'New'}}                    | X-GitHub-Event: delete
            /issue      | {action: 'deleted', comment: {id: 1}, issue: {no: 'A', name: 'New'}} | X-GitHub-Event: issue_comment
            """)
    void anUnclearEventIsHeldUntilTheSourceIsToldWhatItDoes(String records, String body, String header) {
        TestSource source = post(records, body, header);
        assertThat(source.rows()).containsExactly("A|Old");
        assertThat(source.held()).singleElement().asString().contains("not clear whether");

        assertThat(source.mend("change").rows()).containsExactly("A|New");
        assertThat(source.held()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"delete,0", "ignore,1"})
    void theAnswerHoldsFromThenOn(String mend, int left) {
        TestSource source =
                post("/data", "{type: 'item.archived', data: {no: 'A'}}", null).mend(mend);
        source.post("{type: 'item.archived', data: {no: 'B'}}");
        assertThat(source.rows()).hasSize(left);
        assertThat(source.held()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "type: 'Eraser'",
                "type: 'D'",
                "type: 'Archive box'",
                "topic: 'Account delete'",
                "type: 'item.undeleted'"
            })
    void dataIsNotTakenForAnEvent(String member) {
        assertThat(post("", "{no: 'A', name: 'New', " + member + "}", null).rows())
                .containsExactly("A|New");
    }

    @Test
    void aCloudEventsVersionedDeleteDeletes() {
        company.upsert("item", "{no: 'A'}");
        TestSource source = new TestSource(company, "format: 'cloudevents'")
                .post(
                        "{no: 'A'}",
                        "ce-specversion",
                        "1.0",
                        "ce-id",
                        "1",
                        "ce-source",
                        "/erp",
                        "ce-type",
                        "com.example.item.deleted.v1");
        assertThat(source.rows()).isEmpty();
    }

    @Test
    void shopifysRecipeFollowsASkuAndDeletesAProductsVariants() {
        String product = "{id: %d, variants: [{id: %d, sku: '%s', title: 'T', updated_at: '2026-01-0%dT00:00:00Z'}]}";
        String[] update = {"X-Shopify-Topic", "products/update"};
        TestSource source = new TestSource(
                        company,
                        "records: '/variants', id: '/id', version: '/updated_at', fields: [{target: 'no', source: '/sku'}, {target: 'name', source: '/title'}]")
                .post(product.formatted(1, 11, "A", 1), update)
                .post(product.formatted(2, 21, "B", 1), update)
                .post(product.formatted(1, 11, "Z", 3), update)
                .post(product.formatted(1, 11, "A", 2), update);
        assertThat(source.rows()).containsExactly("B|T", "Z|T");

        source.post("{id: 1}", "X-Shopify-Topic", "products/delete").post(product.formatted(1, 11, "Z", 4), update);
        assertThat(source.rows()).containsExactly("B|T");
        assertThat(source.held()).isEmpty();
    }
}
