package interco.base;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects everything that is wrong with an input, so that one refusal can name it all. */
public final class Faults {
    public static final int MOST_LISTED = 1000;
    public static final int LONGEST_NAME = 100;

    private final List<Fault> listed = new ArrayList<>();
    private long count;

    public void add(Fault fault) {
        if (count++ < MOST_LISTED) {
            listed.add(fault);
        }
    }

    public void add(String field, String detail) {
        add(Fault.at(field, detail));
    }

    public List<Fault> listed() {
        return List.copyOf(listed);
    }

    public boolean isEmpty() {
        return count == 0;
    }

    /** Checks the code that names a piece of set-up. */
    public String code(String field, @Nullable String code) {
        if (code == null || code.isEmpty()) {
            add(field, "A code is needed.");
        } else if (!Codes.isValid(code)) {
            add(
                    field,
                    "%s can't be a code: use up to %d of a-z, 0-9, - and _."
                            .formatted(Text.quote(code), Codes.LONGEST));
        }
        return requireNonNullElse(code, "");
    }

    /** Checks a name that people will read, and returns it without the spaces around it. */
    public String name(String field, @Nullable String name) {
        String stripped = name == null ? "" : name.strip();
        if (stripped.isEmpty()) {
            add(field, "A name is needed.");
        } else if (stripped.length() > LONGEST_NAME) {
            add(field, "The name is %d characters, and the most is %d.".formatted(stripped.length(), LONGEST_NAME));
        } else if (!Text.isOneLine(stripped)) {
            add(field, "A name can't hold line breaks or control characters.");
        }
        return stripped;
    }

    public void refuseIfAny() {
        refuseIfAny(Refusal.Kind.INVALID);
    }

    public void refuseIfAny(Refusal.Kind kind) {
        if (count > 0) {
            String more = count == 1 ? "" : " (and " + Text.count(count - 1, "more problem") + ")";
            throw new Refusal(kind, listed.get(0).detail() + more, listed);
        }
    }
}
