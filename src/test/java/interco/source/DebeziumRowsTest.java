package interco.source;

import static org.assertj.core.api.Assertions.assertThat;

import interco.testing.TestCompany;
import interco.testing.World;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A source follows the rows of Debezium's table, in the order of the database's log. */
class DebeziumRowsTest {
    @RegisterExtension
    static World world = World.stepped();

    private static final String POSTGRES = "connector: 'postgresql', table: 'item'";

    private final TestCompany company = world.company().table("item", "no", "name");
    private final TestSource source = new TestSource(company, "format: 'debezium', version: '/source'");

    private void change(String op, String before, String after, String position) {
        source.post("{op: '%s', before: %s, after: %s, source: {%s}}".formatted(op, before, after, position));
    }

    private void change(String op, String before, String after) {
        change(op, before, after, POSTGRES);
    }

    @Test
    void aDeleteWithOnlyTheDatabasesKeyDeletesThatRowOrIsHeld() {
        change("c", null, "{id: 1, no: 0, name: 'Zero'}");
        change("c", null, "{id: 2, no: 7, name: 'Seven'}");
        change("d", "{id: 2, no: 0, name: ''}", null);
        change("d", "{id: 9, no: 0, name: ''}", null);
        assertThat(source.rows()).containsExactly("0|Zero");
        assertThat(source.held()).singleElement().asString().contains("REPLICA IDENTITY FULL");
    }

    @Test
    void aColumnsDefaultIsNotTakenForTheKey() {
        change("c", null, "{id: 1, no: 'NEW'}");
        change("c", null, "{id: 2, no: 'B'}");
        source.post("{schema: {fields: [{field: 'before', fields: [{field: 'no', type: 'string', default: 'NEW'}]}]},"
                + "payload: {op: 'd', before: {id: 2, no: 'NEW', name: null}, source: {" + POSTGRES + "}}}");
        assertThat(source.rows()).containsExactly("NEW|");
    }

    @Test
    void aWholeRowWhoseKeyIsZeroIsDeleted() {
        company.upsert("item", "{no: '0'}");
        change("d", "{no: 0, name: 'Zero'}", null, "connector: 'mysql', table: 'item'");
        assertThat(source.rows()).isEmpty();
    }

    @Test
    void aChangeOfOurKeyIsARename() {
        change("c", null, "{id: 1, no: 'A', name: 'Desk'}");
        String path = company.pathOf("item", "A");
        change("u", "{id: 1, no: 'A', name: 'Desk'}", "{id: 1, no: 'B', name: 'Desk'}");
        assertThat(company.pathOf("item", "B")).isEqualTo(path);

        change("u", null, "{id: 1, no: 'C', name: 'Desk'}");
        assertThat(source.rows()).containsExactly("B|Desk");
        assertThat(source.mend("follow").rows()).containsExactly("C|Desk");
        assertThat(company.pathOf("item", "C")).isEqualTo(path);
    }

    @Test
    void aFirstColumnThatRowsShareIsNoId() {
        company.upsert("item", "{no: 'B'}", "{no: 'C'}");
        change("c", null, "{company_id: 1, no: 'A', name: 'Desk'}");
        change("d", "{company_id: 1, no: 'C', name: 'Door'}", null);
        change("u", null, "{company_id: 1, no: 'B', name: 'Lamp'}");
        assertThat(source.rows()).containsExactly("A|Desk", "B|Lamp");
        assertThat(source.held()).isEmpty();
    }

