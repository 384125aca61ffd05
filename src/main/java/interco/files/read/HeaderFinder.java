package interco.files.read;

import interco.base.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the row that names the columns, among titles and data. */
public final class HeaderFinder {
    /** Numbers, amounts and dates. A year may well head a column. */
    private static final Pattern VALUE =
            Pattern.compile("(?i)(?!(19|20)\\d\\d$)[-+(]?\\d[\\d.,:/ T-]*[)%Z]?|true|false");

    /** Words that head a column of master data far more often than they stand in one. */
    private static final Pattern LABEL = Pattern.compile(
            "no|nr|number|nummer|numéro|id|code|key|sku|artikel|text|name|nom|naam|navn|nombre|description|bezeichnung|beschreibung|libellé|type|city|ort|address|country|land|email|phone|price|preis|amount|quantity|date|datum");

    private static final int MOST_TITLES = 10;
    private static final Pattern DIGIT = Pattern.compile("\\d");

    private final Set<String> expected = new HashSet<>();

    /** @param expected the headers that the file is likely to have, if any are known */
    public HeaderFinder(Collection<String> expected) {
        expected.forEach(name -> this.expected.add(loosely(name)));
    }

    /** A header without case, spaces and punctuation, unless it is nothing else. */
    public static String loosely(String header) {
        String folded = Text.fold(header);
        return folded.isEmpty() ? header : folded;
    }

    public static boolean isUsualLabel(String header) {
        return LABEL.matcher(loosely(header)).matches();
    }

    /** How many of the expected names a row has. */
    public int matches(Row row) {
        return expected.isEmpty()
                ? 0
                : (int) row.cells().stream()
                        .map(cell -> loosely(cell.text()))
                        .filter(expected::contains)
                        .distinct()
                        .count();
    }

    /** Empty where the table begins with data. */
    public Optional<Row> find(List<Row> top) {
        List<Row> table = belowLongTitles(top);
        Optional<Row> byShape = firstWide(table).filter(row -> hasOnlyNames(row) && !isLikeTheRest(row, table));
        // A title may name some of the fields too, among other things.
        Comparator<Row> fit =
                Comparator.comparingInt(this::matches).thenComparing(Row::filled, Comparator.reverseOrder());
        Optional<Row> byNames = top.stream().filter(row -> matches(row) > 0).max(fit);
        return byNames.isEmpty()
                        || byShape.filter(row -> matches(row) == matches(byNames.get()))
                                .isPresent()
                ? byShape
                : byNames;
    }

    /** A title's commas, or an export's details, can make a line wider than the table below it. */
    private static List<Row> belowLongTitles(List<Row> top) {
        for (int i = 1; i < Math.min(top.size() - 1, MOST_TITLES); i++) {
            Row header = top.get(i);
            List<Row> titles = top.subList(0, i);
            List<Row> below = top.subList(i + 1, top.size());
            if (header.filled() > 1
                    && hasOnlyNames(header)
                    && titles.stream().anyMatch(title -> title.filled() >= header.filled())
                    && below.stream().allMatch(row -> row.width() <= header.width())
                    && titles.stream()
                            .allMatch(title ->
                                    title.filled() < header.filled() || isLessLikeHeader(title, header, below))) {
                return top.subList(i, top.size());
            }
        }
        return top;
    }

    private static boolean isLessLikeHeader(Row title, Row header, List<Row> below) {
        if (title.width() <= header.width()) {
            return false;
        }
        return labels(header) > labels(title)
                || (isProse(title) && !isProse(header))
                || (labels(title) == 0 && headsDigits(header, below));
    }

    private static boolean isProse(Row row) {
        return row.cells().stream()
                .anyMatch(cell -> !cell.isEmpty() && cell.written().startsWith(" "));
    }

    private static boolean headsDigits(Row header, List<Row> below) {
        return IntStream.range(0, header.width())
                .anyMatch(column -> !header.cell(column).isEmpty()
                        && !hasDigit(header.cell(column))
                        && below.stream().allMatch(other -> hasDigit(other.cell(column))));
    }

    /** Titles and export details are narrower than the table; a header may lack one name, as above a row number. */
    private static Optional<Row> firstWide(List<Row> top) {
        int widest = top.stream().mapToInt(Row::filled).max().orElse(0);
        long thatWide = top.stream().filter(row -> row.filled() == widest).count();
        for (int i = 0; i < top.size(); i++) {
            Row row = top.get(i);
            boolean leadsOn = i + 1 == top.size() || top.get(i + 1).number() == row.number() + 1;
            boolean nearly = row.filled() > 1
                    && leadsOn
                    && hasOnlyNames(row)
                    && (row.filled() == widest - 1 || (thatWide == 1 && row.filled() > 2));
            boolean caption = row.filled() == 2
                    && row.cell(0).text().endsWith(":")
                    && !row.cell(1).text().endsWith(":");
            if ((row.filled() == widest || nearly) && !caption && !isTitle(row, top.subList(i + 1, top.size()))) {
                return Optional.of(row);
            }
        }
        return Optional.empty();
    }

    /** Whether a row that could be the header stands above one that is more like it. */
    private static boolean isTitle(Row row, List<Row> below) {
        if (below.size() < 2 || labels(row) > 0 || !hasOnlyNames(row) || !hasOnlyNames(below.get(0))) {
            return false;
        }
        Row next = below.get(0);
        if (next.width() <= row.width()) {
            return next.filled() >= row.filled()
                    && labels(next) > 1
                    && (headsDigits(next, below.subList(1, below.size()))
                            || row.cells().stream().anyMatch(cell -> cell.text().contains(" ")));
        }
        return labels(next) > 0 || headsDigits(next, below.subList(1, below.size()));
    }

    /** C001 above C002 and C003 is a record, though it is no number. */
    private static boolean isLikeTheRest(Row row, List<Row> top) {
        List<Row> below = top.stream()
                .filter(other -> other.number() > row.number() && other.filled() > row.filled() / 2)
                .toList();
        return !below.isEmpty()
                && labels(row) == 0
                && IntStream.range(0, row.width()).anyMatch(column -> {
                    String shape = shape(row.cell(column));
                    return hasDigit(row.cell(column))
                            && !shape.matches("9+")
                            && below.stream().allMatch(other -> shape.equals(shape(other.cell(column))));
                });
    }

    private static String shape(Cell cell) {
        return DIGIT.matcher(cell.text()).replaceAll("9");
    }

    private static boolean hasDigit(Cell cell) {
        return DIGIT.matcher(cell.text()).find();
    }

    private static long labels(Row row) {
        return row.cells().stream().filter(cell -> isUsualLabel(cell.text())).count();
    }

    private static boolean hasOnlyNames(Row row) {
        return row.cells().stream().noneMatch(cell -> VALUE.matcher(cell.text()).matches());
    }
}
