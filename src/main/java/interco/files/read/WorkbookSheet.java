package interco.files.read;

import interco.base.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.xml.stream.XMLStreamException;

/** One sheet of a workbook. A formula gives the result that was stored with it. */
final class WorkbookSheet implements Sheet {
    private static final int LAST_ROW = 10_000_000;

    private final Workbook workbook;
    private final String name;
    private final boolean hidden;
    private final String part;
    private List<String> remarks = List.of();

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
        workbook.read(part, xml -> {
            int number = 0;
            int hiddenRows = 0;
            long size = 0;
            String merged = null;
            while (xml.nextWithin(0)) {
                if (xml.is("row")) {
                    int next = xml.attribute("r").isEmpty() ? number + 1 : Integer.parseInt(xml.attribute("r"));
                    if (next <= number || next > LAST_ROW) {
                        throw XmlPart.damaged();
                    }
                    number = next;
                    boolean unseen = xml.flag("hidden");
                    Row row = row(xml, number);
                    for (Cell cell : row.cells()) {
                        size += 1 + cell.written().length();
                    }
                    FileLimits.checkUnpacked(size);
                    if (row.width() > 0 && !reader.test(row)) {
                        return;
                    }
                    hiddenRows += unseen && row.width() > 0 ? 1 : 0;
                } else if (xml.is("mergeCell") && xml.attribute("ref").matches("[A-Z]+(\\d+):[A-Z]+(?!\\1$)\\d+")) {
                    merged = xml.attribute("ref");
                }
            }
            remarks = new ArrayList<>();
            if (hiddenRows > 0) {
                remarks.add("The sheet hides %s. Hidden rows are read like the others."
                        .formatted(Text.count(hiddenRows, "row")));
            }
            if (merged != null) {
                remarks.add("Cells are merged across rows, as in %s. Only the first of them has the value."
                        .formatted(Text.quote(merged)));
            }
        });
    }

    private Row row(XmlPart xml, int number) throws XMLStreamException, IOException {
        List<Cell> cells = new ArrayList<>();
        long length = 0;
        int column = -1;
        for (int outer = xml.depth(); xml.nextWithin(outer); ) {
            if (xml.is("c")) {
                column = xml.attribute("r").isEmpty() ? column + 1 : column(xml.attribute("r"));
                if (column < cells.size() || column >= FileLimits.MOST_COLUMNS) {
                    throw XmlPart.damaged();
                }
                Cell cell = cell(xml);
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
        return new Row(number, cells);
    }

    private Cell cell(XmlPart xml) throws XMLStreamException, IOException {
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
        if (value == null || (value.isEmpty() && !type.equals("str"))) {
            return formula
                    ? Cell.of(
                            "is a formula without a stored result; open the workbook in a spreadsheet and save it",
                            Cell.Kind.BROKEN)
                    : Cell.EMPTY;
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
