package interco.files.read;

import interco.base.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file that has been recognised by its content, with its sheets. One that is no workbook has a single sheet. */
public final class TabularFile implements AutoCloseable {
    public enum Format {
        CSV,
        XLSX,
        JSON
    }

    /** How the file was read. A workbook has no encoding, and only CSV has a separator. */
    public record Form(
            Format format,
            @Nullable String encoding,
            @Nullable Separator separator) {
        public boolean isUnicode() {
            return encoding == null || encoding.startsWith("UTF");
        }
    }

    /** The program that an exported workbook names as its maker, until a spreadsheet saves it. */
    public static final String OWN_APPLICATION = "Interco";

    private static final int HEAD = 8 * 1024;
    private static final Pattern JSON_START = Pattern.compile(
            "(?:\\s|//[^\\r\\n]*+|/\\*.{0,2000}?\\*/)*+(\\[\\s*+([{\\[\\]\"]|//|/\\*)|\\{\\s*+([\"}]|//|/\\*))",
            Pattern.DOTALL);
    private static final Pattern MARKUP_START = Pattern.compile("(?i)\\s*<(\\?xml|!doctype|html|table|head|meta)\\b");

    private final Form form;
    private final List<Sheet> sheets;
    private final Closeable resources;

    private TabularFile(Form form, List<Sheet> sheets, Closeable resources) {
        this.form = form;
        this.sheets = sheets;
        this.resources = resources;
    }

    /** The encoding and the separator are detected unless given. */
    public static TabularFile open(
            Path path, @Nullable Charset encoding, @Nullable Separator separator, HeaderFinder headers) {
        try (InputStream in = Files.newInputStream(path)) {
            byte[] head = in.readNBytes(HEAD);
            String magic = new String(head, StandardCharsets.ISO_8859_1);
            if (magic.startsWith("PK\3\4") || magic.startsWith("PK\5\6")) {
                Workbook workbook = Workbook.open(path);
                return new TabularFile(new Form(Format.XLSX, null, null), workbook.sheets(), workbook);
            }
            refuseKnownBinary(path, magic);
            return ofText(TextFile.open(path, encoding), separator, headers);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static TabularFile ofText(TextFile text, @Nullable Separator separator, HeaderFinder headers)
            throws IOException {
        String start = text.start();
        if (Cell.trim(start).isEmpty() && Files.size(text.path()) < HEAD) {
            throw Refusal.invalid("file", "The file is empty.");
        }
        if (MARKUP_START.matcher(start).lookingAt()) {
            throw refusal("This is a web page or an XML file, whatever its name says. Open it in a spreadsheet");
        }
        if (start.matches("(?s)\\s*```\\w*\\s+[\\[{].*")) {
            throw Refusal.invalid("file", "The JSON stands in a code fence. Remove the lines with ``` around it.");
        }
        if (JSON_START.matcher(start).lookingAt()) {
            return new TabularFile(
                    new Form(Format.JSON, text.charset().name(), null),
                    List.of(new JsonSheet(text, headers)),
                    () -> {});
        }
        DelimitedSheet sheet = DelimitedSheet.open(text, start, separator, headers);
        return new TabularFile(
                new Form(Format.CSV, text.charset().name(), sheet.separator()), List.of(sheet), () -> {});
    }

    private static void refuseKnownBinary(Path path, String magic) throws IOException {
        if (magic.startsWith("\u00d0\u00cf\u0011\u00e0")) {
            throw refusal(
                    isEncrypted(path)
                            ? "This workbook is locked with a password. Open it in Excel, remove the password (File, Info, Protect Workbook)"
                            : "This is an old Excel workbook (.xls) or another Office 97–2003 file. Open it in a spreadsheet");
        }
        if (magic.startsWith("%PDF-")) {
            throw refusal(
                    "This is a PDF, which holds a picture of a table and not its cells. Go to the program that printed it");
        }
        if (magic.startsWith("\u001f\u008b") || magic.startsWith("7z\u00bc\u00af") || magic.startsWith("Rar!\u001a")) {
            throw Refusal.invalid("file", "This is a compressed archive. Unpack it, and import the file inside.");
        }
        if (magic.startsWith("\u0089PNG") || magic.startsWith("\u00ff\u00d8\u00ff") || magic.startsWith("GIF8")) {
            throw refusal("This is a picture. Go to the program that has the table");
        }
    }

    /** A locked xlsx comes in the same container as an old xls, and differs in the name of a stream. */
    private static boolean isEncrypted(Path path) throws IOException {
        String stream = new String("EncryptedPackage".getBytes(StandardCharsets.UTF_16LE), StandardCharsets.ISO_8859_1);
        try (InputStream in = Files.newInputStream(path)) {
            // Directory entries are aligned, so none lies across two blocks.
            for (byte[] block = in.readNBytes(HEAD); block.length > 0; block = in.readNBytes(HEAD)) {
                if (new String(block, StandardCharsets.ISO_8859_1).contains(stream)) {
                    return true;
                }
            }
            return false;
        }
    }

    private static Refusal refusal(String lead) {
        return Refusal.invalid("file", lead + ", save it as .xlsx or CSV, and import that.");
    }

    public Form form() {
        return form;
    }

    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public void close() {
        try {
            resources.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
