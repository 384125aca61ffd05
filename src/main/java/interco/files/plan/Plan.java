package interco.files.plan;

import interco.base.Fault;
import interco.base.Faults;
import interco.base.Text;
import interco.data.table.Field;
import interco.data.table.Table;
import interco.doubt.Doubt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What an import would do with each chosen sheet. It follows from the survey and the choices, without the file. */
public record Plan(Survey survey, Choices choices, List<SheetPlan> sheets) {
    public static Plan of(Survey survey, Choices choices, ImportTables targets) {
        return new Plan(
                survey,
                choices,
                survey.grids().stream()
                        .map(grid -> sheet(
                                survey, grid, choices.forSheet(grid.sheet().name()), targets))
                        .toList());
    }

    private static SheetPlan sheet(Survey survey, Survey.Grid grid, Choices choices, ImportTables targets) {
        String code = targets.codeFor(grid.sheet(), choices);
        Table existing = targets.find(code).orElse(null);
        Notes notes = new Notes(new ArrayList<>(), new ArrayList<>(grid.remarks()), new ArrayList<>());
        if (existing != null && !survey.rivals().isEmpty()) {
            notes.doubt(
                    Doubt.SHEET,
                    "The sheet %s is read, but %s fits too. Choose the sheet (sheet=NAME)"
                            .formatted(
                                    Text.quote(grid.sheet().name()),
                                    Text.quote(survey.rivals().get(0))));
        }
        Spellings spellings = new Spellings(survey.form(), grid, choices, targets.memory(code), notes);
        List<Survey.Column> markers = grid.columns().stream()
                .filter(column -> ChangeMark.COLUMNS.contains(column.header())
                        && (existing == null || existing.field(column.header()).isEmpty()))
                .toList();
        List<Survey.Column> columns = grid.columns().stream()
                .filter(column -> !markers.contains(column))
                .toList();
        Mapping mapping = existing == null
                ? new NewTable(grid, columns, choices, spellings, notes).design(code, targets)
                : new Matching(grid, columns, existing, choices, notes).match(targets.memory(code));

        return new SheetPlan(
                grid,
                choices,
                mapping.table,
                existing == null,
                spellings.bind(columns, mapping.fields),
                index(markers, ChangeMark.COLUMN),
                index(markers, ChangeMark.PREVIOUS_KEY),
                notes.questions,
                notes.warnings,
                notes.doubts);
    }

    private static int index(List<Survey.Column> columns, String header) {
        return columns.stream()
                .filter(column -> column.header().equals(header))
                .mapToInt(Survey.Column::index)
                .findFirst()
                .orElse(-1);
    }

    /** A table, and its field for each column that has one, by the column's index. */
    record Mapping(Table table, Map<Integer, Field> fields) {}

    record Notes(List<Fault> questions, List<String> warnings, List<Suspicion> doubts) {
        void doubt(Doubt doubt, String what) {
            doubts.add(Suspicion.of(doubt, what));
        }

        void ask(String choice, String question) {
            questions.add(Fault.at(choice, question));
        }

        void warn(String warning) {
            warnings.add(warning);
        }
    }

    public boolean createsTables() {
        return sheets.stream().anyMatch(SheetPlan::isNew);
    }

    /** Leads a message with its sheet, where there are several. */
    public String about(SheetPlan sheet, String message) {
        return sheets.size() > 1
                ? "Sheet %s: %s".formatted(Text.quote(sheet.grid().sheet().name()), message)
                : message;
    }

    public List<String> warnings() {
        return Stream.concat(
                        survey.remarks().stream(),
                        sheets.stream()
                                .flatMap(sheet -> sheet.warnings().stream().map(warning -> about(sheet, warning))))
                .toList();
    }

    public void refuseIfOpen() {
        Faults faults = new Faults();
        if (sheets.isEmpty()) {
            faults.add(
                    "sheet",
                    "This is a configuration package. Choose one or more of its sheets: %s."
                            .formatted(Surveyor.quoted(survey.sheets())));
        }
        Set<String> tables = new HashSet<>();
        for (SheetPlan sheet : sheets) {
            sheet.questions()
                    .forEach(question ->
                            faults.add(new Fault(about(sheet, question.detail()), question.field(), null, null)));
            if (!tables.add(sheet.table().code())) {
                faults.add(
                        "sheet",
                        about(
                                sheet,
                                "another sheet goes to %s too. Import them one after the other."
                                        .formatted(sheet.table().name())));
            }
            if (sheet.marker() >= 0 && !sheet.isNew() && choices.mode() == Choices.Mode.REPLACE) {
                faults.add(
                        "mode",
                        about(
                                sheet,
                                "The file has the column %s, so it lists only some of the records, and a replace would delete all the others. Add and change instead (mode=merge)."
                                        .formatted(Text.quote(ChangeMark.COLUMN))));
            }
            if (sheet.isNew() && choices.mode() == Choices.Mode.COMPARE) {
                faults.add(
                        "mode",
                        about(
                                sheet,
                                "There is no table %s to compare with."
                                        .formatted(Text.quote(sheet.table().code()))));
            }
        }
        for (String name : choices.given().keySet()) {
            String[] parts = name.split("\\.", 2);
            boolean ofSheet = parts[0].equals("table") || parts[0].equals("key");
            if (parts.length == 2
                    && survey.grids().stream()
                            .noneMatch(grid -> ofSheet
                                    ? grid.sheet().name().equals(parts[1])
                                    : grid.columns().stream()
                                            .anyMatch(column -> column.name().equals(parts[1])))) {
                faults.add(
                        name,
                        "%s names no %s of this import.".formatted(Text.quote(name), ofSheet ? "sheet" : "column"));
            }
        }
        faults.refuseIfAny();
    }
}
