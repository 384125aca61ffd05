package interco.web.files;

import static java.util.Objects.requireNonNull;

import interco.access.Permission;
import interco.base.Refusal;
import interco.data.table.Catalog;
import interco.files.StagedImport;
import interco.files.StagedImports;
import interco.files.plan.Choices;
import interco.files.plan.SheetPlan;
import interco.files.plan.Survey;
import interco.files.read.Row;
import interco.files.read.TabularFile;
import interco.files.spelling.Spelling;
import interco.web.Form;
import interco.web.Option;
import interco.web.Site;
import interco.web.Visit;
import io.javalin.http.UploadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The wizard's first two steps: choosing a file, and saying how it is to be read. */
public final class UploadPages {
    private static final List<String> READING =
            List.of("encoding", "separator", "headerRow", "lastRow", "nullAsEmpty", "sheet");
    private static final int LONGEST_FILENAME = 200;

    public record Upload(List<Option> tables, List<StagedImports.Summary> recent) {}

    public record Reading(StagedImport staged, @Nullable Survey survey) {
        /** Only a file of text can fail to be read for want of a choice. */
        public TabularFile.Format format() {
            return survey == null ? TabularFile.Format.CSV : survey.form().format();
        }

        public boolean takesSeveralSheets() {
            return staged.choices().one("table").isEmpty();
        }

        public List<Option> sheets() {
            return survey == null || survey.sheets().size() < 2
                    ? List.of()
                    : survey.sheets().stream()
                            .map(sheet -> Option.of(sheet.name(), sheet.name() + (sheet.hidden() ? " (hidden)" : "")))
                            .toList();
        }

        public Survey.@Nullable Grid grid() {
            return survey != null && survey.grids().size() == 1 ? survey.grids().get(0) : null;
        }

        /** The heads of the glimpse: the rows' numbers, and then a letter for each column. */
        public List<String> heads() {
            int width = requireNonNull(grid()).top().stream()
                    .mapToInt(row -> row.cells().size())
                    .max()
                    .orElse(0);
            return Stream.concat(Stream.of("Row"), IntStream.range(0, width).mapToObj(Row::letters))
                    .toList();
        }

        public List<String> remarks() {
            Survey.Grid grid = grid();
            return Stream.concat(
                            survey == null ? Stream.empty() : survey.remarks().stream(),
                            grid == null ? Stream.empty() : grid.remarks().stream())
                    .toList();
        }

        public boolean hasNulls() {
            return survey != null
                    && survey.grids().stream()
                            .flatMap(grid -> grid.columns().stream())
                            .anyMatch(column -> column.profile().nulls() > 0);
        }

        public List<Option> encodings() {
            return Wording.encodings(
                    survey == null || staged.choices().one("encoding").isPresent()
                            ? null
                            : survey.form().encoding());
        }

        public List<Option> separators() {
            return Wording.separators(
                    survey == null || staged.choices().one("separator").isPresent()
                            ? null
                            : survey.form().separator());
        }

        public List<Option> headerRows() {
            Survey.Grid grid = grid();
            boolean detected = grid != null && staged.choices().one("headerRow").isEmpty();
            List<Option> rows = new ArrayList<>(List.of(
                    Wording.detected(
                            !detected
                                    ? null
                                    : requireNonNull(grid).headerRow() == Survey.Grid.NO_HEADER
                                            ? "no header"
                                            : "row " + grid.headerRow()),
                    Option.of(Choices.WITHOUT, "No header")));
            IntStream.rangeClosed(1, Wording.MOST_HEADER_ROWS)
                    .forEach(row -> rows.add(Option.of("" + row, "Row " + row)));
            return rows;
        }
    }

    private final StagedImports imports;

    public UploadPages(StagedImports imports) {
        this.imports = imports;
    }

    public void register(Site site) {
        Site.Pages importing = site.needing(Permission.IMPORT);
        importing.get("/imports/new", UploadPages::showUpload);
        importing.post("/imports", visit -> visit.attempt(() -> upload(visit), () -> showUpload(visit)));
        importing.get(
                "/imports/{id}/reading",
                visit -> Wizard.whileOpen(visit, staged -> {
                    fill(visit, staged);
                    visit.show("files/reading.jte", new Reading(staged, staged.survey()));
                }));
        importing.post(
                "/imports/{id}/reading",
                visit -> Wizard.whileOpen(
                        visit,
                        staged -> visit.attempt(
                                () -> reread(visit, staged),
                                () -> visit.show("files/reading.jte", new Reading(staged, staged.survey())))));
    }

