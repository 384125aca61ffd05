package interco.sync;

import static interco.testing.TestCompany.json;
import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Json;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.Erp;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every connector must do, as a sync uses it. */
abstract class ConnectorContract {
    static final String ODD_KEY = "O'N /2+%&(É)";
    static final String ODD_NAME = "Müller; \"Söhne\" & 'Co' 😀 \\ --";

    Synced synced;
    Erp erp;

    abstract World world();

    abstract Erp erp();

    @BeforeEach
    void connect() {
        erp = erp();
        synced = Synced.of(world(), erp);
    }

    @AfterEach
    void disconnect() {
        if (synced != null) {
            synced.close();
        }
    }

    @Test
    void itIsTestedAndNeverShowsItsSecret() {
        TestCompany company = synced.company();
        String secret = json(erp.connector()).get("secret").asText();
        company.post("connectors/erp/test");
        assertThat(company.get("connectors/erp").toString() + company.get("audit") + company.get("setup"))
                .doesNotContain(secret);

        company.patch("connectors/erp", "{secret: 'a wrong secret'}");
        assertThat(company.send("POST", "connectors/erp/test").refused(422))
                .contains("expired")
                .doesNotContain("a wrong secret");
    }

    @Test
    void whatIsReadArrivesAsWrittenAndFollowsChangesAndDeletes() {
        Stream.of(Synced.keys(20)).forEach(key -> erp.put(key, "Customer", "1234567890123.45"));
        erp.put(ODD_KEY, ODD_NAME, "0.25");
        erp.put("0100", "NA", "-7.5");
        long writes = erp.writes();
        assertThat(synced.company()
                        .post(Synced.SYNC + "/preview", "%s", synced.spec("read"))
                        .get("create")
                        .asInt())
                .isEqualTo(22);
        assertThat(synced.ours()).isEmpty();

        assertThat(synced.start("read").ours()).hasSize(22).isEqualTo(erp.customers());
        assertThat(erp.writes()).isEqualTo(writes);

        erp.put(ODD_KEY, "Changed", "1.5");
        erp.remove("C0003");
        assertThat(synced.runFull().ours()).hasSize(21).isEqualTo(erp.customers());
        assertThat(synced.state()).isEqualTo("up-to-date");
        assertThat(synced.compare()).isEqualTo("21 0 0 0");
    }

    @Test
    void whatIsWrittenArrivesOnceAndFollowsChangesAndRemovals() {
        synced.upsert(Synced.customers(20))
                .upsert(
                        "{no: %s, name: %s, limit: '1234567890123.45'}"
                                .formatted(Json.write(ODD_KEY), Json.write(ODD_NAME)),
                        "{no: '0100', name: 'NA'}");
        assertThat(synced.start("write").ours()).hasSize(22).isEqualTo(erp.customers());

        synced.edit(ODD_KEY, "{name: 'Changed', limit: null}").delete("C0003");
        assertThat(erp.customers()).hasSize(21).isEqualTo(synced.ours());

        long writes = erp.writes();
        synced.runFull().run();
        assertThat(erp.writes()).isEqualTo(writes);
        assertThat(synced.state()).isEqualTo("up-to-date");
        assertThat(synced.compare()).isEqualTo("21 0 0 0");

        assertThat(synced.upsert("{no: 'C0003', name: 'Back'}").ours())
                .hasSize(22)
                .isEqualTo(erp.customers());
    }

    @Test
    void aMassRemovalWaitsForItsConfirmation() {
        synced.upsert(Synced.customers(14)).start("write", "onRemove: 'delete'").delete(Synced.keys(11));
        assertThat(synced.state()).isEqualTo("stopped");
        assertThat(erp.customers()).hasSize(14);

        synced.company().post(Synced.SYNC + "/confirm");
        assertThat(synced.settle().state()).isEqualTo("up-to-date");
        assertThat(erp.customers()).hasSize(3).isEqualTo(synced.ours());
    }
}
