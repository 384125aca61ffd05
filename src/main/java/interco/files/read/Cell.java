package interco.files.read;

import org.jspecify.annotations.Nullable;

/** One cell, as the file has it. Its text is what is left without the spaces around it. */
public record Cell(
        String written, String text, Kind kind, @Nullable Formatted formatted) {
    /**
     * A spreadsheet's number whose format makes it one thing as an amount and another as a code.
     *
     * @param faithful whether the text is what the spreadsheet shows
     */
    public record Formatted(String number, String text, boolean faithful) {}

    public enum Kind {
        TEXT,
        /** A number that the format itself marks as one, so that its point is a decimal point. */
        NUMBER,
        /** A spreadsheet's number, which has no scale of its own: 1.5 and 1.50 are the same. */
        FLOAT,
        /** A spreadsheet's number that it shows a hundred times larger. */
        PERCENT,
        /** The 0 that a program stores for a formula which it leaves to the spreadsheet to calculate. */
        UNCALCULATED,
        /** It has no usable value, and its text says why. */
        BROKEN,
        /** The row doesn't mention the column, which is not the same as leaving it empty. */
        ABSENT
    }

    public static final Cell EMPTY = of("");
    public static final Cell ABSENT = of("", Kind.ABSENT);

    public static Cell of(String written) {
        return of(written, Kind.TEXT);
    }

    public static Cell of(String written, Kind kind) {
        return new Cell(written, trim(written), kind, null);
    }

    static Cell of(String written, Formatted formatted) {
        return new Cell(written, trim(written), Kind.FLOAT, formatted);
    }

    /** What a field of numbers reads. */
    public String asNumber() {
        return formatted == null ? text : formatted.number;
    }

    /** What a field of text gets. */
    public String asText() {
        return formatted == null ? text : formatted.text;
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public boolean isNumber() {
        return kind == Kind.NUMBER || isFloat();
    }

    public boolean isFloat() {
        return kind == Kind.FLOAT || kind == Kind.PERCENT || kind == Kind.UNCALCULATED;
    }

    public static String trim(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (end > start && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    /** Spaces of any width, and what fixed-width and DOS exports fill up with. */
    private static boolean isPadding(char c) {
        return c == 0
                || c == 0x1a
                || c == 0x200b
                || c == 0xfeff
                || Character.isWhitespace(c)
                || Character.isSpaceChar(c);
    }
}
