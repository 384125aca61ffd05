package interco.builtin.businesscentral;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.broker.spi.Property;
import interco.broker.spi.RemoteRecord;
import interco.builtin.odata.EdmValues;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some references can only be given by an id, which differs in each company. A sync sees and gives their codes. */
final class IdCodes {
    /** Marks such a property. */
    static final String OWN_TYPE = "Edm.Guid|" + EdmValues.NO_GUID + "|code";

    static final Property ID =
            new Property("id", "text", "Edm.Guid|" + EdmValues.NO_GUID, null, List.of(), null, false, true);
    static final Property CODE = new Property("code", "text", "Edm.String|", null, List.of(), null, false, true);

    private static final Map<String, String> SETS = Map.of(
            "paymentTermsId",
            "paymentTerms",
            "paymentMethodId",
            "paymentMethods",
            "shipmentMethodId",
            "shipmentMethods",
            "taxAreaId",
            "taxAreas",
            "dimensionId",
            "dimensions");

    /** The ids and the codes of a set. */
    interface Reader {
        List<RemoteRecord> read(String set) throws IOException;
    }

    private final Reader reader;
    private final Map<String, Map<String, String>> codesBySet = new HashMap<>();
    private final Map<String, Map<String, String>> idsBySet = new HashMap<>();

    /** What has been missed once since a set was read, and is not worth reading it again. */
    private final Set<String> missed = new HashSet<>();

    IdCodes(Reader reader) {
        this.reader = reader;
    }

    static Optional<String> setOf(String property) {
        return Optional.ofNullable(SETS.get(property));
    }

    static boolean standsForCode(Property property) {
        return property.ownType().equals(OWN_TYPE);
    }

    /** The property as the service has it. */
    static Property asId(Property property) {
        return standsForCode(property)
                ? new Property(property.name(), "text", ID.ownType(), null, List.of(), null, property.writable(), false)
                : property;
    }

    /** An id whose record is gone stands for nothing. */
    @Nullable
    String code(Property property, String id) throws IOException {
        String set = setOf(property.name()).orElseThrow();
        if (!codesBySet.containsKey(set) || (!codesBySet.get(set).containsKey(id) && missed.add(id))) {
            load(set);
        }
        return requireNonNull(codesBySet.get(set)).get(id);
    }

    Optional<String> id(Property property, String code) throws IOException {
        String set = setOf(property.name()).orElseThrow();
        if (!idsBySet.containsKey(set)) {
            load(set);
        }
        return Optional.ofNullable(
                requireNonNull(idsBySet.get(set)).get(code.strip().toUpperCase(Locale.ROOT)));
    }

    private void load(String set) throws IOException {
        Map<String, String> codes = new HashMap<>();
        Map<String, String> ids = new HashMap<>();
        for (RemoteRecord record : reader.read(set)) {
            String id = requireNonNullElse(record.values().get("id"), "");
            String code = requireNonNullElse(record.values().get("code"), "");
            codes.put(id, code);
            ids.put(code.toUpperCase(Locale.ROOT), id);
        }
        codesBySet.put(set, codes);
        idsBySet.put(set, ids);
    }
}
