package interco.endpoint;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonInclude;
import interco.base.Ids;
import interco.base.Json;
import interco.base.Text;
import interco.data.log.Change;
import interco.data.log.RecordView;
import interco.data.record.DataRecord;
import interco.data.record.Source;
import interco.data.search.Filter;
import interco.data.table.Table;
import interco.delivery.Push;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A change as endpoints and the feed tell it.
 *
 * @param previousKey for a rename
 * @param resent true for a record that is sent as it is now, without having changed
 * @param erased true for a record of which every trace is to go. Only its id is left to tell it by.
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ChangeEvent(
        String type,
        Instant timestamp,
        RecordView data,
        @Nullable Map<String, @Nullable Object> previousKey,
        @Nullable Boolean resent,
        @Nullable Boolean erased) {
    /** Entering the filter is a create, and leaving it a withdrawal. A change of origin or path is no event. */
    static Optional<ChangeEvent> of(Table table, Change change, Instant at, Filter filter, Map<Long, Source> sources) {
        if (change.erased() && change.event() != Change.Event.NONE) {
            return Optional.of(new ChangeEvent(
                    table.code() + ".deleted",
                    at,
                    RecordView.of(table, change, DataRecord.Status.DELETED, sources),
                    null,
                    null,
                    true));
        }
        Change.Event event = change.event();
        boolean was = event != Change.Event.CREATED && event != Change.Event.NONE && filter.matches(change.oldValues());
        boolean is =
                (event == Change.Event.CREATED || event == Change.Event.UPDATED) && filter.matches(change.values());
        if (!was && !is) {
            return Optional.empty();
        }
        Change.Event told = is
                ? (was ? Change.Event.UPDATED : Change.Event.CREATED)
                : event == Change.Event.DELETED ? event : Change.Event.WITHDRAWN;
        DataRecord.Status status = is
                ? DataRecord.Status.ACTIVE
                : told == Change.Event.DELETED ? DataRecord.Status.DELETED : DataRecord.Status.WITHDRAWN;
        RecordView view = RecordView.of(table, change, status, sources);
        if (!is && !change.replaced().isEmpty()) {
            // What it has become may be outside the filter, so it goes as the receiver knows it.
            view = new RecordView(
                    view.id(),
                    view.version(),
                    status,
                    view.source(),
                    Map.of(),
                    RecordView.values(table.fields(), change.oldValues()));
        }
        boolean renamed = was && is && !table.keyOf(change.oldValues()).equals(table.keyOf(change.values()));
        return Optional.of(new ChangeEvent(
                table.code() + "." + Text.word(told),
                at,
                view,
                renamed ? RecordView.values(table.keyFields(), change.oldValues()) : null,
                null,
                null));
    }

    static ChangeEvent resent(Table table, DataRecord record, Instant now, Map<Long, Source> sources) {
        return new ChangeEvent(table.code() + ".updated", now, RecordView.of(table, record, sources), null, true, null);
    }

    Push.Content content(Table table) {
        return new Push.Content(Ids.next(), summary(table), Json.write(this));
    }

    private String summary(Table table) {
        if (erased != null) {
            return type + ", erased";
        }
        return type + " "
                + table.layout().key().stream()
                        .map(code -> String.valueOf(data.values().get(code)))
                        .collect(joining(" · "));
    }
}
