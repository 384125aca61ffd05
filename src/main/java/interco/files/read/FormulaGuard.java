package interco.files.read;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running a CSV file's text as a formula, in a way that can be undone exactly. */
public final class FormulaGuard {
    /** Apostrophes count too, or a text that starts with {@code '=} would lose its own on the way back. */
    private static final Pattern RISKY = Pattern.compile("['\\s]*+[=+\\-@]");

    /** An equals sign or an apostrophe first; a function, a link to a program, or another sheet. */
    private static final Pattern HARMFUL = Pattern.compile("^\\s*+[=']|\\p{L}\\d*+\\(|[|!]");

    /** How some programs keep a spreadsheet from dropping leading zeros. */
    private static final Pattern QUOTED_CONSTANT = Pattern.compile("=\"[^\"]*\"");

    private FormulaGuard() {}

    public static String add(String text) {
        boolean harmless = text.isEmpty() || Character.isLetterOrDigit(text.charAt(0));
        return !harmless && RISKY.matcher(text).lookingAt() ? "'" + text : text;
    }

    static Cell remove(Cell cell) {
        String text = cell.text();
        if (cell.written().startsWith("'") && RISKY.matcher(text).lookingAt()) {
            return Cell.of(cell.written().substring(1));
        }
        if (text.startsWith("=\"") && QUOTED_CONSTANT.matcher(text).matches()) {
            return Cell.of(text.substring(2, text.length() - 1));
        }
        return cell;
    }

    /** Only where a spreadsheet would do harm, or an import would take an apostrophe away. A phone number or a key such as -B stays as it is. */
    public static String addSparingly(String text) {
        return HARMFUL.matcher(text).find() ? add(text) : text;
    }
}
