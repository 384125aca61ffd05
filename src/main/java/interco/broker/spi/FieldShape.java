package interco.broker.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A field as it is published, or as a subscriber has it.
 *
 * @param type one of text, integer, decimal, boolean, date, datetime and choice
 * @param references the code of the table that it refers to
 * @param via for a reference to a key of several fields: where each key field but one comes from
 */
public record FieldShape(
        String code,
        String label,
        String type,
        boolean required,
        @Nullable Integer maxLength,
        List<String> options,
        @Nullable String references,
        Map<String, Via> via) {
    public record Via(@Nullable String constant, @Nullable String field) {}
}
