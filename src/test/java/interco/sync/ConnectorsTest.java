package interco.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import interco.base.Json;
import interco.testing.TestCompany;
import interco.testing.World;
import interco.testing.erp.Central;
import interco.testing.erp.Erp;
import interco.testing.erp.OlingoErp;
import interco.testing.erp.SftpErp;
import interco.testing.erp.SqlErp;
import java.io.ByteArrayOutputStream;
import java.security.KeyPair;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each built-in connector under the contract, and what is its own. */
class ConnectorsTest {
    @RegisterExtension
    static World world = World.stepped();

    @Nested
    class BusinessCentral extends RecordSystemContract {
        @Override
        World world() {
            return world;
        }

        @Override
        Erp erp() {
            Central central = new Central(world);
            central.page = 7;
            return central;
        }
    }

    @Nested
    class OData extends RecordSystemContract {
        @Override
        World world() {
            return world;
        }

        @Override
        Erp erp() {
            return new OlingoErp();
        }

        @Test
        void anotherCompanysRecordsAreLeftAloneAndAnExpiredCsrfTokenIsFetchedAgain() {
            OlingoErp service = (OlingoErp) erp;
            service.put("us01", "A", "Of another company", "1");
            synced.upsert("{no: 'A', name: 'Ours'}").start("both");
            service.csrfToken = "second";
            synced.edit("A", "{name: 'Changed'}");

            assertThat(synced.ours()).isEqualTo(Map.of("A", "Changed|0")).isEqualTo(erp.customers());
            assertThat(service.rows.get(List.of("us01", "A"))).containsEntry("Name", "Of another company");
        }

        @Test
        void aRenameThatTheServicePassesOverIsHeld() {
            synced.upsert("{no: 'A', name: 'Ours'}").start("write").edit("A", "{no: 'B'}");

            assertThat(synced.held()).containsExactly("B:rejected");
            assertThat(synced.detail()).contains("does not keep no");
            assertThat(erp.customers()).containsOnlyKeys("A");
        }
    }

    abstract static class Sql extends RecordSystemContract {
        @Override
        World world() {
            return world;
        }

        @Test
        void everyTypeGoesThereAndBackAndARenameIsOne() {
            SqlErp database = (SqlErp) erp;
            database.execute(
                    "create table kinds (a int, b char(5), born date, seen timestamp(3) null, open boolean, size smallint not null, note varchar(9) default 'none', primary key (a, b))");
            TestCompany company = synced.company();
            company.put(
                    "tables/k",
                    "{key: ['a', 'b'], fields: [{code: 'a', type: 'integer'}, {code: 'b', type: 'text'}, {code: 'born', type: 'date'}, {code: 'seen', type: 'datetime'}, {code: 'open', type: 'boolean'}, {code: 'size', type: 'choice', options: ['Small', 'Large']}, {code: 'note', type: 'text'}]}");
            company.upsert(
                    "k",
                    "{a: 1, b: 'x', born: '1999-12-31', seen: '2026-03-29T02:30:00.125+02:00', open: true, size: 'Large'}",
                    "{a: 1, b: '', note: 'given'}");
            company.put(
                    Synced.SYNC,
                    "{connector: 'erp', entity: 'kinds', table: 'k', direction: 'write', fields: [%s, {field: 'size', remote: 'size', map: {Small: '1', Large: '2'}}]}",
                    Stream.of("a", "b", "born", "seen", "open", "note")
                            .map("{field: '%1$s', remote: '%1$s'}"::formatted)
                            .collect(joining(",")));
            synced.settle();
            company.patch(
                    "tables/k/records/"
                            + company.items("tables/k/records").get(1).get("id").asText(),
                    "{values: {a: 2}}");
            synced.runFull();
            company.put("syncs/back", "{connector: 'erp', entity: 'kinds', table: 'copy', direction: 'read'}");

            assertThat(synced.settle().state()).isEqualTo("up-to-date");
            assertThat(company.rows("copy"))
                    .containsExactly("1|||||0|given", "2|x|1999-12-31|2026-03-29T00:30:00.125Z|true|2|none");
        }

        @Test
        void aViewIsReadByItsCursorAndRowsThatShareAKeyAreHeld() {
            SqlErp database = (SqlErp) erp;
            database.execute(
                    "create table stamped (no varchar(9), name varchar(9), changed timestamp null)",
                    "create view shown as select * from stamped",
                    "insert into stamped values ('A', 'a', '2020-01-01'), ('B', 'b', '2020-01-02'), ('B', 'twin', '2020-01-02')");
            synced.start("read", "entity: 'shown'", "fields: null", "cursor: 'changed'");
            assertThat(synced.ours()).containsOnlyKeys("A");
            assertThat(synced.held()).containsExactly("B:invalid");

            database.execute(
                    "update stamped set name = 'unstamped' where no = 'A'",
                    "insert into stamped values ('C', 'c', '2020-01-03')",
                    "delete from stamped where name = 'twin'");
            assertThat(synced.run().ours()).isEqualTo(Map.of("A", "a|0", "C", "c|0"));
            assertThat(synced.runFull().ours()).isEqualTo(Map.of("A", "unstamped|0", "B", "b|0", "C", "c|0"));
        }

