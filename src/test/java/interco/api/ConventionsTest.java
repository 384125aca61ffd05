package interco.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import interco.http.Server;
import interco.testing.Contract;
import interco.testing.Reply;
import interco.testing.TestCompany;
import interco.testing.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConventionsTest {
    @RegisterExtension
    static World world = World.stepped();

    private final TestCompany company = world.company().table("item", "no", "name");

    @Test
    void theDocumentDescribesEveryRouteAndNoOther() {
        List<String> described = new ArrayList<>();
        OpenApi.document()
                .get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (operation.has("responses")) {
                        described.add(method.toUpperCase(Locale.ROOT) + " " + path);
                    }
                }));
        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(world.portal().endpoints().stream()
                        .filter(route -> route.matches("\\w+ /(api/v1.*|healthz|readyz|metrics)"))
                        .toList());
    }

    @Test
    void aReplyThatDepartsFromTheDocumentIsCaught() {
        assertThat(Contract.faults(
                        "GET", "/api/v1/companies/c", 200, "application/json", "{\"code\": \"c\", \"name\": \"C\"}"))
                .isEmpty();
        assertThat(Contract.faults(
                        "GET", "/api/v1/companies/c", 200, "application/json", "{\"code\": \"c\", \"name\": 5}"))
                .isNotEmpty();
        assertThat(Contract.faults("GET", "/api/v1/companies/c", 200, "application/json", "{\"code\": \"c\"}"))
                .isNotEmpty();
    }

    @Test
    void theSamePutTwiceChangesNothingAndAReplyCanBePutBack() {
        assertThat(company.send("PUT", "topics/t", "{tables: [{table: 'item'}]}")
                        .status())
                .isEqualTo(201);
        TestCompany spoke = world.company().link(company);
        String subscription = spoke.subscribe(company, "t");
        int entries = company.items("audit").size() + spoke.items("audit").size();
        Map.of(
                        "topics/t",
                        company,
                        "tables/item",
                        company,
                        "",
                        company,
                        "parties/" + company.code(),
                        spoke,
                        subscription,
                        spoke)
                .forEach((path, owner) -> assertThat(
                                owner.send("PUT", path, owner.get(path).toString())
                                        .status())
                        .as(path)
                        .isEqualTo(200));
        assertThat(company.items("audit").size() + spoke.items("audit").size()).isEqualTo(entries);
    }

    @Test
    void aPatchMergesAndAStaleTagIsRefused() {
        company.put("topics/t", "{name: 'Items', brake: 20, tables: [{table: 'item'}]}");
        String tag = company.send("GET", "topics/t").header("ETag");
        JsonNode patched = company.raw(
                        "PATCH", "topics/t", "{\"paused\": true, \"brake\": null}".getBytes(UTF_8), "If-Match", tag)
                .ok();
        assertThat(List.of(
                        patched.get("name").asText(),
                        patched.get("state").asText(),
                        patched.get("brake").asText()))
                .containsExactly("Items", "paused", "null");
        company.raw("PATCH", "topics/t", "{}".getBytes(UTF_8), "If-Match", tag).refused(412);
        company.raw("DELETE", "topics/t", new byte[0], "If-Match", tag).refused(412);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {tables: [{table: 'item', filters: {no: '1'}}]}; "tables[0].filters" is not a known member
            {tables: [{table: 'item', filter: {nr: '1'}}]}; not a field of item
            {tables: [{table: 'item', filter: {no: null}}]}; can't be null
            {tables: [null]}; can't be null
            {tables: 'item'}; must be an array
            {tables: [{table: 'item'}], paused: 'yes'}; must be true or false
            {tables: [{table: 'item'}], subscribers: 'all'}; must be "any" or a list
            {tables: [{table: 'item'}], subscribers: ['nobody']}; There is no party
            {tables: [{table: 'item'}], serialization: 'xml'}; is not installed
            """)
    void aWrongBodyIsRefusedInPlainWords(String body, String complaint) {
        assertThat(company.send("PUT", "topics/t", body).refused(422)).contains(complaint);
        assertThat(company.items("topics")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {"a": NaN}       | column 10: Non-standard token 'NaN'.
            {"a": 1} // note | Unexpected character ('/' (code 47)).
            {"a": +1}        | does not allow numbers to have plus signs.
            {"a": 01}        | Leading zeroes not allowed.
            {"a": [          | Unexpected end-of-input.
            {"a": 1, "a": 2} | Duplicate field 'a'.
            ~\036{}~         | is allowed between tokens.
            """)
    void brokenJsonIsRefusedWithoutTheParsersAdvice(String body, String end) {
        assertThat(company.raw("PUT", "topics/t", body.getBytes(UTF_8)).refused(400))
                .startsWith("The body is not valid JSON at line 1, column ")
                .endsWith(end);
    }

    @Test
    void whatIsUnreadableOrTooLargeIsToldApart() {
        Reply unreadable = company.raw("PUT", "topics/t", "{\"tables\": [".getBytes(UTF_8));
        assertThat(unreadable.refused(400)).contains("line 1");
        assertThat(unreadable.header("Content-Type")).startsWith("application/problem+json");
        assertThat(company.raw("PUT", "topics/t", "[".repeat(101).getBytes(UTF_8))
                        .refused(413))
                .contains("100 deep");
        assertThat(company.raw("PUT", "topics/t", new byte[Server.LARGEST_REQUEST + 1])
                        .refused(413))
                .contains("10 MB");
        assertThat(company.send("POST", "tables/item/records/batch", "{upsert: [%s{}]}", "{},".repeat(10_000))
                        .refused(413))
                .contains("10,000");
        company.send("PUT", "topics/Not%20a%20code", "{tables: [{table: 'item'}]}")
                .refused(422);
    }
}
