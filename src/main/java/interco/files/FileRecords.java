package interco.files;

import static java.util.Objects.requireNonNull;

import interco.data.table.Field;
import interco.data.table.Table;
import interco.data.table.Values;
import interco.db.Database;
import interco.files.plan.Choices;
import interco.files.plan.ImportTables;
import interco.files.plan.Memory;
import interco.files.plan.Plan;
import interco.files.plan.SheetPlan;
import interco.files.plan.Surveyor;
import interco.files.read.Cell;
import interco.files.read.Scratch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a file as an import does, with all its doubts, for a caller that does the writing itself. */
public final class FileRecords {
    /**
     * One row.
     *
     * @param values by slot, for the fields that have a column. One that agrees with the stored value is spelled as that is.
     * @param gone whether it is marked as deleted
     * @param formerKey for one that renames
     * @param problem why it can't be taken
     */
    public record Entry(
            Map<Integer, @Nullable String> values,
            boolean gone,
            @Nullable String formerKey,
            @Nullable String problem) {}

    /**
     * What speaks against taking a file.
     *
     * @param keyless what is wrong with the first row of which it is not known which record it means
     */
    public record Objections(
            List<ImportDoubt> doubts, @Nullable String keyless) {}

    /**
     * A table, and the file's columns for it.
     *
     * @param names by each field's code, the column that it is read from
     * @param sample the first row, by column
     */
    public record Columns(Table table, Map<String, String> names, Map<String, @Nullable String> sample) {}

    private final Database database;
    private final Importer importer;

    public FileRecords(Database database, Importer importer) {
        this.database = database;
        this.importer = importer;
    }

    /** How an import would match the file to a table, or design that if it is missing. */
    public Columns columns(int company, Scratch file, String tableCode) {
        Choices choices = new Choices(Map.of("table", List.of(tableCode)));
        Plan plan = Plan.of(importer.survey(company, file, choices), choices, database.in(company, ImportTables::of));
        if (plan.sheets().isEmpty()) {
            plan.refuseIfOpen();
        }
        SheetPlan sheet = plan.sheets().get(0);
        Map<String, String> names = new LinkedHashMap<>();
        sheet.bindings().stream()
                .filter(binding -> binding.field() != null)
                .forEach(binding -> names.put(
                        requireNonNull(binding.field()).code(), binding.column().name()));
        Map<String, @Nullable String> sample = new HashMap<>();
        sheet.grid().top().stream()
                .filter(row -> row.number() > sheet.grid().headerRow())
                .findFirst()
                .ifPresent(row -> sheet.grid().columns().stream()
                        .filter(column -> column.index() < row.cells().size())
                        .forEach(column -> sample.put(column.name(), row.cells().get(column.index()))));
        return new Columns(sheet.table(), names, sample);
    }

    /**
     * Hands the rows over, unless there is an objection that has no answer.
     *
     * @param table a view of the stored one, with the fields to read, each labelled as its column is headed
     * @param keylessAccepted whether rows without a key are passed over
     */
    public Objections read(
            int company,
            Scratch file,
            Table table,
            Choices given,
            boolean keylessAccepted,
            Consumer<List<Entry>> reader) {
        Choices choices = given.with(Map.of("table", List.of(table.code())));
        Map<String, Memory> memories =
                new HashMap<>(database.in(company, ImportTables::of).memories());
        // How an import by hand was told to read numbers and dates holds here too. Which column is which is the
        // mapping's to say.
        memories.replaceAll((code, memory) ->
                new Memory(Map.of(), memory.marks(), memory.orders(), memory.timeZone(), memory.nullAsEmpty()));
        ImportTables targets = new ImportTables(List.of(table), memories);
        return importer.opened(file, choices, targets, opened -> {
            Plan plan = Plan.of(Surveyor.survey(opened, choices, targets), choices, targets);
            plan.refuseIfOpen();
            SheetRun sheet = database.in(
                    company, tx -> new SheetRun(tx, opened, plan.sheets().get(0), table, List.of()));
            try (Findings findings = new Findings()) {
                Doubts doubts =
                        new ImportCheck(database, company, plan, List.of(sheet), findings, Map.of()).run(rows -> {});
                Objections objections =
                        new Objections(doubts.open(), sheet.keyless ? firstKeyless(company, plan, sheet) : null);
                if (objections.doubts.isEmpty() && (keylessAccepted || !sheet.keyless)) {
                    sheet.lines.read(
                            lookup -> database.in(company, lookup),
                            lines -> reader.accept(lines.stream()
                                    .filter(line -> line.key() != null && (!line.deletes() || sheet.deletes(line)))
                                    .map(line -> entry(sheet, line))
                                    .toList()));
                }
                return objections;
            }
        });
    }

    private String firstKeyless(int company, Plan plan, SheetRun sheet) {
        List<String> first = new ArrayList<>();
        sheet.lines.read(
                lookup -> database.in(company, lookup),
                lines -> lines.stream()
                        .filter(line -> first.isEmpty()
                                && line.key() == null
                                && !line.problems().isEmpty())
                        .findFirst()
                        .ifPresent(line -> first.add(sheet.fault(
                                        plan,
                                        line.row().number(),
                                        null,
                                        line.problems().get(0).what())
                                .detail())));
        return String.join("", first);
    }

    private static Entry entry(SheetRun sheet, Line line) {
        Values after = line.after();
        Map<Integer, @Nullable String> values = new HashMap<>();
        for (SheetPlan.Binding binding : sheet.plan.bindings()) {
            Field field = binding.field();
            if (field != null && line.row().cell(binding.column().index()).kind() != Cell.Kind.ABSENT) {
                values.put(field.slot(), after.get(field));
            }
        }
        String problem = !line.deletes() && sheet.repeated.get(sheet.keys.rowOf(requireNonNull(line.key())))
                ? "its key is repeated in the file"
                : line.problems().isEmpty()
                        ? null
                        : "in row %d of the file, %s"
                                .formatted(
                                        line.row().number(),
                                        line.problems().get(0).what().replaceFirst("\\.$", ""));
        return new Entry(
                values,
                line.deletes() && problem == null,
                line.renames() ? requireNonNull(line.present()).key() : null,
                problem);
    }
}
