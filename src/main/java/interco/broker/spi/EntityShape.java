package interco.broker.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A kind of record in an outside system.
 *
 * @param address how its connector reaches it. It is stored with a sync, and never comes from a person.
 * @param id the properties that tell one record from another; none where the system knows of none
 * @param key those by which people do
 * @param cursor a property whose value rises with each change
 * @param blocking the value by which a record is taken out of use
 * @param ready the mapping that goes with one of the table templates
 */
public record EntityShape(
        String name,
        String label,
        String address,
        List<String> id,
        List<String> key,
        boolean writable,
        List<Property> properties,
        @Nullable String cursor,
        @Nullable Blocking blocking,
        @Nullable Ready ready) {
    public record Blocking(String property, String value) {}

    /** The properties are by the codes of the template's fields. */
    public record Ready(String template, Map<String, String> properties) {}

    public Optional<Property> property(@Nullable String wanted) {
        return properties.stream()
                .filter(property -> property.name().equals(wanted))
                .findFirst();
    }

    /** For an entity that knows of no id, or whose id must stay what it was. */
    public EntityShape withId(List<String> newId) {
        return new EntityShape(
                name,
                label,
                address,
                newId,
                key.isEmpty() ? newId : key,
                writable,
                properties,
                cursor,
                blocking,
                ready);
    }
}
