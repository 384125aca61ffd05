package interco.files.plan;

import interco.base.Text;
import java.util.Set;

/** What an export says happened to a record. An import does the same to it. */
public enum ChangeMark {
    CREATED,
    UPDATED,
    RENAMED,
    WITHDRAWN,
    DELETED;

    public static final String COLUMN = "_change";
    public static final String PREVIOUS_KEY = "_previous_key";
    static final Set<String> COLUMNS = Set.of(COLUMN, PREVIOUS_KEY);

    public static boolean meansGone(String word) {
        return word.equals(Text.word(WITHDRAWN)) || word.equals(Text.word(DELETED));
    }
}