        @Test
        void aValueThatIsRoundedOrTooLongIsHeldAndGoesOnceItsColumnIsWider() {
            SqlErp database = (SqlErp) erp;
            database.execute(
                    "create table narrow (no varchar(9) primary key, name varchar(3), \"limit\" numeric(9, 2))");
            synced.upsert("{no: 'A', name: 'long'}", "{no: 'B', limit: '1.005'}")
                    .start("write", "entity: 'narrow'", "fields: null");
            assertThat(synced.held()).containsExactly("A:rejected", "B:rejected");

            database.execute(
                    "drop table narrow",
                    "create table narrow (no varchar(9) primary key, name varchar(9), \"limit\" numeric(9, 3))",
                    "insert into narrow values ('B', null, 1.01)");
            synced.company().post(Synced.SYNC + "/held/retry");
            assertThat(synced.settle().state()).isEqualTo("up-to-date");
            assertThat(database.rows("select * from narrow order by 1")).containsExactly("A|long|null", "B|null|1.005");
        }

        @Test
        void aChangeOfCaseIsAChange() {
            erp.put("A", "Acme GmbH", "1");
            synced.start("read");
            erp.put("A", "ACME GMBH", "1");
            assertThat(synced.compare()).isEqualTo("0 0 0 1");
            assertThat(synced.run().ours()).isEqualTo(Map.of("A", "ACME GMBH|1"));
        }

        @Test
        void aKeyThatItsColumnCanNotHoldHoldsOnlyItsRecord() {
            SqlErp database = (SqlErp) erp;
            boolean maria = erp.connector().contains("mariadb");
            database.execute("create table strict (no %s primary key, name varchar(9))"
                    .formatted(maria ? "varchar(40) character set latin1" : "uuid"));
            synced.upsert("{no: 'Ł1'}", "{no: '%s'}".formatted(new UUID(1, 1)), "{no: '%s'}".formatted(new UUID(1, 2)))
                    .start("write", "entity: 'strict'", "fields: null");

            assertThat(synced.held()).containsExactly("Ł1:rejected");
            assertThat(database.rows("select no from strict")).hasSize(2);
        }

        @Test
        void aNameAddsNoPropertyOfTheDriverAndNoSql() {
            TestCompany company = synced.company();
            for (String host : List.of("127.0.0.1/x?socketFactory=y", "127.0.0.1,other", "127.0.0.1;a=b")) {
                assertThat(company.send("PATCH", "connectors/erp", "{host: '%s', secret: 'x'}", host)
                                .refused(422))
                        .contains("a name or an IP address");
            }
            assertThat(company.send("PATCH", "connectors/erp", "{url: 'jdbc:x'}")
                            .refused(422))
                    .contains("is not a known member");
            assertThat(company.send("PUT", Synced.SYNC, "%s", synced.spec("read", "entity: 'x; drop table y'"))
                            .refused(422))
                    .contains("There is no entity");

            String database = ((SqlErp) erp).database() + "?connectTimeout=1";
            company.patch("connectors/erp", "{database: '%s'}", database);
            assertThat(company.send("POST", "connectors/erp/test").refused(422)).contains(database);
        }
    }

    @Nested
    class PostgreSql extends Sql {
        @Override
        Erp erp() {
            return SqlErp.postgres();
        }
    }

    @Nested
    class MariaDb extends Sql {
        @Override
        Erp erp() {
            return SqlErp.mariaDb();
        }
    }

    @Nested
    class Sftp extends ConnectorContract {
        @Override
        World world() {
            return world;
        }

        @Override
        Erp erp() {
            return new SftpErp();
        }

        @Test
        void anyOfTheServersKeysCanBePinnedAndAnotherServerIsToldNothing() {
            TestCompany company = synced.company();
            SftpErp server = (SftpErp) erp;
            for (KeyPair key : SftpErp.HOST_KEYS) {
                company.patch(
                        "connectors/erp",
                        "{hostKey: 'sftp.example.com %s', secret: '%s'}",
                        PublicKeyEntry.toString(key.getPublic()),
                        SftpErp.PASSWORD);
                company.post("connectors/erp/test");
            }
            int signIns = server.signIns.get();
            company.patch(
                    "connectors/erp",
                    "{hostKey: '%s', secret: '%s'}",
                    KeyUtils.getFingerPrint(SftpErp.key("ssh-ed25519").getPublic()),
                    SftpErp.PASSWORD);

            assertThat(company.send("POST", "connectors/erp/test").refused(422))
                    .contains(
                            "host key is not the one",
                            KeyUtils.getFingerPrint(SftpErp.HOST_KEYS.get(0).getPublic()));
            assertThat(server.signIns).hasValue(signIns);
        }

        @Test
        void aPrivateKeySignsInAlsoWhenItWasPastedIntoOneLine() throws Exception {
            KeyPair key = SftpErp.key("ssh-ed25519");
            ((SftpErp) erp).userKey = key.getPublic();
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(key, "", null, file);

            for (String text :
                    List.of(file.toString(UTF_8), file.toString(UTF_8).replaceAll("\\R", ""))) {
                synced.company().patch("connectors/erp", "{secret: %s}", Json.write(text));
                assertThat(synced.company().send("POST", "connectors/erp/test").status())
                        .isEqualTo(200);
            }
        }
    }
}
