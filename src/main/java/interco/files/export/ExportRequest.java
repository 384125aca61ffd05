package interco.files.export;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Refusal;
import interco.base.Text;
import interco.data.record.DataRecord;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Which records are wanted, and in what form.
 *
 * @param filter an expression by field code
 * @param sort the code of the field to go by, as a list does; without it, the key goes as text
 * @param columns the codes of the fields that follow the key, unless all do
 * @param language by whose rules text is sorted, as in {@link RecordSearch}
 * @param asOf for the records as they stood then
 * @param since for only those that differ from how they stood then
 */
public record ExportRequest(
        ExportFormat format,
        DataRecord.Status status,
        String text,
        Map<String, String> filter,
        @Nullable String sort,
        boolean descending,
        @Nullable Instant asOf,
        @Nullable Instant since,
        @Nullable List<String> columns,
        @Nullable String language) {
    private static final String FILTER = "f.";
    private static final Set<String> NAMES =
            Set.of("format", "status", "q", "sort", "order", "asOf", "since", "columns");

    /** Reads the record list's parameters, and the export's own. An empty one counts as absent. */
    public static ExportRequest parse(Map<String, List<String>> parameters, @Nullable String language) {
        Faults faults = new Faults();
        Map<String, String> given = new HashMap<>();
        Map<String, String> filter = new TreeMap<>();
        parameters.forEach((name, values) -> {
            if ((!NAMES.contains(name) && !name.startsWith(FILTER)) || !Text.isOneLine(name)) {
                faults.add(Fault.of("An export has no parameter %s.".formatted(Text.quote(name))));
            } else if (values.size() > 1 || !values.stream().allMatch(Text::isStorable)) {
                faults.add(name, "%s must be given once, as plain text.".formatted(Text.quote(name)));
            } else if (!values.isEmpty() && !values.get(0).isBlank()) {
                (name.startsWith(FILTER) ? filter : given)
                        .put(
                                name.substring(name.indexOf('.') + 1),
                                values.get(0).strip());
            }
        });
        Optional<ExportFormat> format = Text.constant(ExportFormat.class, given.getOrDefault("format", "csv"))
                .filter(found -> found != ExportFormat.ZIP);
        Optional<DataRecord.Status> status = Text.constant(
                        DataRecord.Status.class, given.getOrDefault("status", "active"))
                .filter(found -> found != DataRecord.Status.DELETED);
        if (format.isEmpty()) {
            faults.add("format", "The format must be csv, xlsx or json.");
        }
        if (status.isEmpty()) {
            faults.add("status", "The status must be active or withdrawn.");
        }
        if (!given.getOrDefault("order", "asc").matches("asc|desc")
                || (given.containsKey("order") && !given.containsKey("sort"))) {
            faults.add("order", "The order must be asc or desc, and needs a field to sort by.");
        }
        Instant asOf = time(given, "asOf", faults);
        Instant since = time(given, "since", faults);
        if (asOf != null && since != null) {
            faults.add("since", "Ask for the records as of a time, or for the changes since one, not both.");
        }
        faults.refuseIfAny();
        return new ExportRequest(
                format.orElseThrow(),
                status.orElseThrow(),
                given.getOrDefault("q", ""),
                filter,
                given.get("sort"),
                "desc".equals(given.get("order")),
                asOf,
                since,
                given.containsKey("columns") ? List.of(given.get("columns").split(",", -1)) : null,
                language);
    }

    List<Field> columnsOf(Table table) {
        if (columns == null) {
            return table.fields();
        }
        columns.stream().filter(code -> table.field(code).isEmpty()).findFirst().ifPresent(code -> {
            throw Refusal.invalid("columns", "%s has no field %s.".formatted(table.name(), Text.quote(code)));
        });
        return table.keyAnd(columns);
    }

    private static @Nullable Instant time(Map<String, String> given, String name, Faults faults) {
        // A plus sign that was not encoded arrives as a space.
        String text = given.getOrDefault(name, "").replace(' ', '+');
        if (FieldType.DATETIME.spell(text) != null) {
            return OffsetDateTime.parse(text).toInstant();
        }
        if (!text.isEmpty()) {
            faults.add(name, "%s is not %s.".formatted(Text.quote(text), FieldType.DATETIME.expectation()));
        }
        return null;
    }

    /** Whether each row says what happened to its record. That also keeps an import from bringing back what is gone. */
    boolean isMarked() {
        return since != null || status == DataRecord.Status.WITHDRAWN;
    }
}
