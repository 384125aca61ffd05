package interco.data.proposal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import interco.base.Expected;
import interco.base.Json;
import interco.data.table.Table;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An act that is proposed as it was asked for, and carried out when it is approved.
 *
 * @param subject the code or the id of what it is about
 * @param before for set-up, its spec as JSON, or null where it is new. The proposal is outdated once that has changed.
 * @param asked what is asked for, as JSON. For set-up, null removes it.
 */
@Json.Stored
public record Action(
        Kind kind,
        String summary,
        List<Long> tables,
        String subject,
        @Nullable String before,
        @Nullable String asked,
        boolean discard) {
    public enum Kind {
        TABLE,
        TOPIC,
        SUBSCRIPTION,
        END_OF_SUBSCRIPTION,
        SYNC,
        DECISION,
        UNDOING_OF_ADOPTION,
        REVERT,
        ERASURE
    }

    public static Action ofSetup(
            Kind kind,
            String summary,
            Collection<Table> tables,
            String code,
            @Nullable Object before,
            @Nullable Object after,
            boolean discard) {
        return new Action(
                kind,
                summary,
                tables.stream().map(Table::id).toList(),
                code,
                before == null ? null : Json.write(before),
                after == null ? null : Json.write(after),
                discard);
    }

    public static Action of(
            Kind kind, String summary, Collection<Table> tables, String subject, @Nullable Object asked) {
        return ofSetup(kind, summary, tables, subject, null, asked, false);
    }

    public <T> T asked(Class<T> type) {
        return Json.read(requireNonNull(asked), type);
    }

    public Expected expected() {
        return before == null ? Expected.ABSENT : Expected.sameAs(Json.read(before, JsonNode.class));
    }
}
