package interco.web.files;

import interco.base.Fault;
import interco.base.Text;
import interco.files.StagedImport;
import interco.files.plan.Choices;
import interco.files.read.Separator;
import interco.files.spelling.DateOrder;
import interco.files.spelling.DecimalMark;
import interco.web.Option;
import interco.web.Show;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The wizard's words for the choices of an import. */
public final class Wording {
    static final int MOST_HEADER_ROWS = 60;
    private static final int UNFOLDED = 200;
    private static final Pattern PARAMETER =
            Pattern.compile(" \\((?:[a-zA-Z]+(?:\\.[^=]*)?=[^()]*|lastRow)\\)(?=[., ]|$)");
    private static final List<Option> ENCODINGS = List.of(
            Option.of("UTF-8", "Unicode (UTF-8)"),
            Option.of("UTF-16LE", "Unicode (UTF-16)"),
            Option.of("windows-1252", "Western European (Windows)"),
            Option.of("x-MacRoman", "Western European (Mac)"),
            Option.of("IBM850", "Western European (DOS)"),
            Option.of("windows-1250", "Central European (Windows)"),
            Option.of("windows-1257", "Baltic (Windows)"),
            Option.of("windows-1251", "Cyrillic (Windows)"),
            Option.of("windows-1253", "Greek (Windows)"),
            Option.of("windows-1254", "Turkish (Windows)"),
            Option.of("windows-1255", "Hebrew (Windows)"),
            Option.of("windows-1256", "Arabic (Windows)"),
            Option.of("windows-31j", "Japanese (Shift JIS)"),
            Option.of("GB18030", "Chinese (GB 18030)"),
            Option.of("Big5", "Chinese (Big5)"),
            Option.of("x-windows-949", "Korean (Windows)"));

    private Wording() {}

    /** A message without the API's parameter, for which the page has a field. */
    public static String plain(String message) {
        return PARAMETER.matcher(message).replaceAll("");
    }

    /** Where a long list of names is folded away: after one of its first, or at the end if it is short. */
    public static int foldAt(String message) {
        int gap = message.length() <= 2 * UNFOLDED ? -1 : message.lastIndexOf("\", \"", UNFOLDED);
        return gap < 0 ? message.length() : gap + 2;
    }

    /** An error's words, for a table that has its row in a column of its own. */
    public static String problem(Fault error) {
        String what = plain(error.detail()).replaceFirst("^Row \\d+: ", "");
        return what.substring(0, 1).toUpperCase(Locale.ROOT) + what.substring(1);
    }

    static Option detected(@Nullable String what) {
        return Option.of("", what == null ? "Detect" : "Detected: " + what);
    }

    static List<Option> encodings(@Nullable String detected) {
        return withFirst(
                detected(ENCODINGS.stream()
                        .filter(option -> option.value().equals(detected))
                        .map(Option::label)
                        .findFirst()
                        .orElse(detected)),
                ENCODINGS.stream());
    }

    static List<Option> separators(@Nullable Separator detected) {
        return withFirst(
                detected(detected == null ? null : Text.word(detected)),
                Arrays.stream(Separator.values())
                        .map(separator -> Option.of(Text.word(separator), Show.words(separator))));
    }

    static List<Option> marks(String unset) {
        return withFirst(
                Option.of("", unset),
                Arrays.stream(DecimalMark.values()).map(mark -> Option.of(Text.word(mark), label(mark))));
    }

    static List<Option> orders(String unset) {
        return withFirst(
                Option.of("", unset),
                Arrays.stream(DateOrder.values()).map(order -> Option.of(Text.word(order), label(order))));
    }

    static String label(DecimalMark mark) {
        return "Decimal %s (%s)".formatted(Text.word(mark), mark.example());
    }

    static String label(DateOrder order) {
        return "%s (%s)".formatted(Show.words(order), order.example());
    }

    public static List<Option> zones(String unset) {
        return withFirst(Option.of("", unset), Option.zones().stream());
    }

    public static List<Option> modes() {
        return List.of(
                Option.of(Choices.Mode.MERGE, "Add and change", "Records that the file lacks stay as they are."),
                Option.of(
                        Choices.Mode.REPLACE,
                        "Replace",
                        "Also deletes this company's own records that the file lacks."),
                Option.of(
                        Choices.Mode.COMPARE,
                        "Compare only",
                        "Lists the differences field by field, subscribed records included. Changes nothing."));
    }

    public static String state(StagedImport.State state) {
        return switch (state) {
            case DRAFT -> "Not finished";
            case CHECKING -> "Checking";
            case CHECKED -> "Checked";
            case APPLYING -> "Importing";
            case DONE -> "Imported";
            case FAILED -> "Not imported";
        };
    }

    public static String tone(StagedImport.State state) {
        return switch (state) {
            case DRAFT, CHECKED -> "idle";
            case CHECKING, APPLYING -> "busy";
            case DONE -> "good";
            case FAILED -> "bad";
        };
    }

    static List<Option> withFirst(Option first, Stream<Option> rest) {
        return Stream.concat(Stream.of(first), rest).toList();
    }
}
