package interco.builtin.odata;

import static java.util.stream.Collectors.joining;

import interco.broker.spi.EntityShape;
import interco.broker.spi.Property;
import interco.broker.spi.RecordSystem;
import interco.broker.spi.RemoteRecord;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The query options for a selection. */
public final class Filters {
    /** Servers limit an address's length, and the depth of an expression. */
    private static final int MOST_ALTERNATIVES = 25;

    private static final int LONGEST = 1200;

    private Filters() {}

    /** The condition may be empty. */
    public static Map<String, String> options(RecordSystem.Selection selection, String condition) {
        Map<String, String> options = new LinkedHashMap<>();
        options.put(
                "$select", selection.properties().stream().map(Property::name).collect(joining(",")));
        List<String> terms = new ArrayList<>();
        selection.only().forEach((property, value) -> terms.add(is(property, value)));
        if (!condition.isEmpty()) {
            terms.add(terms.isEmpty() ? condition : "(" + condition + ")");
        }
        if (!terms.isEmpty()) {
            options.put("$filter", String.join(" and ", terms));
        }
        return options;
    }

    public static String after(Property cursor, String value) {
        return cursor.name() + " gt " + EdmValues.literal(cursor, value);
    }

    private static String is(Property property, @Nullable String value) {
        return property.name() + " eq " + EdmValues.literal(property, value);
    }

    /** Conditions that together find all of these. Each has {@code or} within one property only, and no {@code in}, which every service understands. */
    public static List<String> anyOf(List<Property> by, List<List<@Nullable String>> values) {
        int last = by.size() - 1;
        Map<String, Set<String>> byLead = new LinkedHashMap<>();
        for (List<@Nullable String> one : values) {
            String lead = IntStream.range(0, last)
                    .mapToObj(i -> is(by.get(i), one.get(i)) + " and ")
                    .collect(joining());
            Set<String> terms = byLead.computeIfAbsent(lead, unseen -> new LinkedHashSet<>());
            String value = one.get(last);
            terms.add(is(by.get(last), value));
            if (value != null
                    && by.get(last).caseless()
                    && by.get(last).ownType().startsWith("Edm.String")) {
                terms.add(is(by.get(last), value.strip().toUpperCase(Locale.ROOT)));
            }
        }
        List<String> conditions = new ArrayList<>();
        byLead.forEach((lead, terms) -> {
            for (Iterator<String> rest = terms.iterator(); rest.hasNext(); ) {
                StringJoiner any = new StringJoiner(" or ");
                int count = 0;
                while (rest.hasNext() && count < MOST_ALTERNATIVES && any.length() < LONGEST) {
                    any.add(rest.next());
                    count++;
                }
                conditions.add(lead + (lead.isEmpty() || count == 1 ? any.toString() : "(" + any + ")"));
            }
        });
        return conditions;
    }

    /** The part of a record's address that follows its entity's. */
    public static String key(EntityShape entity, RemoteRecord record) {
        return entity.id().stream()
                .map(name -> (entity.id().size() == 1 ? "" : name + "=")
                        + Urls.encode(EdmValues.literal(
                                entity.property(name).orElseThrow(),
                                record.values().get(name))))
                .collect(joining(",", "(", ")"));
    }
}
