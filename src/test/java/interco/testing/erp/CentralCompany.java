package interco.testing.erp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.testing.TestCompany;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The records of the stand-in's one company, with the logic that Business Central's documentation and pages say a write runs. */
public final class CentralCompany {
    /** An error, as the API answers it. */
    static final class Failure extends RuntimeException {
        final int status;
        final String code;

        Failure(int status, String code, String message) {
            super(message);
            this.status = status;
            this.code = code;
        }
    }

    private static final Set<String> CODES = Set.of("number", "code", "country", "postalCode", "currencyCode");

    /** The city that each known post code brings with it. */
    public final Map<String, String> postCodes = new HashMap<>();

    /** What a configuration template gives the properties that a create leaves out. */
    public final Map<String, String> template = new HashMap<>();

    final Map<String, NavigableMap<String, ObjectNode>> sets = new HashMap<>();
    private final Map<String, String> idsByKey = new HashMap<>();
    private final Supplier<Instant> clock;
    private final String ownCurrency;
    private long version;

    CentralCompany(Supplier<Instant> clock, String ownCurrency) {
        this.clock = clock;
        this.ownCurrency = ownCurrency;
        CentralSchema.SETS.keySet().forEach(set -> sets.put(set, new TreeMap<>()));
        ObjectNode information = CentralSchema.blank("companyInformation").put("currencyCode", ownCurrency);
        sets.get("companyInformation").put(information.get("id").asText(), information);
    }

    private static String key(String set, JsonNode record) {
        return set + " " + record.path("dimensionId").asText()
                + record.path("number").asText() + record.path("code").asText();
    }

    public synchronized ObjectNode find(String set, String key) {
        return sets.get(set).get(idsByKey.getOrDefault(set + " " + key, ""));
    }

    public synchronized List<ObjectNode> all(String set) {
        return List.copyOf(sets.get(set).values());
    }

    /** As a person would: changes the record with a key, or with none creates one. */
    @SuppressWarnings("AnnotateFormatMethod")
    public synchronized ObjectNode put(String set, String key, String values, Object... arguments) {
        return save(set, key == null ? null : find(set, key), TestCompany.json(values, arguments));
    }

    public synchronized void remove(String set, String key) {
        delete(set, find(set, key));
    }

    synchronized void delete(String set, ObjectNode record) {
        sets.get(set).remove(record.get("id").asText());
        idsByKey.remove(key(set, record));
    }

    /** Properties are set in the page's order, not in that of the request. */
    synchronized ObjectNode save(String set, ObjectNode old, JsonNode values) {
        ObjectNode record = old == null ? CentralSchema.blank(set) : old.deepCopy();
        values.fieldNames()
                .forEachRemaining(name -> require(
                        record.has(name), "BadRequest", "The property '" + name + "' does not exist on this type."));
        template.forEach((name, value) -> {
            if (old == null && record.has(name) && !values.has(name)) {
                record.put(name, value);
            }
        });
        CentralSchema.SETS.get(set).stream()
                .filter(property -> values.has(CentralSchema.name(property)))
                .forEach(property -> set(record, property, values.get(CentralSchema.name(property))));
        if (record.has("currencyCode") && record.get("currencyId").asText().equals(CentralSchema.NO_ID)) {
            record.put("currencyCode", ownCurrency);
        }
        require(
                !set.equals("customers") || !record.get("displayName").asText().isEmpty(),
                "Application_DialogException",
                "A displayName must be provided.");
        String id = record.get("id").asText();
        require(
                idsByKey.getOrDefault(key(set, record), id).equals(id),
                "Internal_EntityWithSameKeyExists",
                "The record already exists.");
        if (old != null) {
            idsByKey.remove(key(set, old));
        }
        idsByKey.put(key(set, record), id);
        sets.get(set)
                .put(
                        id,
                        record.put(
                                        "lastModifiedDateTime",
                                        clock.get()
                                                .truncatedTo(ChronoUnit.MILLIS)
                                                .toString())
                                .put("@odata.etag", "W/\"" + ++version + "\""));
        return record;
    }

    private static void require(boolean holds, String code, String message) {
        if (!holds) {
            throw new Failure(400, code, message);
        }
    }

    private void set(ObjectNode record, String property, JsonNode value) {
        String name = CentralSchema.name(property);
        String type = CentralSchema.type(property);
        require(
                !value.isNull()
                        && !Set.of("id", "balanceDue", "inventory", "lastModifiedDateTime")
                                .contains(name),
                "BadRequest_InvalidOperation",
                "Control '" + name + "' is read-only, or was given null.");
        require(
                value.isNumber() == type.equals("Decimal") && value.isBoolean() == type.equals("Boolean"),
                "BadRequest",
                "Cannot convert the literal to the type of " + name + ".");
        if (!value.isTextual()) {
            record.set(
                    name,
                    value.isNumber()
                            ? DecimalNode.valueOf(new BigDecimal(
                                    value.decimalValue().stripTrailingZeros().toPlainString()))
                            : value);
            return;
        }
        String text = CODES.contains(name) ? value.asText().strip().toUpperCase(Locale.ROOT) : value.asText();
        require(
                text.length() <= CentralSchema.length(property),
                "Application_StringExceededLength",
                "The length of the string is too long.");
        require(
                CentralSchema.ENUMS.getOrDefault(type, List.of(text)).contains(text),
                "Unknown",
                "'" + text + "' is not an option.");
        require(!text.equals(Erp.REFUSED), "Application_DialogException", "That name is not allowed.");
        require(
                !name.equals("paymentTermsId")
                        || text.equals(CentralSchema.NO_ID)
                        || sets.get("paymentTerms").containsKey(text),
                "Application_DialogException",
                "The paymentTermsId does not match to a Payment Terms.");
        if (name.equals("country")
                && !record.get(name).asText().isEmpty()
                && !record.get(name).asText().equals(text)) {
            record.put("city", "").put("state", "").put("postalCode", "");
        } else if (name.equals("postalCode") && postCodes.containsKey(text)) {
            record.put("city", postCodes.get(text));
        } else if (name.equals("currencyCode")) {
            boolean own = text.isEmpty() || text.equals(ownCurrency);
            require(
                    own || find("currencies", text) != null,
                    "Internal_InvalidTableRelation",
                    "The currency " + text + " cannot be found.");
            record.put(
                    "currencyId",
                    own
                            ? CentralSchema.NO_ID
                            : find("currencies", text).get("id").asText());
        }
        record.put(name, text);
    }
}
