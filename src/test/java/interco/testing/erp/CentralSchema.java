package interco.testing.erp;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.base.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** A few of Business Central's entities, with their real names and lengths, and the {@code $metadata} that describes them. */
final class CentralSchema {
    static final String NO_ID = new UUID(0, 0).toString();

    /** By set, each property as "name", "name:length" or "name:Type". */
    static final Map<String, List<String>> SETS = new TreeMap<>(Map.of(
            "customers",
                    properties(
                            "number:20 displayName:100 addressLine1:100 city:30 state:30 country:10 postalCode:20 email:80 balanceDue:Decimal creditLimit:Decimal currencyId:Guid currencyCode paymentTermsId:Guid blocked:customerBlocked"),
            "items",
                    properties(
                            "number:20 displayName:100 type:itemType blocked:Boolean inventory:Decimal unitPrice:Decimal"),
            "currencies", properties("code:10 displayName:30 amountRoundingPrecision:Decimal"),
            "paymentTerms", properties("code:10 displayName:100"),
            "countriesRegions", properties("code:10 displayName:50"),
            "accounts", properties("number:20 displayName:100"),
            "dimensions", properties("code:20 displayName:30"),
            "dimensionValues", properties("code:20 dimensionId:Guid displayName:50"),
            "companyInformation", properties("currencyCode")));

    static final Set<String> READ_ONLY = Set.of("accounts", "dimensions", "dimensionValues");
    static final Map<String, List<String>> ENUMS = Map.of(
            "customerBlocked",
            List.of("_x0020_", "Ship", "Invoice", "All"),
            "itemType",
            List.of("Inventory", "Service", "Non_x002D_Inventory"));

    private CentralSchema() {}

    private static List<String> properties(String own) {
        return List.of(("id:Guid " + own + " lastModifiedDateTime:DateTimeOffset").split(" "));
    }

    static String name(String property) {
        return property.replaceFirst(":.*", "");
    }

    static String type(String property) {
        return property.matches(".*:\\D+") ? property.replaceFirst(".*:", "") : "String";
    }

    static int length(String property) {
        return property.matches(".*:\\d+") ? Integer.parseInt(property.replaceFirst(".*:", "")) : Integer.MAX_VALUE;
    }

    static ObjectNode blank(String set) {
        ObjectNode record = Json.MAPPER.createObjectNode();
        for (String property : SETS.get(set)) {
            switch (type(property)) {
                case "Decimal" -> record.put(name(property), 0);
                case "Boolean" -> record.put(name(property), false);
                case "Guid" -> record.put(name(property), NO_ID);
                default ->
                    record.put(
                            name(property),
                            ENUMS.getOrDefault(type(property), List.of("")).get(0));
            }
        }
        return record.put("id", UUID.randomUUID().toString());
    }

    static String metadata() {
        StringBuilder xml = new StringBuilder(
                "<edmx:Edmx Version='4.0' xmlns:edmx='http://docs.oasis-open.org/odata/ns/edmx'><edmx:DataServices><Schema Namespace='Microsoft.NAV' xmlns='http://docs.oasis-open.org/odata/ns/edm'>");
        SETS.forEach((set, properties) -> {
            xml.append("<EntityType Name='").append(set).append("Type'><Key><PropertyRef Name='id'/></Key>");
            properties.forEach(property -> xml.append("<Property Name='%s' Type='%s.%s'%s/>"
                    .formatted(
                            name(property),
                            ENUMS.containsKey(type(property)) ? "Microsoft.NAV" : "Edm",
                            type(property),
                            length(property) == Integer.MAX_VALUE ? "" : " MaxLength='" + length(property) + "'")));
            xml.append("</EntityType>");
        });
        ENUMS.forEach((name, members) -> xml.append("<EnumType Name='" + name + "'>"
                + members.stream().map("<Member Name='%s'/>"::formatted).collect(joining()) + "</EnumType>"));
        xml.append("<EntityContainer Name='NAV'>");
        for (String set : SETS.keySet()) {
            xml.append("<EntitySet Name='%1$s' EntityType='Microsoft.NAV.%1$sType'>".formatted(set));
            for (String verb : List.of("Insert", "Update")) {
                xml.append(
                        "<Annotation Term='Org.OData.Capabilities.V1.%sRestrictions'><Record><PropertyValue Property='%sable' Bool='%s'/></Record></Annotation>"
                                .formatted(verb, verb.replaceFirst("e$", ""), !READ_ONLY.contains(set)));
            }
            xml.append("</EntitySet>");
        }
        return xml.append("</EntityContainer></Schema></edmx:DataServices></edmx:Edmx>")
                .toString();
    }
}
