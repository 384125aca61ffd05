package interco.builtin.odata;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.broker.spi.RemoteRecord;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Values as OData spells them. A property's own type is its EDM type and, where the service has no null for it, a bar and what stands
 * for none.
 */
public final class EdmValues {
    public static final String NO_GUID = new UUID(0, 0).toString();

    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern UNFIT = Pattern.compile("^\\d|[^\\p{L}\\p{N}_]");
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final int LARGEST_SCALE = 100;
    private static final int DATE_LENGTH = 10;

    private EdmValues() {}

    static Map<String, Property> byName(List<Property> properties) {
        return properties.stream().collect(Collectors.toMap(Property::name, property -> property));
    }

    private static String edmType(Property property) {
        int bar = property.ownType().indexOf('|');
        return bar < 0 ? property.ownType() : property.ownType().substring(0, bar);
    }

    private static @Nullable String none(Property property) {
        int bar = property.ownType().indexOf('|');
        return bar < 0 ? null : property.ownType().substring(bar + 1);
    }

    /** An option as people write it: {@code Non_x002D_Inventory} is Non-Inventory. */
    static String plain(String member) {
        return ESCAPE.matcher(member)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    private static String member(String option) {
        return UNFIT.matcher(option)
                .replaceAll(unfit -> "_x%04X_".formatted((int) unfit.group().charAt(0)));
    }

    /** The record of a reply to a write, if it has one. */
    public static @Nullable RemoteRecord record(JsonNode reply, List<Property> properties) throws IOException {
        if (!reply.isObject() || !properties.stream().allMatch(property -> reply.has(property.name()))) {
            return null;
        }
        JsonParser json = reply.traverse();
        json.nextToken();
        return record(json, byName(properties));
    }

    /** A property that the service leaves out would else pass for one that never changes. */
    static RemoteRecord record(JsonParser json, Map<String, Property> wanted) throws IOException {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw Answer.notOData(null);
        }
        Map<String, @Nullable String> values = new HashMap<>();
        String tag = null;
        for (String name; (name = json.nextFieldName()) != null; json.skipChildren()) {
            JsonToken token = json.nextToken();
            Property property = wanted.get(name);
            if (property != null && token.isScalarValue()) {
                values.put(property.name(), token == JsonToken.VALUE_NULL ? null : read(property, text(json)));
            } else if (token == JsonToken.VALUE_STRING && (name.equals("@odata.etag") || name.equals("@etag"))) {
                tag = json.getText();
            }
        }
        for (String name : wanted.keySet()) {
            if (!values.containsKey(name)) {
                throw new IOException("It answers with a record that lacks the property %s.".formatted(name));
            }
        }
        return new RemoteRecord(values, tag, Set.of(), null);
    }

    private static String text(JsonParser json) throws IOException {
        return json.currentToken() == JsonToken.VALUE_NUMBER_FLOAT
                        && Math.abs((long) json.getDecimalValue().scale()) <= LARGEST_SCALE
                ? json.getDecimalValue().toPlainString()
                : json.getText();
    }

    private static @Nullable String read(Property property, String text) {
        String value = property.type().equals("choice") ? plain(text) : text;
        String none = none(property);
        boolean blank = value.isEmpty()
                || (none != null
                        && (value.isBlank()
                                || value.equals(none)
                                || (property.type().startsWith("date")
                                        && value.regionMatches(0, none, 0, DATE_LENGTH))));
        return blank ? null : value;
    }

    /** A create leaves out what is blank, so that the service's own defaults apply. */
    public static ObjectNode body(EntityShape entity, Map<String, @Nullable String> values, boolean creates) {
        ObjectNode body = Answer.JSON.createObjectNode();
        for (Property property : entity.properties()) {
            String value = values.get(property.name());
            if (value == null) {
                if (!creates && values.containsKey(property.name())) {
                    body.put(property.name(), none(property));
                }
                continue;
            }
            switch (property.type()) {
                case "integer", "decimal" -> body.put(property.name(), new BigDecimal(value));
                case "boolean" -> body.put(property.name(), Boolean.parseBoolean(value));
                case "choice" -> body.put(property.name(), member(value));
                default -> body.put(property.name(), value);
            }
        }
        return body;
    }

    /** For a filter or a key. What doesn't look like a value of its type is quoted, so that no value can add to the expression. */
    public static String literal(Property property, @Nullable String given) {
        String value = given != null ? given : none(property);
        if (value == null) {
            return "null";
        }
        String type = edmType(property);
        if (property.type().equals("choice")) {
            return type + "'" + member(value) + "'";
        }
        boolean bare = type.equals("Edm.Guid")
                ? GUID.matcher(value).matches()
                : !type.equals("Edm.String") && value.matches("[\\w:.+-]+");
        return bare ? value : "'" + value.replace("'", "''") + "'";
    }
}
