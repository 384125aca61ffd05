package interco.files.plan;

import interco.data.FieldType;
import interco.data.TableSpec;
import interco.files.read.Row;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The conventions of a Business Central configuration package. */
public final class PackageSheets {
    static final int HEADER_ROW = 3;
    private static final Pattern SIZED_TEXT = Pattern.compile("(?:Code|Text) ?\\[?([1-9]\\d{0,5})]?");
    private static final Pattern OPTION = Pattern.compile("(?m)^\\d+:(.*)$");

    /** The Business Central table that a sheet was exported from. */
    public record SourceTable(int id, String name) {}

    private PackageSheets() {}

    /** Row 1 holds the package, the table's name and its id, and row 2 is empty. */
    static @Nullable SourceTable source(List<Row> top) {
        if (top.size() < 2 || top.get(0).number() != 1 || top.get(1).number() != HEADER_ROW) {
            return null;
        }
        Row first = top.get(0);
        return first.width() == 3
                        && first.filled() == 3
                        && !first.cell(2).isNumber()
                        && first.cell(2).text().matches("\\d{1,9}")
                ? new SourceTable(
                        Integer.parseInt(first.cell(2).text()),
                        Survey.label(first.cell(1).text()))
                : null;
    }

    /** A header's comment, such as {@code Code20}, or {@code Option} with a line for each. */
    static TableSpec.FieldSpec declaration(String comment) {
        String kind = comment.strip().lines().findFirst().orElse("").strip();
        Matcher sized = SIZED_TEXT.matcher(kind);
        List<String> options = kind.matches("Option|Enum")
                ? OPTION.matcher(comment)
                        .results()
                        .map(option -> Survey.label(option.group(1)))
                        .filter(option -> !option.isBlank())
                        .distinct()
                        .toList()
                : List.of();
        FieldType type = switch (kind) {
            case "Integer", "BigInteger" -> FieldType.INTEGER;
            case "Decimal" -> FieldType.DECIMAL;
            case "Boolean" -> FieldType.BOOLEAN;
            case "Date" -> FieldType.DATE;
            case "DateTime" -> FieldType.DATETIME;
            default -> options.isEmpty() ? FieldType.TEXT : FieldType.CHOICE;
        };
        return new TableSpec.FieldSpec(
                null,
                null,
                type,
                null,
                sized.matches() ? Integer.valueOf(sized.group(1)) : null,
                options.isEmpty() ? null : options,
                null,
                null);
    }
}