    private static void showUpload(Visit visit) {
        visit.form();
        visit.show("files/upload.jte", visit.read(tx -> {
            List<Option> tables = new ArrayList<>(List.of(Option.of(
                    "",
                    visit.actor().can(Permission.DESIGN_TABLES)
                            ? "A new table, or the tables of a package"
                            : "The tables of a configuration package")));
            tables.addAll(Option.tables(Catalog.of(tx).all()));
            return new Upload(tables, StagedImports.recent(tx));
        }));
    }

    private void upload(Visit visit) {
        UploadedFile file = visit.ctx().uploadedFile("file");
        if (file == null || file.filename().isEmpty()) {
            throw Refusal.invalid("file", "Choose a file.");
        }
        String table = visit.form().get("table");
        if (!table.isEmpty() && visit.read(tx -> Catalog.of(tx).find(table)).isEmpty()) {
            throw Refusal.invalid("table", "That table has been removed. Choose another.");
        }
        String filename = file.filename().replaceFirst("(?s).*[/\\\\]", "");
        filename = filename.substring(0, Math.min(filename.length(), LONGEST_FILENAME))
                .replaceAll("[\\p{Cc}\\p{Cs}]", " ");
        try (InputStream content = file.content()) {
            StagedImport staged = imports.upload(
                    visit.actor(),
                    content,
                    Choices.parse(Map.of("filename", List.of(filename), "table", List.of(table))));
            if (table.isEmpty()
                    && !visit.actor().can(Permission.DESIGN_TABLES)
                    && (staged.survey() == null || !staged.survey().isPackage())) {
                imports.discard(visit.actor(), staged.id().toString());
                throw Refusal.invalid(
                        "table",
                        "This file is no configuration package, so choose its table. Creating a table takes an admin.");
            }
            Wizard.go(visit, staged, "/reading");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void fill(Visit visit, StagedImport staged) {
        Form form = visit.form();
        READING.forEach(name -> form.setAll(name, staged.choices().all(name)));
        Survey survey = staged.survey();
        if (survey != null) {
            form.setAll(
                    "sheet",
                    survey.grids().stream().map(grid -> grid.sheet().name()).toList());
            form.tick("nullAsEmpty", spellings(visit, staged).anyMatch(Spelling::nullAsEmpty));
        } else if (staged.problem() != null) {
            form.reject(Wizard.refusal(staged.problem()));
        }
    }

    private static Stream<Spelling> spellings(Visit visit, StagedImport staged) {
        return Wizard.plan(visit, staged, staged.choices()).sheets().stream()
                .flatMap(sheet -> sheet.bindings().stream())
                .map(SheetPlan.Binding::spelling);
    }

    private void reread(Visit visit, StagedImport staged) {
        Form form = visit.form();
        Reading shown = new Reading(staged, staged.survey());
        Map<String, List<String>> posted = new HashMap<>();
        READING.forEach(name -> posted.put(
                name,
                form.all(name).stream()
                        .map(value -> name.equals("sheet") ? value : value.strip())
                        .filter(value -> !value.isEmpty())
                        .toList()));
        // A tick that the last import left stays a remembered choice, which clears no stored text.
        boolean remembered = shown.hasNulls()
                && form.has("nullAsEmpty")
                && staged.choices().flag("nullAsEmpty").isEmpty()
                && spellings(visit, staged).allMatch(Spelling::nullAsEmpty);
        posted.put(
                "nullAsEmpty",
                shown.hasNulls() && !remembered ? List.of(Boolean.toString(form.has("nullAsEmpty"))) : List.of());
        if (form.has("allSheets")) {
            posted.put("sheet", shown.sheets().stream().map(Option::value).toList());
        }
        List<String> sheets = posted.getOrDefault("sheet", List.of());
        if (sheets.isEmpty() && !shown.sheets().isEmpty()) {
            throw Refusal.invalid("sheet", "Choose a sheet.");
        }
        if (shown.survey != null
                && !sheets.isEmpty()
                && !sheets.equals(shown.survey.grids().stream()
                        .map(grid -> grid.sheet().name())
                        .toList())) {
            // These were said of another sheet.
            posted.put("headerRow", List.of());
            posted.put("lastRow", List.of());
        }
        if (shown.survey == null
                || READING.stream().anyMatch(name -> !staged.choices().all(name).equals(posted.get(name)))) {
            imports.reread(
                    visit.actor(),
                    staged,
                    staged.choices()
                            .only(Set.of("filename", "table", "mode")::contains)
                            .with(posted));
        }
        Wizard.go(
                visit,
                staged,
                form.has("stay") || form.has("allSheets") || shown.survey == null ? "/reading" : "/columns");
    }
}
