package interco.files.plan;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.base.Text;
import interco.files.read.FileLimits;
import interco.files.read.HeaderFinder;
import interco.files.read.Row;
import interco.files.read.Separator;
import interco.files.read.Sheet;
import interco.files.read.TabularFile;
import interco.files.spelling.Profile;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Opens a file as the choices say, and picks the sheets to read. */
public final class Surveyor {
    private static final int MOST_SHEETS = 1000;
    private static final int MOST_COLUMNS = 20_000;

    private Surveyor() {}

    public static TabularFile open(Path path, Choices choices, ImportTables targets) {
        return TabularFile.open(
                path,
                choices.one("encoding").map(Charset::forName).orElse(null),
                choices.constant("separator", Separator.class).orElse(null),
                targets.headers(choices.one("table").orElse(""), choices));
    }

    /** A package of which no sheet is chosen or implied comes back without grids. */
    public static Survey survey(TabularFile file, Choices choices, ImportTables targets) {
        if (file.sheets().size() > MOST_SHEETS) {
            throw new Refusal(
                    Refusal.Kind.TOO_LARGE,
                    "The workbook has more than %s sheets. Copy the ones to import into a new one."
                            .formatted(Text.number(MOST_SHEETS)));
        }
        boolean workbook = file.form().format() == TabularFile.Format.XLSX;
        Map<Survey.SheetName, Sheet> sheets = new LinkedHashMap<>();
        for (Sheet sheet : file.sheets()) {
            List<Row> lead = new ArrayList<>();
            if (workbook) {
                sheet.read(row -> lead.add(row) && lead.size() < 2);
            }
            if (!workbook || !lead.isEmpty()) {
                sheets.put(new Survey.SheetName(sheet.name(), sheet.hidden(), PackageSheets.source(lead)), sheet);
            }
        }
        if (sheets.isEmpty()) {
            throw Refusal.invalid("file", "The workbook is empty.");
        }
        List<Survey.SheetName> names = List.copyOf(sheets.keySet());
        boolean named = workbook && !choices.all("sheet").isEmpty();
        List<Survey.SheetName> likeliest = named ? List.of() : likeliest(sheets, choices, targets);
        List<Survey.SheetName> chosen = named
                ? choices.all("sheet").stream()
                        .map(name -> named(names, name))
                        .distinct()
                        .toList()
                : likeliest.stream().limit(1).toList();
        List<Survey.Grid> grids = new ArrayList<>();
        long rows = 0;
        for (Survey.SheetName name : chosen) {
            Choices own = choices.forSheet(name.name());
            Survey.Grid grid = new GridSurvey(
                            requireNonNull(sheets.get(name)),
                            name,
                            file.form(),
                            own,
                            targets.headers(targets.codeFor(name, own), own))
                    .read();
            grids.add(grid);
            rows += grid.rows();
            if (rows > FileLimits.MOST_ROWS) {
                throw FileLimits.tooManyRows();
            }
            if (grids.stream().mapToInt(read -> read.columns().size()).sum() > MOST_COLUMNS) {
                throw new Refusal(
                        Refusal.Kind.TOO_LARGE,
                        "The sheets have more than %s columns together. Import fewer at a time."
                                .formatted(Text.number(MOST_COLUMNS)));
            }
        }
        List<String> remarks = new ArrayList<>();
        if (choices.all("sheet").isEmpty() && names.size() > 1 && !chosen.isEmpty()) {
            remarks.add("Only the sheet %s is read, not %s."
                    .formatted(
                            Text.quote(chosen.get(0).name()),
                            quoted(names.stream()
                                    .filter(name -> !chosen.contains(name))
                                    .toList())));
        }
        if (!file.form().isUnicode() && choices.one("encoding").isEmpty()) {
            grids.stream()
                    .flatMap(grid -> grid.columns().stream())
                    .map(column -> column.profile().traits().get(Profile.Trait.BEYOND_ASCII))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresent(example -> remarks.add(
                            "The file is not Unicode, and is read as %s. If %s looks wrong, choose another encoding."
                                    .formatted(file.form().encoding(), Text.quote(example))));
        }
        return new Survey(
                file.form(),
                names,
                grids,
                remarks,
                likeliest.stream().skip(1).map(Survey.SheetName::name).toList());
    }

    private static Survey.SheetName named(List<Survey.SheetName> names, String wanted) {
        return names.stream()
                .filter(name -> name.name().equals(wanted))
                .findFirst()
                .or(() -> names.stream()
                        .filter(name -> name.name().strip().equalsIgnoreCase(wanted.strip()))
                        .findFirst())
                .orElseThrow(() -> Refusal.invalid(
                        "sheet",
                        "The workbook has no sheet %s with anything on it. It has %s."
                                .formatted(Text.quote(wanted), quoted(names))));
    }

    /** The visible sheet with the most expected headers, and among equals one that holds a table. After it, those that fit too. */
    private static List<Survey.SheetName> likeliest(
            Map<Survey.SheetName, Sheet> sheets, Choices choices, ImportTables targets) {
        String table = choices.one("table").orElse("");
        if (sheets.size() == 1) {
            return List.copyOf(sheets.keySet());
        }
        if (sheets.keySet().stream().anyMatch(name -> name.source() != null)) {
            return sheets.keySet().stream()
                    .filter(name ->
                            name.source() != null && targets.ownCode(name).equals(table))
                    .sorted(Comparator.comparing(Survey.SheetName::hidden))
                    .limit(1)
                    .toList();
        }
        HeaderFinder headers = targets.headers(table, choices);
        List<Survey.SheetName> best = new ArrayList<>();
        int[] bestScore = {};
        Map<Survey.SheetName, Integer> fitting = new LinkedHashMap<>();
        for (Map.Entry<Survey.SheetName, Sheet> sheet : sheets.entrySet()) {
            List<Row> top = sheet.getValue().top();
            int[] score = {
                sheet.getKey().hidden() ? 0 : 1,
                top.stream().mapToInt(headers::matches).max().orElse(0),
                top.stream().filter(row -> row.filled() > 1).count() > 1 ? 1 : 0
            };
            if (score[0] > 0
                    && score[1] > 1
                    && top.stream().anyMatch(row -> row.filled() == score[1] && headers.matches(row) == score[1])) {
                fitting.put(sheet.getKey(), score[1]);
            }
            if (Arrays.compare(score, bestScore) > 0) {
                best.clear();
                bestScore = score;
            }
            if (Arrays.equals(score, bestScore) && (best.isEmpty() || score[1] > 0)) {
                best.add(sheet.getKey());
            }
        }
        int most = bestScore[1];
        return Stream.concat(
                        best.stream(),
                        fitting.keySet().stream().filter(name -> 2 * requireNonNull(fitting.get(name)) >= most))
                .distinct()
                .toList();
    }

    static String quoted(List<Survey.SheetName> names) {
        return Text.some(names.stream().map(name -> Text.quote(name.name())).toList());
    }
}
