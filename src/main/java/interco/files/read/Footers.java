package interco.files.read;

import java.util.List;
import java.util.regex.Pattern;

/** The words of the rows that reports add to a list. */
public final class Footers {
    private static final String TOTAL_WORD =
            "(grand ?|sub-? ?)?(totals?|sum|summe|gesamt(summe)?|totaal|totale|total général|summa|i alt)";
    private static final Pattern TOTAL = Pattern.compile("(?is)" + TOTAL_WORD + " ?([:(].*)?");
    private static final Pattern TOTAL_OF = Pattern.compile("(?is)" + TOTAL_WORD + " .+|.+ " + TOTAL_WORD + ":?");
    private static final Pattern ROW_COUNT =
            Pattern.compile("(?i)\\(\\d+ \\p{L}{3}.*\\)|\\d+ (row|record)(s|\\(s\\))?( \\p{L}+)?\\.?");
    private static final Pattern WORD = Pattern.compile("\\p{L}{2}");

    private Footers() {}

    public static boolean isTotal(String text) {
        return TOTAL.matcher(text).matches();
    }

    /** Such as "Chairs Total", and also "Total Care". */
    public static boolean mentionsTotal(String text) {
        return text.indexOf(' ') > 0 && TOTAL_OF.matcher(text).matches();
    }

    public static boolean isRowCount(String text) {
        return ROW_COUNT.matcher(text).matches();
    }

    public static boolean hasWord(String text) {
        return WORD.matcher(text).find();
    }

    /** Words, as against a code. */
    public static boolean isWords(String text) {
        return (text.indexOf(' ') > 0 || text.chars().noneMatch(Character::isDigit)) && hasWord(text);
    }

    /** Whether an import could take a record for a note, a total, the header, or several rows that a quotation mark has joined. */
    public static boolean couldMislead(List<String> cells, List<String> header) {
        if (cells.stream().anyMatch(cell -> cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0)) {
            return true;
        }
        List<String> filled =
                cells.stream().filter(cell -> !cell.isBlank()).limit(2).toList();
        String first = filled.isEmpty() ? "" : Cell.trim(filled.get(0));
        return isTotal(first)
                || mentionsTotal(first)
                || isRowCount(first)
                || (filled.size() == 1 && cells.size() > 1 && isWords(first))
                || Row.isDashes(first)
                || cells.equals(header);
    }
}
