package interco.markup;

import interco.base.Json;
import interco.base.Refusal;
import interco.base.Text;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A body with the values that some paths find in it. It is written again with other values there, and with every other byte as it was. */
public final class EditableBody {
    private static final int MOST_SPOTS = 1_000_000;

    private final String text;
    private final Charset charset;
    private final CharsetEncoder literal;
    private final List<Spot> spots;
    private final boolean signed;

    /** {@code literal} has the characters that can stand for themselves. */
    EditableBody(String text, Charset charset, Charset literal, List<Spot> spots, boolean signed) {
        this.text = text;
        this.charset = charset;
        this.literal = literal.newEncoder();
        this.spots = spots;
        this.signed = signed;
    }

    /** XML takes XPaths, and JSON pointers. A refusal says why the body can't be edited there. */
    public static EditableBody of(byte[] bytes, String contentType, List<String> paths) {
        return Xml.is(contentType, "xml") ? XmlSpots.find(bytes, contentType, paths) : JsonSpots.find(bytes, paths);
    }

    static void refuseTooMany(List<?> spots) {
        if (spots.size() > MOST_SPOTS) {
            throw Refusal.invalid(
                    "body", "The paths find more than %s values in it.".formatted(Text.number(MOST_SPOTS)));
        }
    }

    /** With its byte-order mark, if it has one. */
    static String decode(byte[] bytes, Charset charset) {
        String text = new String(bytes, charset);
        if (!charset.canEncode() || !Arrays.equals(text.getBytes(charset), bytes)) {
            throw Refusal.invalid(
                    "body",
                    "The body has bytes that would not stay as they are in its encoding, %s."
                            .formatted(charset.name()));
        }
        return text;
    }

    /** In the body's order, but for those that are empty. A value that two paths find comes twice. */
    public List<Spot> spots() {
        return spots;
    }

    public boolean isSigned() {
        return signed;
    }

    /** A refusal says which value can't be written. */
    public byte[] with(Function<Spot, String> values) {
        StringBuilder edited = new StringBuilder(text.length());
        int copied = 0;
        Spot last = null;
        for (Spot spot : spots) {
            String value = values.apply(spot);
            if (last != null && last.start() == spot.start()) {
                if (!values.apply(last).equals(value)) {
                    throw Refusal.invalid(
                            "body",
                            "Two paths lead to %s, and make %s and %s of it."
                                    .formatted(
                                            Text.quote(spot.value()),
                                            Text.quote(values.apply(last)),
                                            Text.quote(value)));
                }
            } else if (!value.equals(spot.value())) {
                for (Spot.Span span : spot.spans()) {
                    edited.append(text, copied, span.start())
                            .append(span.start() == spot.start() ? written(value, span.style()) : "");
                    copied = span.end();
                }
            }
            last = spot;
        }
        return edited.append(text, copied, text.length()).toString().getBytes(charset);
    }

    private String written(String value, Spot.Style style) {
        if (style == Spot.Style.JSON_STRING || style == Spot.Style.JSON_NUMBER) {
            return style == Spot.Style.JSON_NUMBER && value.matches("-?(0|[1-9]\\d*)(\\.\\d+)?")
                    ? value
                    : Json.write(value);
        }
        if (!Xml.canCarry(value)) {
            throw Refusal.invalid("body", "%s holds a character that XML can't carry.".formatted(Text.quote(value)));
        }
        StringBuilder written = new StringBuilder();
        (style == Spot.Style.CDATA ? value.replace("]]>", "]]]]><![CDATA[>") : value)
                .codePoints()
                .forEach(c -> written.append(escaped(c, style)));
        return written.toString();
    }

    private String escaped(int c, Spot.Style style) {
        String plain = Character.toString(c);
        // A parser makes other characters of line ends and tabs.
        if (c < ' ' || (c >= 0x7F && c <= 0x9F) || c == 0x2028 || !literal.canEncode(plain)) {
            return (style == Spot.Style.CDATA ? "]]>&#%d;<![CDATA[" : "&#%d;").formatted(c);
        }
        return style == Spot.Style.CDATA
                ? plain
                : switch (c) {
                    case '&' -> "&amp;";
                    case '<' -> "&lt;";
                    case '>' -> "&gt;";
                    case '"' -> style == Spot.Style.IN_DOUBLE_QUOTES ? "&quot;" : plain;
                    case '\'' -> style == Spot.Style.IN_SINGLE_QUOTES ? "&apos;" : plain;
                    default -> plain;
                };
    }
}
