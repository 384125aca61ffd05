package interco.markup;

import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An XPath that says all that is needed to make what it leads to.
 *
 * @param attribute of the last element, or null for its text
 */
public record WrittenPath(List<Step> steps, @Nullable String attribute) {
    private static final int LONGEST = 500;
    private static final int DEEPEST = 20;
    private static final String NAME = "((?!xmlns)[A-Za-z_][\\w.-]*)";
    private static final Pattern STEP =
            Pattern.compile("\\G" + NAME + "(?:\\[@" + NAME + " *= *(?:'([^']*)'|\"([^\"]*)\")])?(?:/(?!$)|$)");

    /** An element, which may be told from others of its name by an attribute. */
    public record Step(String name, Map<String, String> attributes) {}

    public static Optional<WrittenPath> parse(String path) {
        List<Step> steps = new ArrayList<>();
        int end = 0;
        for (Matcher step = STEP.matcher(path); step.find(); end = step.end()) {
            steps.add(new Step(
                    step.group(1),
                    step.group(2) == null
                            ? Map.of()
                            : Map.of(step.group(2), requireNonNullElse(step.group(3), step.group(4)))));
        }
        String rest = path.substring(end);
        return path.length() <= LONGEST
                        && Text.isOneLine(path)
                        && steps.size() <= DEEPEST
                        && (rest.isEmpty() ? !steps.isEmpty() : rest.matches("@" + NAME))
                ? Optional.of(new WrittenPath(steps, rest.isEmpty() ? null : rest.substring(1)))
                : Optional.empty();
    }

    /** Whether both lead to one place, or one would put an element into the other's text. */
    public boolean clashesWith(WrittenPath other) {
        return equals(other) || holds(other) || other.holds(this);
    }

    private boolean holds(WrittenPath other) {
        return attribute == null
                && other.steps.size() > steps.size()
                && other.steps.subList(0, steps.size()).equals(steps);
    }
}
