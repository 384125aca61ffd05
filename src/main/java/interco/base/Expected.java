package interco.base;

import org.jspecify.annotations.Nullable;

/** What a caller believes a piece of set-up to be, so that an edit made from a stale copy is refused. */
public record Expected(@Nullable String tags) {
    public static final Expected ANY = new Expected(null);
    public static final Expected ABSENT = new Expected("absent");

    public static String tagOf(Object spec) {
        return '"' + Ids.hash(Json.write(spec)).substring(0, 20) + '"';
    }

    public static Expected sameAs(Object spec) {
        return new Expected(tagOf(spec));
    }

    public void check(@Nullable Object current) {
        if (equals(ABSENT)) {
            if (current != null) {
                throw Refusal.conflict("That name is taken. Choose another.");
            }
        } else if (!allows(current == null ? null : tagOf(current))) {
            throw new Refusal(
                    Refusal.Kind.STALE,
                    "Someone changed this since you opened it, so nothing was saved. Open it again to see their change.");
        }
    }

    public boolean allows(@Nullable String tag) {
        return tags == null || (tag != null && (tags.equals("*") || tags.contains(tag)));
    }
}
