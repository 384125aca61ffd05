package interco.files.plan;

import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Json;
import interco.data.table.TableSpec;
import interco.data.write.Templates;
import interco.files.read.HeaderFinder;
import interco.files.read.TabularFile;
import interco.files.spelling.Profile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one reading of a file found: its form, its sheets, and the columns of those that are to be imported.
 *
 * @param rivals where nobody chose the sheet, the others that fit the table as well
 */
@Json.Stored
public record Survey(
        TabularFile.Form form, List<SheetName> sheets, List<Grid> grids, List<String> remarks, List<String> rivals) {
    public Survey {
        rivals = requireNonNullElse(rivals, List.of());
    }

    /** A sheet with something on it. One of a configuration package has a source. */
    public record SheetName(String name, boolean hidden, PackageSheets.@Nullable SourceTable source) {
        public Optional<Templates.Template> template() {
            return Templates.all().stream()
                    .filter(template -> source != null && template.tableId() == source.id())
                    .findFirst();
        }
    }

    /**
     * The table on one sheet.
     *
     * @param headerRow {@link #NO_HEADER} where there is none
     * @param headerCells how many cells the header's line has, empty ones too
     * @param uniqueLead how many leading columns it takes to tell the first rows apart
     */
    public record Grid(
            SheetName sheet,
            int headerRow,
            int headerCells,
            Body body,
            int lastRow,
            int rows,
            List<Column> columns,
            int uniqueLead,
            List<Glimpse> top,
            List<String> remarks) {
        public static final int NO_HEADER = -1;
    }

    /**
     * What the rows below the header are like.
     *
     * @param usualCells a CSV line with more cells than this has a stray separator
     * @param ruleRow the line of dashes directly below the header, or 0
     * @param lastFullRow the last row with more than one value, or 0
     */
    public record Body(int usualCells, int ruleRow, int lastFullRow) {}

    /**
     * A column with a header or a value.
     *
     * @param name the header, made fit to be a label and different from the other columns'
     * @param declared what a configuration package says it holds
     */
    public record Column(
            int index, String header, String name, Profile profile, TableSpec.@Nullable FieldSpec declared) {
        static Optional<Column> named(List<Column> columns, String name) {
            return columns.stream()
                    .filter(column -> column.name.equals(name))
                    .findFirst()
                    .or(() -> columns.stream()
                            .filter(column -> HeaderFinder.loosely(column.name).equals(HeaderFinder.loosely(name)))
                            .findFirst());
        }
    }

    /** The start of a row, to show. */
    public record Glimpse(int number, List<String> cells) {}

    public boolean isPackage() {
        return sheets.stream().anyMatch(sheet -> sheet.source != null);
    }

    /** One line, short enough to name a table or a field. */
    static String label(String text) {
        String line = text.replaceAll("\\s*[\\p{Cc}\\p{Cs}]+\\s*", " ").strip();
        return line.length() <= Faults.LONGEST_NAME
                ? line
                : line.substring(0, Faults.LONGEST_NAME - 1).replaceAll("\\p{Cs}", "") + "…";
    }
}
