package interco.testing;

import static java.util.stream.Collectors.joining;

import interco.base.Ids;
import interco.base.Json;
import java.util.stream.Stream;

/** Invented documents in Infor's form. */
public final class SyncDocuments {
    public static final String ITEM = "Sync.ItemMaster";

    private SyncDocuments() {}

    public static String of(String noun, String action, String entity, String... nouns) {
        return """
                <Sync%s xmlns="http://schema.infor.com/InforOAGIS/2"><DataArea><Sync><AccountingEntityID>%s</AccountingEntityID>
                <ActionCriteria><ActionExpression actionCode="%s"/></ActionCriteria></Sync>%s</DataArea></Sync%1$s>""".formatted(
                        noun,
                        entity,
                        action,
                        Stream.of(nouns)
                                .map(one -> "<%s>%s</%1$s>".formatted(noun, one))
                                .collect(joining()));
    }

    /** What is in an ItemMaster. The variation may be empty. */
    public static String header(String id, Object variation, String rest) {
        return "<ItemMasterHeader><ItemID><ID variationID='%s'>%s</ID></ItemID>%s</ItemMasterHeader>"
                .formatted(variation, id, rest);
    }

    public static String item(String action, String id, Object variation, String description) {
        return of("ItemMaster", action, "100", header(id, variation, "<Description>" + description + "</Description>"));
    }

    /** Returns the document's id. */
    public static String post(TestCompany company, String point, String body) {
        return company.post(
                        "connection-points/" + point + "/outbox",
                        "{messageId: '%s', body: %s}",
                        Ids.next(),
                        Json.write(body))
                .get("id")
                .asText();
    }
}
