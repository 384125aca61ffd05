package interco.files.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Ids;
import interco.base.Refusal;
import interco.data.table.Field;
import interco.data.table.TableSpec;
import interco.files.read.FileLimits;
import interco.files.read.HeaderFinder;
import interco.files.read.Row;
import interco.files.read.Sheet;
import interco.files.read.TabularFile;
import interco.files.spelling.DateOrder;
import interco.files.spelling.DecimalMark;
import interco.files.spelling.Profile;
import interco.files.spelling.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one sheet to its end, to learn where its table is and what each column holds. */
final class GridSurvey {
    private static final int GLIMPSED_ROWS = 12;
    private static final int GLIMPSED_CELLS = 12;
    private static final int LONGEST_LEAD = 6;
    private static final int SAMPLED_KEYS = 20_000;
    private static final Spelling PACKAGE_SPELLING =
            new Spelling(DecimalMark.POINT, DateOrder.YEAR_FIRST, null, false, false);

    private final Sheet sheet;
    private final Survey.SheetName name;
    private final TabularFile.Format format;
    private final List<Row> top;
    private final Row header;
    private final int lastRow;
    private final List<Profile.Tally> tallies = new ArrayList<>();
    private final Map<Integer, Field> declared = new HashMap<>();
    private final Set<String> leads = new HashSet<>();
    private final List<String> remarks = new ArrayList<>();
    private final RowRemark above = new RowRemark("Left out above the header");
    private final RowRemark below = new RowRemark("Left out below the last row");
    private final RowRemark rule = new RowRemark("Left out as a line below the header");
    private final @Nullable LineShapes shapes;
    private int ruleRow;
    private int lastFullRow;
    private int rows;
    private int uniqueLead = 1;

    GridSurvey(Sheet sheet, Survey.SheetName name, TabularFile.Form form, Choices choices, HeaderFinder headers) {
        this.sheet = sheet;
        this.name = name;
        this.format = form.format();
        top = sheet.top();
        header = header(choices.one("headerRow"), headers).orElse(new Row(Survey.Grid.NO_HEADER, List.of()));
        lastRow = choices.one("lastRow").map(Integer::valueOf).orElse(Integer.MAX_VALUE);
        shapes = form.separator() == null || header.number() <= 0 ? null : new LineShapes(header);
    }

    private Optional<Row> header(Optional<String> chosen, HeaderFinder headers) {
        if (format == TabularFile.Format.JSON) {
            return top.stream().findFirst();
        }
        if (chosen.isEmpty()) {
            return name.source() != null ? Optional.of(top.get(1)) : headers.find(top);
        }
        if (chosen.get().equals(Choices.WITHOUT)) {
            return Optional.empty();
        }
        int number = Integer.parseInt(chosen.get());
        List<Row> found = new ArrayList<>();
        sheet.read(row -> row.number() < number || (row.number() == number && !found.add(row)));
        if (found.isEmpty()) {
            throw Refusal.invalid("headerRow", "Row %d is empty, so it can't be the header.".formatted(number));
        }
        return Optional.of(found.get(0));
    }

    Survey.Grid read() {
        if (name.source() != null) {
            sheet.comments(header.number()).forEach((column, comment) -> {
                TableSpec.FieldSpec spec = PackageSheets.declaration(comment);
                if (spec == null) {
                    return;
                }
                declared.put(
                        column,
                        new Field(
                                column,
                                "",
                                Survey.label(header.cell(column).text()),
                                requireNonNull(spec.type()),
                                false,
                                spec.maxLength(),
                                requireNonNullElse(spec.options(), List.of()),
                                null,
                                Map.of()));
            });
        }
        sheet.read(row -> {
            if (row.number() > lastRow) {
                below.add(row);
            } else if (header.number() > 0
                    && row.number() == header.number() + 1
                    && row.filled() >= header.filled()
                    && row.isRule()) {
                ruleRow = row.number();
                rule.add(row);
            } else if (row.number() > header.number()) {
                take(row);
            } else if (row.number() < header.number() && name.source() == null) {
                above.add(row);
            }
            return true;
        });
        List.of(above, rule, below).forEach(remark -> remark.text().ifPresent(remarks::add));
        remarks.addAll(shapes == null ? List.of() : shapes.remarks());
        remarks.addAll(sheet.remarks());
        List<Survey.Glimpse> glimpses = top.stream()
                .limit(GLIMPSED_ROWS)
                .map(row -> new Survey.Glimpse(
                        row.number(),
                        row.cells().stream()
                                .limit(Math.min(row.width(), GLIMPSED_CELLS))
                                .map(cell -> Profile.Tally.shorten(cell.text()))
                                .toList()))
                .toList();
        return new Survey.Grid(
                name,
                header.number(),
                header.cells().size(),
                new Survey.Body(shapes == null ? Integer.MAX_VALUE : shapes.usualCells(), ruleRow, lastFullRow),
                lastRow,
                rows,
                columns(),
                uniqueLead,
                glimpses,
                remarks);
    }

    private void take(Row row) {
        if (++rows > FileLimits.MOST_ROWS) {
            throw FileLimits.tooManyRows();
        }
        lastFullRow = row.filled() > 1 ? row.number() : lastFullRow;
        if (shapes != null && !shapes.add(row)) {
            return;
        }
        for (int column = 0, width = row.width(); column < width; column++) {
            tally(column).add(row.cell(column));
            Field field = declared.get(column);
            String misfit = field == null
                    ? null
                    : PACKAGE_SPELLING.read(row.cell(column), field).problem();
            if (misfit != null) {
                declared.remove(column);
                remarks.add("A header's comment doesn't fit its column, and is ignored. In row %d, %s."
                        .formatted(row.number(), misfit));
            }
        }
        if (name.source() != null && rows <= SAMPLED_KEYS) {
            String lead = "";
            for (int length = 1; length <= LONGEST_LEAD; length++) {
                lead = Ids.hash(lead + row.cell(length - 1).text());
                uniqueLead = leads.add(lead) ? uniqueLead : Math.max(uniqueLead, length + 1);
            }
        }
    }

    private Profile.Tally tally(int column) {
        while (tallies.size() <= column) {
            tallies.add(new Profile.Tally());
        }
        return tallies.get(column);
    }

    private List<Survey.Column> columns() {
        List<Survey.Column> columns = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int index = 0; index < Math.max(header.width(), tallies.size()); index++) {
            String text = Survey.label(header.cell(index).text());
            Profile profile = tally(index).profile();
            if (!text.isEmpty() || !profile.isEmpty()) {
                String stem = text.isEmpty() ? "Column " + Row.letters(index) : text;
                String unique = taken.add(stem) ? stem : Survey.label(Row.letters(index) + ": " + stem);
                Field field = declared.get(index);
                columns.add(new Survey.Column(index, text, unique, profile, field == null ? null : field.spec()));
            }
        }
        return columns;
    }
}
