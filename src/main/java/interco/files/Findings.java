package interco.files;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.FieldType;
import interco.data.table.Table;
import interco.files.export.CsvOutput;
import interco.files.plan.SheetPlan;
import interco.files.read.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** The errors and differences that a check finds: the first ones in memory, and all of them in two compressed CSV files. */
final class Findings implements AutoCloseable {
    private static final int LISTED_OF_A_KIND = 1000;
    private static final int LONGEST_LISTED = 200;
    private static final int SAMPLED_ROWS = 25;

    /** A wide table gets fewer rows, so that a package of many sheets stays a small report. */
    private static final int SAMPLED_VALUES = 1000;

    private final Listing errorFile = new Listing("Table", "Row", "Column", "Value", "Problem");
    private final Listing differenceFile =
            new Listing("Table", "Difference", "Row", "Key", "Field", "In the table", "In the file", "Owner");
    private final List<Fault> errors = new ArrayList<>();
    private final Map<ImportReport.Difference.Kind, List<ImportReport.Difference>> differences =
            new EnumMap<>(ImportReport.Difference.Kind.class);
    private final Map<String, ImportReport.Sample> samples = new LinkedHashMap<>();
    private long conflicts;

    void error(Table table, Fault fault, String value, boolean conflict) {
        errorFile.add(table.name(), Objects.toString(fault.row(), ""), fault.column(), value, fault.detail());
        conflicts += conflict ? 1 : 0;
        if (errors.size() < Faults.MOST_LISTED) {
            errors.add(fault);
        }
    }

    void difference(ImportReport.Difference found) {
        differenceFile.add(
                found.table(),
                Text.word(found.kind()),
                Objects.toString(found.row(), ""),
                found.key(),
                found.field(),
                found.inTable(),
                found.inFile(),
                found.owner());
        List<ImportReport.Difference> listed = differences.computeIfAbsent(found.kind(), kind -> new ArrayList<>());
        if (listed.size() < LISTED_OF_A_KIND) {
            listed.add(new ImportReport.Difference(
                    found.table(),
                    found.kind(),
                    found.row(),
                    found.key(),
                    found.field(),
                    start(found.inTable()),
                    start(found.inFile()),
                    found.owner()));
        }
    }

    /** Keeps a table's first new records. */
    void sample(SheetPlan sheet, Line line) {
        Table table = sheet.table();
        ImportReport.Sample sample = samples.get(table.code());
        if (sample != null
                && (sample.rows().size() == SAMPLED_ROWS
                        || sample.rows().size() * sample.fields().size() >= SAMPLED_VALUES)) {
            return;
        }
        List<Field> fields = sheet.bindings().stream()
                .map(SheetPlan.Binding::field)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparing(field -> !table.isKey(field)))
                .toList();
        List<String> values = fields.stream()
                .map(field -> Objects.toString(start(line.changes().get(field.slot())), ""))
                .toList();
        samples.computeIfAbsent(
                        table.code(),
                        code -> new ImportReport.Sample(
                                table.name(),
                                fields.stream().map(Field::label).toList(),
                                fields.stream().map(Field::type).toList(),
                                new ArrayList<>()))
                .rows()
                .add(values);
    }

    List<ImportReport.Sample> samples() {
        return List.copyOf(samples.values());
    }

    static @Nullable String start(@Nullable String value) {
        return value == null || value.length() <= LONGEST_LISTED
                ? value
                : value.substring(0, LONGEST_LISTED).replaceAll("\\p{Cs}", "") + "…";
    }

    /** Forgets all, for a check that starts over. */
    void clear() {
        errorFile.restart();
        differenceFile.restart();
        errors.clear();
        differences.clear();
        samples.clear();
        conflicts = 0;
    }

    long errorCount() {
        return errorFile.lines;
    }

    long conflicts() {
        return conflicts;
    }

    List<Fault> errors() {
        return List.copyOf(errors);
    }

    long differenceCount() {
        return differenceFile.lines;
    }

    List<ImportReport.Difference> differences() {
        return differences.values().stream().flatMap(List::stream).toList();
    }

    /** Ends the two files. Nothing can be added afterwards. */
    Map<ImportFiles.Part, Scratch> files() {
        return Map.of(ImportFiles.Part.ERRORS, errorFile.end(), ImportFiles.Part.DIFFERENCES, differenceFile.end());
    }

    @Override
    public void close() {
        try {
            files();
        } finally {
            errorFile.file.close();
            differenceFile.file.close();
        }
    }

    private static final class Listing {
        private final Scratch file = new Scratch();
        private final List<String> header;
        private CsvOutput csv;
        private long lines;

        Listing(String... header) {
            this.header = List.of(header);
            csv = open();
        }

        private CsvOutput open() {
            try {
                return new CsvOutput(
                        new GZIPOutputStream(file.write()), header, Collections.nCopies(header.size(), FieldType.TEXT));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void add(@Nullable String... cells) {
            csv.write(cells);
            lines++;
        }

        void restart() {
            end();
            csv = open();
            lines = 0;
        }

        Scratch end() {
            csv.close();
            return file;
        }
    }
}
