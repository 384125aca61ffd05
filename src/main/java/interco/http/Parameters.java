package interco.http;

import static java.util.stream.Collectors.joining;

import interco.access.Audit;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.log.History;
import interco.data.record.DataRecord;
import interco.data.search.Filter;
import interco.data.search.RecordSearch;
import interco.data.table.Catalog;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.document.Document;
import interco.document.Documents;
import io.javalin.http.Context;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads query parameters that the pages and the API have in common. */
public final class Parameters {
    private static final String FILTER_PREFIX = "f.";

    private Parameters() {}

    /** An empty parameter counts as absent. One with several values is refused, since all but one would be passed over. */
    public static Optional<String> text(Context ctx, String name) {
        return typed(ctx, name).map(String::strip);
    }

    /** As {@link #text}, but an empty one counts as given: where absence means everything, a script's unset variable must not. */
    public static Optional<String> given(Context ctx, String name) {
        return ctx.queryParamMap().containsKey(name)
                ? Optional.of(text(ctx, name).orElse(""))
                : Optional.empty();
    }

    /** Every parameter that has a value, as it was typed. As in {@link #text}, one with several is refused. */
    public static Map<String, List<String>> all(Context ctx) {
        Map<String, List<String>> all = new LinkedHashMap<>();
        for (String name : ctx.queryParamMap().keySet()) {
            typed(ctx, name).ifPresent(value -> all.put(name, List.of(value)));
        }
        return all;
    }

    /** A copy of the query, without the empty name that a stray {@code ?} or {@code &} makes. */
    public static Map<String, List<String>> query(Context ctx) {
        Map<String, List<String>> query = new LinkedHashMap<>(ctx.queryParamMap());
        query.remove("");
        return query;
    }

    private static Optional<String> typed(Context ctx, String name) {
        List<String> values =
                ctx.queryParams(name).stream().filter(value -> !value.isBlank()).toList();
        if (values.stream().map(String::strip).distinct().count() > 1) {
            throw Refusal.invalid(name, "%s must be given once.".formatted(Text.quote(name)));
        }
        return values.stream().findFirst();
    }

    public static boolean flag(Context ctx, String name) {
        String value = text(ctx, name).orElse("false");
        if (!value.equals("true") && !value.equals("false")) {
            throw Refusal.invalid(name, "\"%s\" must be true or false.".formatted(name));
        }
        return value.equals("true");
    }

    public static <E extends Enum<E>> Optional<E> choice(Context ctx, String name, Class<E> type) {
        return text(ctx, name)
                .map(word -> Text.constant(type, word)
                        .orElseThrow(() -> Refusal.invalid(
                                name,
                                "\"%s\" must be one of %s."
                                        .formatted(
                                                name,
                                                Arrays.stream(type.getEnumConstants())
                                                        .map(Text::word)
                                                        .collect(joining(", "))))));
    }

    /** From when to repeat deliveries. */
    public static Instant since(Context ctx) {
        return given(ctx, "since").isPresent() ? time(ctx, "since") : Instant.EPOCH;
    }

    /** A time with its offset. */
    private static Instant time(Context ctx, String name) {
        // A plus that was not encoded arrives as a space.
        String text = text(ctx, name).orElse("").replace(' ', '+');
        if (FieldType.DATETIME.spell(text) == null) {
            throw Refusal.invalid(name, "\"%s\" must be %s.".formatted(name, FieldType.DATETIME.expectation()));
        }
        return OffsetDateTime.parse(text).toInstant();
    }

    /** The request's headers, with names in lower case. */
    public static Map<String, String> headers(Context ctx) {
        Map<String, String> headers = new HashMap<>();
        ctx.headerMap().forEach((name, value) -> headers.put(name.toLowerCase(Locale.ROOT), value));
        return headers;
    }

    /** The expressions given as {@code f.FIELD}. */
    public static Map<String, String> filter(Context ctx) {
        Map<String, String> filter = new LinkedHashMap<>();
        ctx.queryParamMap().keySet().stream()
                .filter(name -> name.startsWith(FILTER_PREFIX))
                .forEach(name -> text(ctx, name)
                        .ifPresent(expression -> filter.put(name.substring(FILTER_PREFIX.length()), expression)));
        return filter;
    }

    /** A record list's {@code status}, {@code q} and filter. */
    public static RecordSearch search(Context ctx, Table table) {
        return new RecordSearch(
                table, status(ctx), text(ctx, "q").orElse(""), Filter.parse(table, filter(ctx)), null, false);
    }

    public static DataRecord.Status status(Context ctx) {
        return switch (text(ctx, "status").orElse("active")) {
            case "active" -> DataRecord.Status.ACTIVE;
            case "withdrawn" -> DataRecord.Status.WITHDRAWN;
            default -> throw Refusal.invalid("status", "\"status\" must be active or withdrawn.");
        };
    }

    /** What narrows a company's history: days, both included, an author, a table and one of its fields. */
    public static History.Search historySearch(Context ctx, ZoneId zone, Catalog catalog) {
        Table table = text(ctx, "table").map(catalog::get).orElse(null);
        Field field = text(ctx, "field")
                .map(code -> Optional.ofNullable(table)
                        .flatMap(found -> found.field(code))
                        .orElseThrow(() -> Refusal.invalid("field", "\"field\" must be a field of the chosen table.")))
                .orElse(null);
        return new History.Search(
                startOfDay(ctx, "from", 0, zone),
                startOfDay(ctx, "to", 1, zone),
                text(ctx, "author").orElse(null),
                table,
                field);
    }

    /** What narrows a company's audit trail. Its bounds are times, or days, both included. */
    public static Audit.Search auditSearch(Context ctx, ZoneId zone) {
        return new Audit.Search(
                bound(ctx, "from", 0, zone),
                bound(ctx, "to", 1, zone),
                text(ctx, "author").orElse(null),
                text(ctx, "q").orElse(null));
    }

    /** What narrows a company's documents. Its bounds are times, or days, both included. */
    public static Documents.Search documentSearch(Context ctx, ZoneId zone) {
        return new Documents.Search(
                text(ctx, "id").orElse(null),
                text(ctx, "name").orElse(null),
                choice(ctx, "state", Document.State.class).orElse(null),
                bound(ctx, "from", 0, zone),
                bound(ctx, "to", 1, zone),
                flag(ctx, "overdue"));
    }

    private static @Nullable Instant bound(Context ctx, String name, int daysLater, ZoneId zone) {
        return text(ctx, name).orElse("").contains("T") ? time(ctx, name) : startOfDay(ctx, name, daysLater, zone);
    }

    private static @Nullable Instant startOfDay(Context ctx, String name, int daysLater, ZoneId zone) {
        return text(ctx, name)
                .map(text -> {
                    if (FieldType.DATE.spell(text) == null) {
                        throw Refusal.invalid(name, "\"%s\" must be %s.".formatted(name, FieldType.DATE.expectation()));
                    }
                    return LocalDate.parse(text)
                            .plusDays(daysLater)
                            .atStartOfDay(zone)
                            .toInstant();
                })
                .orElse(null);
    }
}