    @Test
    void anotherTablesRowIsHeldUntilItIsPassedOver() {
        change("c", null, "{no: 'A', name: 'An item'}");
        change("c", null, "{no: 'A', name: 'A vendor'}", "table: 'vendor'");
        assertThat(source.held()).singleElement().asString().contains("vendor");

        source.mend("ignore");
        change("d", "{no: 'A'}", null, "table: 'vendor'");
        assertThat(source.rows()).containsExactly("A|An item");
        assertThat(source.held()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"20454", "1767225600000", "1767225600000000", "'2026-01-01T00:00:00Z'"})
    void aMidnightFillsADate(String value) {
        company.table("item", "no", "name", "since:date");
        change("c", null, "{no: 'A', since: " + value + "}");
        assertThat(source.rows()).containsExactly("A||2026-01-01");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/source", "/source/lsn"})
    void aChangeWinsOverASnapshotRowThatWasReadLater(String version) {
        company.patch(TestSource.SOURCE, "{version: '%s'}", version);
        for (int time = 0; time < 2; time++) {
            change("r", null, "{no: 'A', name: 'Snapshot'}", "lsn: 2000");
            change("u", null, "{no: 'A', name: 'Changed'}", "lsn: 1900");
            assertThat(source.rows()).containsExactly("A|Changed");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /source            | lsn: 9                                                                      | lsn: 10
            /source/commit_lsn | commit_lsn: '00000027:00000758:0009', change_lsn: '00000027:00000758:0003'  | commit_lsn: '00000027:00000758:000a', change_lsn: '00000027:00000700:0001'
            /source            | commit_lsn: '00000027:00000758:0005', change_lsn: '00000027:00000758:0002'  | commit_lsn: '00000027:00000758:0005', change_lsn: '00000027:00000758:0003'
            /source/pos        | file: 'mysql-bin.000003', pos: 9000                                         | file: 'mysql-bin.000004', pos: 4
            /source            | file: 'mysql-bin.999999', pos: 4, row: 1                                    | file: 'mysql-bin.1000000', pos: 4, row: 0
            """)
    void positionsCompareAsTheirConnectorsDo(String version, String older, String newer) {
        company.patch(TestSource.SOURCE, "{version: '%s'}", version);
        change("c", null, "{no: 'A', name: 'Older'}", older);
        change("u", null, "{no: 'A', name: 'Newer'}", newer);
        change("c", null, "{no: 'A', name: 'Older'}", older);
        assertThat(source.rows()).containsExactly("A|Newer");
        assertThat(source.held()).isEmpty();
    }

    @Test
    void anotherMySqlServersLogStartsAnew() {
        change("c", null, "{no: 'A', name: 'Before'}", "server_id: 1, file: 'mysql-bin.000120', pos: 4");
        change("u", null, "{no: 'A', name: 'After'}", "server_id: 2, file: 'mysql-bin.000002', pos: 4");
        assertThat(source.rows()).containsExactly("A|After");
    }

    @Test
    void transactionsAndSchemaChangesAreNoRows() {
        company.patch(TestSource.SOURCE, "{fields: [{target: 'no', source: '/id'}]}");
        source.post("{status: 'BEGIN', id: '571:53195829', event_count: null, data_collections: null, ts_ms: 1}")
                .post(
                        "{source: {table: 'item'}, databaseName: 'erp', ddl: 'ALTER TABLE item ADD x int', tableChanges: []}")
                .post("{id: 'A', status: 'BEGIN', city: 'Bonn'}");
        assertThat(source.rows()).containsExactly("A|");
        assertThat(source.held()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {", __op: 'd'|", ", __deleted: 'true'|", ", op: 'd'|", "\"\"|ZA=="})
    void aFlattenedDeleteDeletes(String mark, String header) {
        company.upsert("item", "{no: 'A', name: 'Desk'}");
        source.post(
                "{no: 'A', name: null" + mark + "}",
                header == null ? new String[0] : new String[] {"X-DEBEZIUM-__OP", header});
        assertThat(source.rows()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"'@'", "{'@': '@'}", "'{\"@\":\"@\"}'", "['@']"})
    void thePlaceholderLeavesItsFieldAlone(String value) {
        company.upsert("item", "{no: 'A', name: 'Desk'}");
        change("u", null, "{no: 'A', name: " + value.replace("@", "__debezium_unavailable_value") + "}");
        assertThat(source.rows()).containsExactly("A|Desk");
        assertThat(source.held()).isEmpty();
    }

    @Test
    void aBatchsHeaderIsAboutItsFirstRowAlone() {
        company.upsert("item", "{no: 'A'}", "{no: 'B'}");
        source.post("[{no: 'A'}, {no: 'B', name: 'Lamp'}]", "X-DEBEZIUM-__OP", "ZA==");
        assertThat(source.rows()).containsExactly("B|Lamp");
    }
}
