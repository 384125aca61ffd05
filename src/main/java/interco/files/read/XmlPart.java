package interco.files.read;

import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** One XML part of a workbook, read element by element in bounded memory, without DTDs or entities. */
final class XmlPart {
    private static final int LARGEST_TOKEN = 8 * 1024 * 1024;
    private static final int DEEPEST = 100;
    private static final int BLOCK = 64 * 1024;
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    interface Reading {
        void from(XmlPart part) throws XMLStreamException, IOException;
    }

    private final XMLStreamReader xml;
    private final Metered input;
    private int depth;

    private XmlPart(Metered input) throws XMLStreamException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // These limits count every &amp; too, and without a DTD there is nothing else for them to count.
        factory.setProperty("http://www.oracle.com/xml/jaxp/properties/totalEntitySizeLimit", "0");
        factory.setProperty("http://www.oracle.com/xml/jaxp/properties/maxGeneralEntitySizeLimit", "0");
        this.input = input;
        this.xml = factory.createXMLStreamReader(input);
    }

    static void read(ZipFile zip, ZipEntry entry, Reading reading) {
        try (Metered input = new Metered(zip.getInputStream(entry), entry.getSize())) {
            reading.from(new XmlPart(input));
        } catch (XMLStreamException | IOException | NumberFormatException e) {
            throw damaged();
        }
    }

    /** Searching the bytes takes a small part of the time that parsing them does. */
    static boolean mentions(ZipFile zip, ZipEntry entry, String word) {
        try (Metered input = new Metered(zip.getInputStream(entry), entry.getSize())) {
            String seen = "";
            for (byte[] block = input.readNBytes(BLOCK); block.length > 0; block = input.readNBytes(BLOCK)) {
                input.sinceEvent = 0;
                seen = seen.substring(Math.max(0, seen.length() - word.length()))
                        + new String(block, StandardCharsets.ISO_8859_1);
                if (seen.contains(word)) {
                    return true;
                }
            }
            return false;
        } catch (IOException e) {
            throw damaged();
        }
    }

    static Refusal damaged() {
        return Refusal.invalid(
                "file", "The workbook is damaged or incomplete. Open it in a spreadsheet and save it again as .xlsx.");
    }

    int depth() {
        return depth;
    }

    /** Moves to the next element inside the one at this depth, however far inside. False once that one has ended. */
    boolean nextWithin(int outer) throws XMLStreamException {
        while (depth >= outer && xml.hasNext()) {
            if (step() == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    boolean next(String name) throws XMLStreamException {
        while (nextWithin(0)) {
            if (is(name)) {
                return true;
            }
        }
        return false;
    }

    boolean is(String name) {
        return xml.getLocalName().equals(name);
    }

    /** Empty where the element lacks it. */
    String attribute(String name) {
        return requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    boolean flag(String name) {
        return attribute(name).equals("1") || attribute(name).equals("true");
    }

    /** The characters of the present element. */
    String text() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        for (int outer = depth; depth >= outer; ) {
            int event = step();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                bounded(text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength()));
            }
        }
        return text.toString();
    }

    /** The runs of a formatted text, without their phonetic guides. */
    String richText() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        for (int outer = depth; nextWithin(outer); ) {
            if (is("t")) {
                bounded(text.append(text()));
            } else if (is("rPh")) {
                text();
            }
        }
        return unescape(text.toString());
    }

    /** A workbook writes the characters that XML lacks as {@code _x000D_}. */
    static String unescape(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(found ->
                                Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(found.group(1), 16))))
                : text;
    }

    private static void bounded(StringBuilder text) {
        if (text.length() > FileLimits.LONGEST_ROW) {
            throw FileLimits.tooLarge(
                    "A cell of the workbook holds more than 1 MB, and a record can't be larger than 128 kB.");
        }
    }

    private int step() throws XMLStreamException {
        input.sinceEvent = 0;
        int event = xml.next();
        depth += event == XMLStreamConstants.START_ELEMENT ? 1 : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
        if (depth > DEEPEST || event == XMLStreamConstants.DTD) {
            throw damaged();
        }
        return event;
    }

    /** Holds a part to the size that the archive states, and the parser to tokens that fit in memory. */
    private static final class Metered extends FilterInputStream {
        private long left;
        private long sinceEvent;

        Metered(InputStream in, long size) {
            super(in);
            left = size;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = super.read(buffer, offset, length);
            left -= Math.max(read, 0);
            sinceEvent += Math.max(read, 0);
            if (left < 0 || sinceEvent > LARGEST_TOKEN) {
                throw damaged();
            }
            return read;
        }
    }
}
