package interco.files.read;

import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import interco.base.Text;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;

/** An xlsx file. It is read here because the streaming libraries keep all its texts in memory and skip its comments. */
final class Workbook implements Closeable {
    private static final int MOST_ENTRIES = 100_000;

    record Link(String type, String target) {}

    private final ZipFile zip;
    private final Map<String, ZipEntry> parts = new HashMap<>();
    private final SharedStrings strings = new SharedStrings();
    private final List<CellFormat> formats = new ArrayList<>();
    private final List<Sheet> sheets = new ArrayList<>();
    private boolean from1904;
    private boolean calculatesOnLoad;
    private boolean exported;

    private Workbook(ZipFile zip) {
        this.zip = zip;
    }

    static Workbook open(Path path) throws IOException {
        Workbook workbook;
        try {
            workbook = new Workbook(new ZipFile(path.toFile()));
        } catch (ZipException | EOFException e) {
            throw XmlPart.damaged();
        }
        try {
            workbook.load();
            return workbook;
        } catch (RuntimeException e) {
            workbook.close();
            throw e;
        }
    }

    private void load() {
        FileLimits.checkUnpacked(
                (long) zip.stream().mapToDouble(ZipEntry::getSize).sum());
        bounded(zip.size());
        zip.stream().forEach(entry -> parts.put(resolve("", entry.getName()), entry));
        String main = target(links(""), "officeDocument")
                .filter(part -> part.endsWith(".xml") && !part.startsWith("word/") && !part.startsWith("ppt/"))
                .orElseThrow(this::otherArchive);
        Map<String, Link> links = links(main);
        read(main, xml -> {
            while (xml.nextWithin(0)) {
                Link link = xml.is("sheet") ? links.get(xml.attribute("id")) : null;
                if (link != null && link.type.equals("worksheet")) {
                    sheets.add(new WorkbookSheet(
                            this,
                            label(xml.attribute("name")),
                            xml.attribute("state").matches("hidden|veryHidden"),
                            link.target));
                    bounded(sheets.size());
                }
                from1904 |= xml.is("workbookPr") && xml.flag("date1904");
                calculatesOnLoad |= xml.is("calcPr") && xml.flag("fullCalcOnLoad");
            }
        });
        target(links(""), "extended-properties")
                .filter(parts::containsKey)
                .ifPresent(part -> read(
                        part,
                        xml -> exported = xml.next("Application") && xml.text().equals(TabularFile.OWN_APPLICATION)));
        target(links, "styles").ifPresent(part -> read(part, this::readFormats));
        target(links, "sharedStrings")
                .ifPresent(part -> read(part, xml -> {
                    while (xml.next("si")) {
                        strings.add(xml.richText());
                    }
                }));
    }

    private static String label(String name) {
        return bounded(XmlPart.unescape(name)).replaceAll("[\\p{Cc}\\p{Cs}]", " ");
    }

    private Refusal otherArchive() {
        String what = parts.containsKey("xl/workbook.bin")
                ? "a binary workbook (.xlsb)"
                : parts.containsKey("content.xml") ? "an OpenDocument file" : null;
        return Refusal.invalid(
                "file",
                what != null
                        ? "This is %s. Save it as .xlsx or CSV, and import that.".formatted(what)
                        : "This is an archive or a document, not an Excel workbook. Import an .xlsx, CSV or JSON file; if it is in the archive, unpack it first.");
    }

    private void readFormats(XmlPart xml) throws XMLStreamException {
        Map<String, CellFormat> custom = new HashMap<>();
        while (xml.nextWithin(0)) {
            if (xml.is("numFmt")) {
                custom.putIfAbsent(bounded(xml.attribute("numFmtId")), CellFormat.of(xml.attribute("formatCode")));
                bounded(custom.size());
            } else if (xml.is("cellXfs")) {
                for (int outer = xml.depth(); xml.nextWithin(outer); ) {
                    if (xml.is("xf")) {
                        formats.add(custom.computeIfAbsent(
                                bounded(xml.attribute("numFmtId")),
                                id -> CellFormat.builtIn(id.isEmpty() ? 0 : Integer.parseInt(id))));
                        bounded(formats.size());
                    }
                }
            }
        }
    }

    /** The parts that a part points at, by id. */
    Map<String, Link> links(String part) {
        int slash = part.lastIndexOf('/') + 1;
        String list = part.substring(0, slash) + "_rels/" + part.substring(slash) + ".rels";
        Map<String, Link> links = new HashMap<>();
        if (parts.containsKey(list)) {
            read(list, xml -> {
                while (xml.next("Relationship")) {
                    String type = xml.attribute("Type");
                    if (xml.attribute("TargetMode").isEmpty()
                            || xml.attribute("TargetMode").equals("Internal")) {
                        links.put(
                                bounded(xml.attribute("Id")),
                                new Link(
                                        bounded(type.substring(type.lastIndexOf('/') + 1)),
                                        resolve(part.substring(0, slash), bounded(xml.attribute("Target")))));
                        bounded(links.size());
                    }
                }
            });
        }
        return links;
    }

    /** The names of parts are alike in any case, and some programs write them with backslashes, or percent-encoded. */
    private static String resolve(String folder, String name) {
        String target =
                requireNonNull(Text.percentDecoded(name)).replace('\\', '/').toLowerCase(Locale.ROOT);
        Deque<String> steps = new ArrayDeque<>();
        for (String step : (target.startsWith("/") ? target : folder + target).split("/", -1)) {
            if (step.equals("..")) {
                steps.pollLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                steps.add(step);
            }
        }
        return String.join("/", steps);
    }

    static Optional<String> target(Map<String, Link> links, String type) {
        return links.values().stream()
                .filter(link -> link.type.equals(type))
                .map(Link::target)
                .findFirst();
    }

    private static void bounded(int entries) {
        if (entries > MOST_ENTRIES) {
            throw FileLimits.tooLarge("The workbook has more than %s sheets, links or cell formats."
                    .formatted(Text.number(MOST_ENTRIES)));
        }
    }

    private static String bounded(String name) {
        if (name.length() > 255) {
            throw XmlPart.damaged();
        }
        return name;
    }

    List<Sheet> sheets() {
        return sheets;
    }

    void read(String part, XmlPart.Reading reading) {
        XmlPart.read(zip, entry(part), reading);
    }

    private ZipEntry entry(String part) {
        return Optional.ofNullable(parts.get(part)).orElseThrow(XmlPart::damaged);
    }

    boolean mentions(String part, String word) {
        return XmlPart.mentions(zip, entry(part), word);
    }

    /** Whether its maker has left the formulas to the spreadsheet that opens it. */
    boolean calculatesOnLoad() {
        return calculatesOnLoad;
    }

    boolean isExported() {
        return exported;
    }

    String string(int index) throws IOException {
        return strings.get(index);
    }

    Cell number(String stored, int style) {
        return (style >= 0 && style < formats.size() ? formats.get(style) : CellFormat.GENERAL).cell(stored, from1904);
    }

    @Override
    public void close() throws IOException {
        try (zip) {
            strings.close();
        }
    }
}
