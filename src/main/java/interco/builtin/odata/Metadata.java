package interco.builtin.odata;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads a service's {@code $metadata}, as it streams by: some are tens of megabytes. */
final class Metadata {
    private static final int MOST_ELEMENTS = 500_000;
    private static final int DEEPEST_BASE = 20;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_.]{1,300}");
    private static final Pattern CURSOR = Pattern.compile(
            "(?i)lastModifiedDateTime|Last_Modified_Date_Time|SystemModifiedAt|ModifiedDateTime|LastChangeDateTime");

    private record Declared(
            String name, String type, @Nullable Integer maxLength, boolean nullable) {}

    private record Type(String namespace, @Nullable String base, List<String> key, List<Declared> properties) {}

    private final Map<String, String> aliases = new HashMap<>();
    private final Map<String, Type> types = new HashMap<>();
    private final Map<String, List<String>> enums = new HashMap<>();
    private final Map<String, String> underlying = new HashMap<>();
    private final Map<String, String> sets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** By the target of an annotation, without its namespace, what is ruled out or computed there. */
    private final Map<String, Set<String>> limits = new HashMap<>();

    private String namespace = "";
    private String container = "";
    private String target = "";
    private Type type = new Type("", null, new ArrayList<>(), new ArrayList<>());
    private String typeName = "";
    private List<String> members = new ArrayList<>();

    private Metadata() {}

    static List<EntityShape> read(InputStream xml) throws IOException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        Metadata metadata = new Metadata();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(xml);
            reader.nextTag();
            if (!reader.getLocalName().equals("Edmx")) {
                throw Answer.notOData(null);
            }
            if (!attribute(reader, "Version").startsWith("4.")) {
                throw new IOException("It is an OData service of version 2 or 3. Only version 4 can be used.");
            }
            for (int kept = 0; reader.hasNext(); ) {
                if (reader.next() == XMLStreamConstants.START_ELEMENT
                        && metadata.take(reader)
                        && ++kept > MOST_ELEMENTS) {
                    throw new IOException("Its description has more than 500,000 entities and properties.");
                }
            }
        } catch (XMLStreamException e) {
            throw e.getNestedException() instanceof IOException cause ? cause : Answer.notOData(e);
        }
        return metadata.sets.entrySet().stream()
                .flatMap(set -> metadata.entity(set.getKey(), set.getValue()).stream())
                .toList();
    }

    private static String attribute(XMLStreamReader element, String name) {
        return requireNonNullElse(element.getAttributeValue(null, name), "");
    }

    /** Tells whether something of it is kept. */
    private boolean take(XMLStreamReader element) {
        String name = attribute(element, "Name");
        switch (element.getLocalName()) {
            case "Schema" -> {
                namespace = attribute(element, "Namespace");
                aliases.put(attribute(element, "Alias"), namespace);
            }
            case "EntityType", "ComplexType" -> {
                typeName = name;
                target = name;
                type = new Type(
                        namespace, element.getAttributeValue(null, "BaseType"), new ArrayList<>(), new ArrayList<>());
                types.put(namespace + "." + name, type);
            }
            case "PropertyRef" -> type.key.add(name);
            case "Property" -> {
                target = typeName + "/" + name;
                String length = attribute(element, "MaxLength");
                type.properties.add(new Declared(
                        name,
                        attribute(element, "Type"),
                        length.matches("\\d{1,9}") ? Integer.valueOf(length) : null,
                        !attribute(element, "Nullable").equals("false")));
            }
            case "EnumType" -> {
                members = new ArrayList<>();
                enums.put(namespace + "." + name, members);
            }
            case "Member" -> members.add(EdmValues.plain(name));
            case "TypeDefinition" -> underlying.put(namespace + "." + name, attribute(element, "UnderlyingType"));
            case "EntityContainer" -> container = name;
            case "EntitySet" -> {
                target = container + "/" + name;
                sets.put(name, attribute(element, "EntityType"));
            }
            case "Annotations" -> {
                target = attribute(element, "Target").replaceFirst("^[^/]*\\.", "");
                return false;
            }
            case "Annotation" -> {
                return attribute(element, "Term").endsWith(".Computed")
                        && !attribute(element, "Bool").equals("false")
                        && limit("Computed");
            }
            case "PropertyValue" -> {
                String property = attribute(element, "Property");
                return property.matches("Insertable|Updatable")
                        && attribute(element, "Bool").equals("false")
                        && limit(property);
            }
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean limit(String what) {
        return limits.computeIfAbsent(target, unseen -> new HashSet<>()).add(what);
    }

    private String qualified(String name) {
        int dot = name.lastIndexOf('.');
        String prefix = name.substring(0, Math.max(0, dot));
        return aliases.getOrDefault(prefix, prefix) + name.substring(Math.max(0, dot));
    }

    private Optional<EntityShape> entity(String set, String ofType) {
        List<String> key = List.of();
        Map<String, Property> properties = new LinkedHashMap<>();
        Deque<String> chain = new ArrayDeque<>();
        for (String name = ofType;
                name != null && types.containsKey(qualified(name)) && chain.size() < DEEPEST_BASE;
                name = requireNonNull(types.get(qualified(name))).base) {
            chain.push(qualified(name));
        }
        for (String name : chain) {
            Type own = requireNonNull(types.get(name));
            key = own.key.isEmpty() ? key : own.key;
            for (Declared declared : own.properties) {
                boolean computed = limits.containsKey(name.substring(own.namespace.length() + 1) + "/" + declared.name);
                property(own.namespace, declared, !computed)
                        .ifPresent(property -> properties.put(property.name(), property));
            }
        }
        if (key.isEmpty()
                || !properties.keySet().containsAll(key)
                || !NAME.matcher(set).matches()) {
            return Optional.empty();
        }
        return Optional.of(new EntityShape(
                set,
                set,
                Urls.encode(set),
                key,
                key,
                !limits.getOrDefault(container + "/" + set, Set.of()).containsAll(Set.of("Insertable", "Updatable")),
                List.copyOf(properties.values()),
                properties.values().stream()
                        .filter(property -> property.type().equals("datetime")
                                && CURSOR.matcher(property.name()).matches())
                        .map(Property::name)
                        .findFirst()
                        .orElse(null),
                properties.values().stream()
                        .filter(property -> property.name().equalsIgnoreCase("blocked")
                                && (property.type().equals("boolean")
                                        || property.options().contains("All")))
                        .map(property -> new EntityShape.Blocking(
                                property.name(), property.type().equals("boolean") ? "true" : "All"))
                        .findFirst()
                        .orElse(null),
                null));
    }

    /** Nothing for collections, streams and complex values. Microsoft's ERPs have no null, whatever they declare. */
    private Optional<Property> property(String home, Declared declared, boolean writable) {
        String edm = underlying.getOrDefault(
                qualified(declared.type), declared.type.startsWith("Edm.") ? declared.type : qualified(declared.type));
        List<String> options = enums.getOrDefault(edm, List.of());
        String kind = switch (edm) {
            case "Edm.String", "Edm.Guid", "Edm.TimeOfDay", "Edm.Duration" -> "text";
            case "Edm.Byte", "Edm.SByte", "Edm.Int16", "Edm.Int32", "Edm.Int64" -> "integer";
            case "Edm.Decimal", "Edm.Double", "Edm.Single" -> "decimal";
            case "Edm.Boolean" -> "boolean";
            case "Edm.Date" -> "date";
            case "Edm.DateTimeOffset" -> "datetime";
            default -> options.isEmpty() ? null : "choice";
        };
        if (kind == null
                || !NAME.matcher(declared.name).matches()
                || !NAME.matcher(edm).matches()) {
            return Optional.empty();
        }
        boolean central = home.matches("(Microsoft\\.)?NAV");
        boolean finance = home.startsWith("Microsoft.Dynamics.DataEntities");
        boolean neverNull = central || finance || !declared.nullable;
        String none = switch (edm) {
            case "Edm.String" -> "";
            case "Edm.Guid" -> central || finance ? EdmValues.NO_GUID : null;
            case "Edm.Date" -> central ? "0001-01-01" : null;
            case "Edm.DateTimeOffset" -> central ? "0001-01-01T00:00:00Z" : finance ? "1900-01-01T12:00:00Z" : null;
            default -> options.contains(" ") ? "_x0020_" : null;
        };
        String blank = switch (kind) {
            case "integer", "decimal" -> "0";
            case "boolean" -> "false";
            case "choice" -> none == null ? options.get(0) : null;
            default -> null;
        };
        boolean code = (central || finance)
                && edm.equals("Edm.String")
                && declared.name.matches(
                        "number|code|country|gtin|taxRegistrationNumber|No|dataAreaId|.*(Code|_No|Account|_Group)");
        return Optional.of(new Property(
                declared.name,
                kind,
                edm + (neverNull && none != null ? "|" + none : ""),
                edm.equals("Edm.String") ? declared.maxLength : null,
                options.stream().filter(option -> !option.isBlank()).toList(),
                neverNull ? blank : null,
                writable,
                code || edm.equals("Edm.Guid")));
    }
}
