package interco.markup;

import java.util.List;

/**
 * A value in a body, and where it is written.
 *
 * @param path which of the paths has found it
 * @param value as it reads, without the spaces around it
 * @param spans more than one where comments or CDATA sections divide it
 */
public record Spot(int path, String value, List<Span> spans) {
    /** Characters of the body's text. */
    public record Span(int start, int end, Style style) {}

    /** How a value is written there. */
    public enum Style {
        TEXT,
        CDATA,
        IN_DOUBLE_QUOTES,
        IN_SINGLE_QUOTES,
        JSON_STRING,
        JSON_NUMBER
    }

    public int start() {
        return spans.get(0).start;
    }
}
