package interco.web;

import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import interco.base.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of a form that each pair a field with an expression: {@code prefix0.field}, {@code prefix0.is} and so on. */
public final class FilterRows {
    private FilterRows() {}

    /** The prefixes of the rows to show: those that the form has, with one to spare. */
    public static List<String> shown(Form form, String prefix, String... parts) {
        List<String> rows = new ArrayList<>();
        int filled = 0;
        for (int i = 0; form.has(prefix + i + parts[0]); i++) {
            String row = prefix + i;
            filled = Arrays.stream(parts).anyMatch(part -> form.given(row + part) != null) ? i + 1 : filled;
        }
        for (int i = 0; i <= filled; i++) {
            rows.add(prefix + i);
        }
        return rows;
    }

    public static List<String> of(Form form, String prefix) {
        return shown(form, prefix, ".field", ".is");
    }

    public static void fill(Form form, String prefix, @Nullable Map<String, String> filter) {
        int i = 0;
        for (Map.Entry<String, String> entry :
                requireNonNullElse(filter, Map.<String, String>of()).entrySet()) {
            form.set(prefix + i + ".field", entry.getKey()).set(prefix + i++ + ".is", entry.getValue());
        }
    }

    /** Reads the rows, and notes in {@code inputs} which input each member of the filter at {@code at} came from. */
    public static Map<String, String> read(Form form, String prefix, String at, Map<String, String> inputs) {
        Map<String, String> filter = new TreeMap<>();
        of(form, prefix).forEach(row -> add(form, row, filter, at, inputs));
        return filter;
    }

    /** An expression without its field is refused: dropping it would let more through than was meant. */
    public static void add(Form form, String row, Map<String, String> filter, String at, Map<String, String> inputs) {
        String field = form.given(row + ".field");
        if (field == null && form.given(row + ".is") != null) {
            throw Refusal.invalid(
                    row + ".field", "Choose the field that %s is for.".formatted(Text.quote(form.get(row + ".is"))));
        }
        if (field != null) {
            filter.merge(field, form.get(row + ".is").strip(), FilterRows::joined);
            inputs.put(at + "." + field, row + ".is");
        }
    }

    /** Rows that each name some values are alternatives. A row that bounds or excludes must hold beside the other. */
    private static String joined(String first, String second) {
        return Stream.of(first, second).anyMatch(row -> row.matches("(?s).*[<>].*|\\.\\..*|.*\\.\\."))
                ? "(" + first + ")&(" + second + ")"
                : first + "|" + second;
    }
}
