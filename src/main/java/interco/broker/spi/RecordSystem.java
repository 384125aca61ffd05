package interco.broker.spi;

import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A system that keeps records, such as an ERP's API or a database. */
public non-sealed interface RecordSystem extends Connection {
    /**
     * What one sync uses of an entity.
     *
     * @param properties those to read, the entity's key among them
     * @param only by property, the value that a record must have to be listed or found
     */
    record Selection(EntityShape entity, List<Property> properties, Map<Property, String> only) {}

    /** A standing request for notices. */
    record Watch(String id, Instant expiresAt) {}

    /** All that it has. Their properties may be left out. */
    List<EntityShape> entities() throws IOException;

    /** Those of these entities that it has, with their properties. */
    default List<EntityShape> describe(Collection<String> names) throws IOException {
        return entities().stream()
                .filter(entity -> names.contains(entity.name()))
                .toList();
    }

    /** Hands over all records in pages of any size, for as long as the reader answers true. If it returns otherwise, that was all of them. */
    void list(Selection selection, Predicate<List<RemoteRecord>> reader) throws IOException;

    /** As {@link #list}, for those whose value of a property is greater than one. */
    void listAfter(Selection selection, Property cursor, String after, Predicate<List<RemoteRecord>> reader)
            throws IOException;

    /** The records that have any of these lists of values in some properties, as the system itself compares them. */
    List<RemoteRecord> find(Selection selection, List<Property> by, List<List<@Nullable String>> values)
            throws IOException;

    /** Carries out each in order, and answers for each. One that is refused holds up no other. If it fails, any may have been done. */
    List<Written> write(Selection selection, List<Write> writes) throws IOException;

    /** Has changes posted to a URL with a secret, or renews that. Nothing if it can't. */
    default Optional<Watch> watch(EntityShape entity, String url, String secret, @Nullable Watch present)
            throws IOException {
        return Optional.empty();
    }
}
