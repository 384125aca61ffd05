package interco.files.plan;

import interco.base.Text;
import interco.data.table.FieldType;
import interco.data.table.TableSpec;
import interco.files.read.Row;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The conventions of a Business Central configuration package. */
public final class PackageSheets {
    static final int HEADER_ROW = 3;
    private static final Pattern SIZED_TEXT = Pattern.compile("\\p{L}+ ?\\[?([1-9]\\d{0,5})]?");
    private static final Pattern OPTION = Pattern.compile("(?m)^\\d+:(.*)$");

    /** Business Central writes its types in the language of whoever exports. */
    private static final Map<FieldType, String> TYPES = Map.of(
            FieldType.INTEGER, "(big)?integer|ganzzahl|entier|entero|intero|inteiro|geheelgetal|heltal|heltall",
            FieldType.DECIMAL, "d[eé][czs]ima+le?",
            FieldType.BOOLEAN, "boole(an|ano|sch|sk)|booléen",
            FieldType.DATE, "dat[eao]|datum|fecha",
            FieldType.DATETIME, "datetime|datum(uhr)?zeit|dateheure|datumt(ij|i)d|fechahora|dataora",
            FieldType.TEXT,
                    "code|text|option|enum|dateformula|time|duration|guid|blob|media(set)?|recordid|tablefilter");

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

    /** A header's comment, such as {@code Code20}, or {@code Option} with a line for each. Null for a type that is not known by that name. */
    static TableSpec.@Nullable FieldSpec declaration(String comment) {
        String kind = comment.strip().lines().findFirst().orElse("").strip();
        Matcher sized = SIZED_TEXT.matcher(kind);
        List<String> options = OPTION.matcher(comment)
                .results()
                .map(option -> Survey.label(option.group(1)))
                .filter(option -> !option.isBlank())
                .distinct()
                .toList();
        FieldType type = !options.isEmpty()
                ? FieldType.CHOICE
                : sized.matches()
                        ? FieldType.TEXT
                        : TYPES.entrySet().stream()
                                .filter(names -> Text.fold(kind).matches(names.getValue()))
                                .map(Map.Entry::getKey)
                                .findFirst()
                                .orElse(null);
        if (type == null) {
            return null;
        }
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
