package interco.files.read;

import interco.base.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** One sheet of a workbook. A formula gives the result that was stored with it. */
final class WorkbookSheet implements Sheet {
    private static final int LAST_ROW = 10_000_000;

    private static final Pattern RANGE = Pattern.compile("([A-Z]{1,3})(\\d{1,8}):([A-Z]{1,3})(\\d{1,8})");

    /**
     * What the rows depend on, and only the whole sheet tells.
     *
     * @param uncalculated whether a formula's 0 is no result: the maker says so, or several formulas have no other
     */
    private record Ahead(List<MergedCells.Range> merged, boolean uncalculated) {}

    private final Workbook workbook;
    private final String name;
    private final boolean hidden;
    private final String part;
    private List<String> remarks = List.of();
    private @Nullable Ahead ahead;

    WorkbookSheet(Workbook workbook, String name, boolean hidden, String part) {
        this.workbook = workbook;
        this.name = name;
        this.hidden = hidden;
        this.part = part;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean hidden() {
        return hidden;
    }

    @Override
    public List<String> remarks() {
        return remarks;
    }

    @Override
    public void read(Predicate<Row> reader) {
        Ahead known = ahead == null ? lookAhead() : ahead;
        ahead = known;
        MergedCells merged = new MergedCells(known.merged);
        workbook.read(part, xml -> {
            int number = 0;
            int hiddenRows = 0;
            long size = 0;

            while (xml.nextWithin(0)) {
                if (xml.is("row")) {
                    int next = xml.attribute("r").isEmpty() ? number + 1 : Integer.parseInt(xml.attribute("r"));
                    if (next <= number || next > LAST_ROW) {
                        throw XmlPart.damaged();
                    }
                    number = next;
                    boolean unseen = xml.flag("hidden");
                    Row row = new Row(
                            number,
                            merged.fill(number, cells(xml, number, known.uncalculated)),
                            workbook.isExported(),
                            false);
                    for (Cell cell : row.cells()) {
                        size += 1 + cell.written().length();
                    }
                    FileLimits.checkUnpacked(size);
                    if (row.width() > 0 && !reader.test(row)) {
                        return;
                    }
                    hiddenRows += unseen && row.width() > 0 ? 1 : 0;
                }
            }
            remarks = hiddenRows == 0
                    ? List.of()
                    : List.of("The sheet hides %s. Hidden rows are read like the others."
                            .formatted(Text.count(hiddenRows, "row")));
        });
    }

    private Ahead lookAhead() {
        List<MergedCells.Range> merged = new ArrayList<>();
        AtomicInteger zeros = new AtomicInteger();
        AtomicBoolean anyResult = new AtomicBoolean();
        if (workbook.mentions(part, "mergeCell") || workbook.mentions(part, "</f>")) {
            workbook.read(part, xml -> {
                boolean formula = false;
                while (xml.nextWithin(0)) {
                    if (xml.is("mergeCell")) {
                        range(xml.attribute("ref")).ifPresent(merged::add);
                        if (merged.size() > FileLimits.MOST_ROWS) {
                            throw FileLimits.tooLarge("The sheet has more than %s merged cells."
                                    .formatted(Text.number(FileLimits.MOST_ROWS)));
                        }
                    } else if (xml.is("v") && formula) {
                        String result = xml.text();
                        anyResult.compareAndSet(false, !isZero(result));
                        zeros.addAndGet(result.isEmpty() ? 0 : 1);
                    }
                    formula = xml.is("f");
                }
            });
        }
        merged.sort(Comparator.comparingInt(MergedCells.Range::top));
        return new Ahead(merged, workbook.calculatesOnLoad() || (zeros.get() > 1 && !anyResult.get()));
    }

    private static boolean isZero(String result) {
        return result.isEmpty() || result.equals("0") || result.equals("0.0");
    }

    private static Optional<MergedCells.Range> range(String reference) {
        return Optional.of(RANGE.matcher(reference))
                .filter(Matcher::matches)
                .map(found -> new MergedCells.Range(
                        Integer.parseInt(found.group(2)),
                        Integer.parseInt(found.group(4)),
                        column(found.group(1)),
                        column(found.group(3))))
                .filter(range -> range.left() <= range.right() && range.right() < FileLimits.MOST_COLUMNS);
    }

    private List<Cell> cells(XmlPart xml, int number, boolean uncalculated) throws XMLStreamException, IOException {
        List<Cell> cells = new ArrayList<>();
        long length = 0;
        int column = -1;
        for (int outer = xml.depth(); xml.nextWithin(outer); ) {
            if (xml.is("c")) {
                column = xml.attribute("r").isEmpty() ? column + 1 : column(xml.attribute("r"));
                if (column < cells.size() || column >= FileLimits.MOST_COLUMNS) {
                    throw XmlPart.damaged();
                }
                Cell cell = cell(xml, uncalculated);
                length += cell.written().length();
                if (length > FileLimits.LONGEST_ROW) {
                    throw FileLimits.rowTooLong(number);
                }
                if (!cell.written().isEmpty()) {
                    cells.addAll(Collections.nCopies(column - cells.size(), Cell.EMPTY));
                    cells.add(cell);
                }
            }
        }
        return cells;
    }

    private Cell cell(XmlPart xml, boolean uncalculated) throws XMLStreamException, IOException {
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String value = null;
        boolean formula = false;
        for (int outer = xml.depth(); xml.nextWithin(outer); ) {
            if (xml.is("v")) {
                value = XmlPart.unescape(xml.text());
            } else if (xml.is("is")) {
                value = xml.richText();
            } else {
                formula |= xml.is("f");
            }
        }
        if (value == null || (value.isEmpty() && (uncalculated || !type.equals("str")))) {
            return formula
                    ? Cell.of(
                            "is a formula without a stored result; open the workbook in a spreadsheet and save it",
                            Cell.Kind.BROKEN)
                    : Cell.EMPTY;
        }
        if (formula && uncalculated && isZero(value)) {
            return Cell.of(value, Cell.Kind.UNCALCULATED);
        }
        return switch (type) {
            case "s" -> Cell.of(workbook.string(Integer.parseInt(value.strip())));
            case "str", "inlineStr" -> Cell.of(value);
            case "d" -> Cell.of(value.replaceFirst("T00:00:00(\\.0+)?Z?$", ""));
            case "b" -> Cell.of(Boolean.toString(value.equals("1") || value.equals("true")));
            case "e" -> Cell.of("holds the spreadsheet error " + Text.quote(value), Cell.Kind.BROKEN);
            default -> workbook.number(value.strip(), style.isEmpty() ? 0 : Integer.parseInt(style));
        };
    }

    @Override
    public Map<Integer, String> comments(int row) {
        Map<Integer, String> comments = new HashMap<>();
        Workbook.target(workbook.links(part), "comments")
                .ifPresent(target -> workbook.read(target, xml -> {
                    long length = 0;
                    while (length < FileLimits.LONGEST_ROW && xml.next("comment")) {
                        String reference = xml.attribute("ref");
                        if (reference.matches("[A-Z]{1,3}" + row)) {
                            String text = xml.richText();
                            length += text.length();
                            comments.put(column(reference), text);
                        }
                    }
                }));
        return comments;
    }

    private static int column(String reference) {
        int column = 0;
        for (int i = 0; i < Math.min(reference.length(), 4) && reference.charAt(i) >= 'A'; i++) {
            column = column * 26 + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
        }
        return column - 1;
    }
}
