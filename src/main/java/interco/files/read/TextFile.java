package interco.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import interco.base.Refusal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A file of text with its encoding, which is found from all of its bytes. */
record TextFile(Path path, Charset charset) {
    static final Charset WESTERN = Charset.forName("windows-1252");
    private static final int START = 256 * 1024;

    /** Western words have an accent here and there; this many in a row are another alphabet. */
    private static final int FOREIGN_RUN = 4;

    static TextFile open(Path path, byte[] head, @Nullable Charset chosen) throws IOException {
        Charset marked = marked(head);
        if (chosen != null || marked != null) {
            return new TextFile(path, chosen != null ? chosen : requireNonNull(marked));
        }
        return new TextFile(path, isUtf8(path) ? UTF_8 : legacy(path));
    }

    private static @Nullable Charset marked(byte[] head) {
        String start = HexFormat.of().formatHex(head, 0, Math.min(head.length, 4));
        if (start.equals("fffe0000") || start.equals("0000feff")) {
            return Charset.forName(start.startsWith("ff") ? "UTF-32LE" : "UTF-32BE");
        }
        if (start.startsWith("efbbbf")) {
            return UTF_8;
        }
        if (start.startsWith("fffe") || start.matches("(?!00)..00(?!00)..00")) {
            return StandardCharsets.UTF_16LE;
        }
        return start.startsWith("feff") || start.matches("00(?!00)..00(?!00)..") ? StandardCharsets.UTF_16BE : null;
    }

    private static boolean isUtf8(Path path) throws IOException {
        try (Reader reader = new TextFile(path, UTF_8).reader()) {
            reader.transferTo(Writer.nullWriter());
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    /** Windows-1252 takes nearly any bytes, so it is chosen only where nothing speaks against it. */
    private static Charset legacy(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            CharsetDecoder utf8 = UTF_8.newDecoder();
            ByteBuffer run = ByteBuffer.allocate(256);
            long line = 1;
            long utf8Runs = 0;
            long otherRuns = 0;
            long foreignRuns = 0;
            long firstOther = 0;
            for (byte[] block = in.readNBytes(START); block.length > 0; block = in.readNBytes(START)) {
                for (byte b : block) {
                    if (b < 0 && run.hasRemaining()) {
                        run.put(b);
                    } else if (b >= 0 && run.position() > 0) {
                        int length = run.flip().remaining();
                        if (!utf8.reset()
                                .decode(run, CharBuffer.allocate(length), true)
                                .isError()) {
                            utf8Runs++;
                        } else {
                            firstOther = otherRuns++ == 0 ? line : firstOther;
                            foreignRuns += length >= FOREIGN_RUN ? 1 : 0;
                        }
                        run.clear();
                    }
                    line += b == '\n' ? 1 : 0;
                }
            }
            if (foreignRuns * 10 > otherRuns) {
                throw Refusal.invalid(
                        "encoding",
                        "The file is neither Unicode nor Western European text (see line %d). Choose its encoding, or save it as \"CSV UTF-8\"."
                                .formatted(firstOther));
            }
            if (utf8Runs * 10 > otherRuns) {
                throw Refusal.invalid(
                        "encoding",
                        "The file mixes UTF-8 with another encoding, first in line %d. Mend that line, and save it as \"CSV UTF-8\"."
                                .formatted(firstOther == 0 ? line : firstOther));
            }
            return WESTERN;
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
