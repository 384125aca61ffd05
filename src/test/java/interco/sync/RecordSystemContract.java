package interco.sync;

import static interco.testing.TestCompany.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.testing.erp.Erp;
import java.net.URLEncoder;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a connector must also do if its system can be asked for a record. */
abstract class RecordSystemContract extends ConnectorContract {
    @Test
    void itListsAndDescribesItsEntities() {
        String name = json("{%s}", erp.sync("read")).get("entity").asText();
        assertThat(synced.company().texts("connectors/erp/entities", "name")).contains(name);
        JsonNode entity = synced.company()
                .get("connectors/erp/entities/" + URLEncoder.encode(name, UTF_8).replace("+", "%20"));
        assertThat(entity.get("key")).isNotEmpty();
        assertThat(entity.get("fields").findValuesAsText("type")).contains("text", "decimal");
        synced.company().send("GET", "connectors/erp/entities/nothing").refused(404);
    }

    @Test
    void nothingThereIsOverwrittenUnseen() {
        erp.put("A", "Same", "1");
        erp.put("B", "Theirs", "1");
        erp.put("D", "Only there", "1");
        synced.upsert(
                        "{no: 'A', name: 'Same', limit: '1.00'}",
                        "{no: 'B', name: 'Ours', limit: '1'}",
                        "{no: 'C', name: 'New'}")
                .start("write");
        assertThat(erp.customers())
                .isEqualTo(Map.of("A", "Same|1", "B", "Theirs|1", "C", "New|0", "D", "Only there|1"));
        assertThat(synced.held()).containsExactly("B:match");

        erp.put("A", "Edited there", "1");
        synced.decide("adopt", "match").edit("A", "{name: 'Edited here', limit: '2'}");
        assertThat(erp.customers()).containsEntry("A", "Edited there|2").containsEntry("B", "Ours|1");
        assertThat(synced.held()).containsExactly("A:drift");
    }

    @Test
    void aRefusalHoldsOneRecordInTheSystemsWords() {
        synced.upsert(Synced.customers(9))
                .upsert("{no: 'C0004', name: '" + Erp.REFUSED + "'}")
                .start("write");
        assertThat(erp.customers()).hasSize(8);
        assertThat(synced.held()).containsExactly("C0004:rejected");
        assertThat(synced.detail()).contains("allowed").doesNotContain("CorrelationId", "insert into");

        assertThat(synced.edit("C0004", "{name: 'Mended'}").state()).isEqualTo("up-to-date");
        assertThat(erp.customers()).hasSize(9);
    }

    @Test
    void bothWaysMergeByField() {
        synced.upsert("{no: 'A', name: 'a', limit: '1'}", "{no: 'B', name: 'b', limit: '1'}")
                .start("both")
                .paused(() -> {
                    erp.put("A", "a", "2");
                    erp.put("B", "theirs", "1");
                    erp.put("N", "new there", "3");
                    synced.upsert("{no: 'A', name: 'ours'}", "{no: 'B', name: 'ours'}");
                });
        assertThat(synced.held()).containsExactly("B:conflict");

        assertThat(synced.decide("theirs", "conflict").ours())
                .isEqualTo(Map.of("A", "ours|2", "B", "theirs|1", "N", "new there|3"))
                .isEqualTo(erp.customers());
        assertThat(synced.state()).isEqualTo("up-to-date");
    }
}
