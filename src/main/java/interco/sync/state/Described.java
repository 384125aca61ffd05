package interco.sync.state;

import interco.base.Json;
import interco.broker.spi.EntityShape;
import java.time.Instant;
import java.util.Map;

/**
 * The entity as a sync last had it described, and how old each part of the mapping is.
 *
 * @param version counts the changes of the mapping
 * @param since by slot, the version that last changed the field's mapping. A baseline from before it says nothing of that field.
 */
@Json.Stored(often = true)
public record Described(EntityShape entity, Instant at, int version, Map<Integer, Integer> since) {}
