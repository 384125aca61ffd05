package interco.builtin.json;

import org.jspecify.annotations.Nullable;

/** A list of texts and nulls, kept as one text. Each by itself would take many times the memory that it does in a message. */
final class Texts {
    private final String joined;
    private final int[] ends;

    /** {@code ends} has where each ends, and for a null the complement of that. */
    Texts(String joined, int[] ends) {
        this.joined = joined;
        this.ends = ends;
    }

    int size() {
        return ends.length;
    }

    @Nullable
    String get(int place) {
        int before = place == 0 ? 0 : ends[place - 1];
        return ends[place] < 0 ? null : joined.substring(before < 0 ? ~before : before, ends[place]);
    }
}
