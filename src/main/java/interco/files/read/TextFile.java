package interco.files.read;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import interco.base.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file of text with its encoding. */
record TextFile(Path path, Charset charset) {
    private static final int START = 256 * 1024;

    /** The detector judges no more than this. */
    private static final int SAMPLE = 8000;

    private static final int LONGEST_PHRASE = 200;

    /** A word or two decide the detector by chance. Beside them these speak for Western European, and beside a list they weigh nothing. */
    private static final String HEAD_START = " the and";

    /** The detector is sure of UTF-8 from the fourth letter on. */
    private static final int REPEATS = 4;

    static TextFile open(Path path, @Nullable Charset chosen) throws IOException {
        if (chosen != null) {
            return new TextFile(path, chosen);
        }
        String phrases = phrasesBeyondAscii(path);
        byte[] sample = (phrases.contains("\0") ? phrases : (phrases + HEAD_START).repeat(REPEATS))
                .getBytes(StandardCharsets.ISO_8859_1);
        CharsetMatch match =
                phrases.isEmpty() ? null : new CharsetDetector().setText(sample).detect();
        String name = match == null || !Charset.isSupported(match.getName()) ? "UTF-8" : match.getName();
        // As on the web, ISO-8859-1 means Windows-1252.
        return new TextFile(path, Charset.forName(name.equals("ISO-8859-1") ? "windows-1252" : name));
    }

    /**
     * The first of them, once each, with a char for each byte. Plain ASCII says nothing of the encoding and may go on for megabytes,
     * and a value that every row repeats would outweigh the others.
     */
    private static String phrasesBeyondAscii(Path path) throws IOException {
        Set<String> phrases = new LinkedHashSet<>();
        StringBuilder phrase = new StringBuilder();
        int sampled = 0;
        boolean telling = false;
        try (InputStream in = Files.newInputStream(path)) {
            for (byte[] block = in.readNBytes(START); block.length > 0; block = in.readNBytes(START)) {
                for (byte b : block) {
                    phrase.append((char) (b & 0xff));
                    telling |= b <= 0;
                    if ((b > 0 && b < '@' && b != ' ') || phrase.length() >= (b < 0 ? SAMPLE : LONGEST_PHRASE)) {
                        sampled += telling && phrases.add(phrase.toString()) ? phrase.length() : 0;
                        if (sampled >= SAMPLE) {
                            return String.join("", phrases);
                        }
                        phrase.setLength(0);
                        telling = false;
                    }
                }
            }
        }
        return String.join("", phrases) + (telling ? phrase : "");
    }

    /** Whether its last line has no line end, as where a file is cut off. */
    boolean endsMidLine() throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            in.skipNBytes(Math.max(0, Files.size(path) - Integer.BYTES));
            return !new String(in.readAllBytes(), charset).matches("(?s).*[\r\n\\x1a]");
        }
    }

    /** Reads past a byte-order mark, and fails on a byte that the encoding lacks. */
    BufferedReader reader() throws IOException {
        BufferedReader reader =
                new BufferedReader(new InputStreamReader(Files.newInputStream(path), charset.newDecoder()));
        try {
            reader.mark(1);
            if (reader.read() != 0xfeff) {
                reader.reset();
            }
            return reader;
        } catch (IOException e) {
            reader.close();
            throw e;
        }
    }

    String start() throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            String start = new String(in.readNBytes(START), charset);
            return start.startsWith("\ufeff") ? start.substring(1) : start;
        }
    }

    /** What to throw for a failure to read. */
    RuntimeException failure(IOException cause) {
        return cause instanceof CharacterCodingException
                ? Refusal.invalid(
                        "encoding",
                        "The file holds bytes that are not %s text. Choose its encoding, or save it as \"CSV UTF-8\"."
                                .formatted(charset.name()))
                : new UncheckedIOException(cause);
    }
}
