package interco.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import interco.files.read.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds small workbooks part by part, so that a test can hold what a library would not write. */
final class Xlsx {
    /** A cell as XML, after its reference. */
    record Raw(String xml) {}

    private static final String MAIN = " xmlns=\"http://schemas.openxmlformats.org/spreadsheetml/2006/main\"";
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final Map<String, String> parts = new LinkedHashMap<>();
    private final List<String> strings = new ArrayList<>();
    private final List<String> formats = new ArrayList<>();
    private final StringBuilder sheets = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private int count;
    private boolean from1904;
    private String calculation = "";

    static Object[] row(Object... cells) {
        return cells;
    }

    Xlsx from1904() {
        from1904 = true;
        return this;
    }

    /** As a library saves it, which has worked out no formula. */
    Xlsx calculatedOnLoad() {
        calculation = "<calcPr fullCalcOnLoad=\"1\"/>";
        return this;
    }

    /** Hides the sheet that was added last. */
    Xlsx hidden() {
        sheets.insert(sheets.length() - "/>".length(), " state=\"hidden\"");
        return this;
    }

    /** Merges cells of the sheet that was added last. */
    Xlsx merged(String range) {
        parts.computeIfPresent(
                "xl/worksheets/sheet" + count + ".xml",
                (name, xml) -> xml.replace(
                        "</sheetData>",
                        "</sheetData><mergeCells><mergeCell ref=\"%s\"/></mergeCells>".formatted(range)));
        return this;
    }

    Raw number(String stored, String format) {
        formats.add(format);
        return new Raw(" s=\"%d\"><v>%s</v>".formatted(formats.size(), stored));
    }

    Xlsx sheet(String name, Object[]... rows) {
        StringBuilder xml = new StringBuilder();
        for (int r = 0; r < rows.length; r++) {
            xml.append("<row r=\"").append(r + 1).append("\">");
            for (int c = 0; c < rows[r].length; c++) {
                if (rows[r][c] != null) {
                    xml.append("<c r=\"%s%d\"%s</c>".formatted(Row.letters(c), r + 1, cell(rows[r][c])));
                }
            }
            xml.append("</row>");
        }
        return sheetXml(name, "<sheetData>" + xml + "</sheetData>");
    }

    Xlsx sheetXml(String name, String body) {
        count++;
        parts.put("xl/worksheets/sheet" + count + ".xml", "<worksheet" + MAIN + ">" + body + "</worksheet>");
        sheets.append("<sheet name=\"%s\" sheetId=\"%d\" r:id=\"s%d\"/>".formatted(escape(name), count, count));
        links.append(link("s" + count, "worksheet", "worksheets/sheet" + count + ".xml"));
        return this;
    }

    /** A sheet of a configuration package. Each header is its caption, a bar, and its comment. */
    Xlsx packaged(int tableId, String table, List<String> headers, Object[]... rows) {
        List<Object[]> all = new ArrayList<>(List.of(
                row("START", table, "" + tableId),
                row(),
                headers.stream().map(header -> header.split("\\|", -1)[0]).toArray()));
        Collections.addAll(all, rows);
        sheet(tableId + " " + table, all.toArray(Object[][]::new));
        String comments = IntStream.range(0, headers.size())
                .mapToObj(c -> "<comment ref=\"%s3\"><text><r><t>%s</t></r></text></comment>"
                        .formatted(Row.letters(c), headers.get(c).split("\\|", -1)[1]))
                .collect(joining());
        parts.put(
                "xl/comments" + count + ".xml",
                "<comments" + MAIN + "><commentList>" + comments + "</commentList></comments>");
        parts.put(
                "xl/worksheets/_rels/sheet" + count + ".xml.rels",
                linked(link("c", "comments", "../comments" + count + ".xml")));
        return this;
    }

    private String cell(Object value) {
        if (value instanceof Raw raw) {
            return raw.xml;
        }
        if (value instanceof Number) {
            return "><v>" + value + "</v>";
        }
        strings.add(value.toString());
        return " t=\"s\"><v>" + (strings.size() - 1) + "</v>";
    }

    /** Puts a part in the place of the one that would be made. */
    Xlsx part(String name, String xml) {
        parts.put(name, xml);
        return this;
    }

    byte[] bytes() {
        return bytes(name -> name);
    }

    byte[] bytes(UnaryOperator<String> naming) {
        parts.putIfAbsent("_rels/.rels", linked(link("w", "officeDocument", "xl/workbook.xml")));
        parts.putIfAbsent(
                "xl/workbook.xml",
                "<workbook%s xmlns:r=\"%s\"><workbookPr date1904=\"%s\"/><sheets>%s</sheets>%s</workbook>"
                        .formatted(MAIN, LINKS, from1904, sheets, calculation));
        parts.putIfAbsent(
                "xl/_rels/workbook.xml.rels",
                linked(links
                        + link("t", "sharedStrings", "/xl/sharedStrings.xml")
                        + link("y", "styles", "styles.xml")));
        parts.putIfAbsent(
                "xl/sharedStrings.xml",
                "<sst" + MAIN + ">"
                        + strings.stream()
                                .map(text -> "<si><t>" + escape(text) + "</t></si>")
                                .collect(joining()) + "</sst>");
        parts.putIfAbsent(
                "xl/styles.xml",
                "<styleSheet%s><numFmts>%s</numFmts><cellXfs><xf numFmtId=\"0\"/>%s</cellXfs></styleSheet>"
                        .formatted(
                                MAIN,
                                IntStream.range(0, formats.size())
                                        .mapToObj(i -> "<numFmt numFmtId=\"%d\" formatCode=\"%s\"/>"
                                                .formatted(200 + i, escape(formats.get(i))))
                                        .collect(joining()),
                                IntStream.range(0, formats.size())
                                        .mapToObj(i -> "<xf numFmtId=\"%d\"/>".formatted(200 + i))
                                        .collect(joining())));
        Map<String, String> named = new LinkedHashMap<>();
        parts.forEach((name, xml) -> named.put(naming.apply(name), xml));
        return zip(named);
    }

    static byte[] zip(Map<String, String> parts) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static String link(String id, String type, String target) {
        return "<Relationship Id=\"%s\" Type=\"%s/%s\" Target=\"%s\"/>".formatted(id, LINKS, type, target);
    }

    private static String linked(String links) {
        return "<Relationships xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\">" + links
                + "</Relationships>";
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("\"", "&quot;");
    }
}
