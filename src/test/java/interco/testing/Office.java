package interco.testing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import java.util.List;
import java.util.stream.Stream;

/** A company's documents through the API. Lists of names have spaces between them. */
public record Office(TestCompany company) {
    private static String names(String names) {
        return Json.write(names.isEmpty() ? List.of() : List.of(names.split(" ")));
    }

    public JsonNode point(String code, String sends, String receives) {
        return company.put("connection-points/" + code, "{sends: %s, receives: %s}", names(sends), names(receives));
    }

    /** The network point to another company, under the code "net". */
    public void network(Office other, String letsIn, String letsOut) {
        company.put(
                "connection-points/net",
                "{sends: %s, receives: %s, party: '%s'}",
                names(letsIn),
                names(letsOut),
                other.company.code());
    }

    public String logicalId(String point) {
        return company.get("connection-points/" + point).get("logicalId").asText();
    }

    public void flow(String from, String to, String documents) {
        company.put("flows/" + from + "-" + to, "{from: '%s', to: ['%s'], documents: %s}", from, to, names(documents));
    }

    /** Returns the document's id. Further members are given in loose JSON. */
    public String post(String point, String name, String messageId, String... members) {
        ObjectNode document =
                (ObjectNode) TestCompany.json("{messageId: '%s', documentName: '%s', body: 'text'}", messageId, name);
        Stream.of(members).forEach(member -> document.setAll((ObjectNode) TestCompany.json("{" + member + "}")));
        return company.post("connection-points/" + point + "/outbox", "%s", document)
                .get("id")
                .asText();
    }

    /** The MessageIDs that wait. */
    public List<String> inbox(String point) {
        return company.texts("connection-points/" + point + "/inbox", "messageId");
    }

    /** As "state: detail". */
    public String state(String id) {
        JsonNode document = company.get("documents/" + id);
        return document.get("state").asText() + ": " + document.get("detail").asText();
    }
}
