package interco.sync.state;

import interco.broker.spi.RemoteRecord;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record of the outside system, with its id there.
 *
 * @param formerId the id that it had, where a file says that it is renamed
 * @param gone whether a file says that it is deleted
 */
public record Theirs(
        String id, RemoteRecord record, @Nullable String formerId, boolean gone) {
    public @Nullable String get(FieldLink link) {
        return record.values().get(link.name());
    }

    public boolean has(FieldLink link) {
        return record.values().containsKey(link.name());
    }

    public Theirs with(String property, @Nullable String value) {
        Map<String, @Nullable String> values = new HashMap<>(record.values());
        values.put(property, value);
        return new Theirs(
                id, new RemoteRecord(values, record.tag(), record.blanks(), record.problem()), formerId, gone);
    }

    public Theirs withProblem(String problem) {
        return new Theirs(
                id, new RemoteRecord(record.values(), record.tag(), record.blanks(), problem), formerId, gone);
    }
}
