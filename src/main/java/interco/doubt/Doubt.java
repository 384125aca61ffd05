package interco.doubt;

import interco.base.Text;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A kind of evidence that a file or a delivery would destroy or garble something. Nothing changes until someone has answered it. */
public enum Doubt {
    ZEROS("Zeros are missing", "Take them without the zeros", "Keep the stored form"),
    SHORTENED("Long numbers have lost digits", "Take the shortened numbers", "Keep the stored numbers"),
    DATE("Codes have turned into dates", "Take the dates", "Keep the stored codes"),
    RECAST("Codes have turned into amounts, times or sums", "Take them as they come", "Keep the stored codes"),
    APOSTROPHE("Values have gained an apostrophe", "Take them with the apostrophe", "Leave the apostrophe out"),
    ERROR("Values have turned into a spreadsheet's errors", "Take the errors as text", "Keep the stored values"),
    GARBLED("Text is garbled", "Take the text as it comes", "Restore the letters"),
    LOOK_ALIKE(
            "New keys are nearly the same as stored ones",
            "Create them as other records",
            "Take them for the stored records"),
    NULL("NULL is spelled out", "Take NULL as text", "Read NULL as empty"),
    FALSE("false stands where a value is expected", "Take false as text", "Take false as empty"),
    READING(
            "Values are the stored ones if they are read another way",
            "Take them as they were read",
            "Keep the stored values"),
    CENTURY("Years of two digits are read as 19xx", "They are in the 1900s", "They are in the 2000s"),
    FORMULA("Formulas were never calculated", "Take the zeros", "Leave those fields as they are"),
    SHORT_ROW("Rows end early, and would clear values", "Clear the values", "Keep the stored values"),
    CUT_OFF("The file seems to be cut off", "The file is complete", null),
    STRAY_QUOTE("A quotation mark seems to swallow rows", "These cells do have several lines", null),
    PARTIAL_LIST("The file seems to be only a part of the list", "Delete the records that the file lacks", null),
    NOT_A_RECORD("Rows seem to be headings, notes or totals", "They are records", "Leave those rows out"),
    HEADER("The header seems to be a record", "It is the header", null),
    SHEET("Another sheet fits as well", "This is the right sheet", null),
    CAPTIONS("The columns are not known as the template's fields", "Import them as fields of their own", null),
    // A source answers the first two for one event or table at a time.
    EVENT("An event may delete", "Take it as a change", null),
    OTHER_TABLE("Rows come from another table", "Take them too", null),
    CHANGED_KEY("A row's key may have changed", "Take a new key for another record", null);

    /** Those that an import can raise. */
    public static final Set<Doubt> OF_IMPORTS =
            Set.copyOf(EnumSet.complementOf(EnumSet.of(FALSE, EVENT, OTHER_TABLE, CHANGED_KEY)));

    /** Those that a source answers for all its deliveries. */
    public static final Set<Doubt> OF_VALUES =
            Set.of(ZEROS, SHORTENED, DATE, RECAST, APOSTROPHE, ERROR, GARBLED, LOOK_ALIKE, FALSE, CHANGED_KEY);

    private final String title;
    private final String acceptance;
    private final @Nullable String repair;

    Doubt(String title, String acceptance, @Nullable String repair) {
        this.title = title;
        this.acceptance = acceptance;
        this.repair = repair;
    }

    public String title() {
        return title;
    }

    /** What someone says who lets it through. */
    public String acceptance() {
        return acceptance;
    }

    /** What the repair does. Null where the kind has none. */
    public @Nullable String repair() {
        return repair;
    }

    /** What a word should have been, unless it names one of these. */
    public static Optional<String> expectation(Set<Doubt> kinds, String word) {
        List<String> words = kinds.stream().sorted().map(Text::word).toList();
        return words.contains(word) ? Optional.empty() : Optional.of("one of " + String.join(", ", words));
    }
}
