package interco.files.read;

import interco.base.Text;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the row that names the columns, among titles and data. */
public final class HeaderFinder {
    /** Numbers, amounts and dates. A year may well head a column. */
    private static final Pattern VALUE =
            Pattern.compile("(?i)(?!(19|20)\\d\\d$)[-+(]?\\d[\\d.,:/ T-]*[)%Z]?|true|false");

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
        Optional<Row> byShape = firstWide(top).filter(HeaderFinder::hasOnlyNames);
        int most = top.stream().mapToInt(this::matches).max().orElse(0);
        if (most == 0 || byShape.filter(row -> matches(row) == most).isPresent()) {
            return byShape;
        }
        return top.stream().filter(row -> matches(row) == most).findFirst();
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
            if ((row.filled() == widest || nearly) && !caption) {
                return Optional.of(row);
            }
        }
        return Optional.empty();
    }

    private static boolean hasOnlyNames(Row row) {
        return row.cells().stream().noneMatch(cell -> VALUE.matcher(cell.text()).matches());
    }
}
