package interco.noun;

import static java.util.Objects.requireNonNullElse;

import interco.base.Faults;
import interco.base.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names such as {@code Process.SalesOrder}: a verb and a noun. */
public final class DocumentName {
    public static final String CONFIRM = "Confirm.BOD";

    private static final Pattern FORM = Pattern.compile("[A-Za-z][A-Za-z0-9]{0,39}\\.[A-Za-z][A-Za-z0-9_-]{0,79}");
    private static final Map<String, String> REPLY_VERBS = Map.of("Process.", "Acknowledge.", "Get.", "Show.");

    private DocumentName() {}

    public static boolean isValid(@Nullable String name) {
        return name != null && FORM.matcher(name).matches();
    }

    public static List<String> check(Faults faults, String field, @Nullable List<String> names) {
        List<String> distinct =
                requireNonNullElse(names, List.<String>of()).stream().distinct().toList();
        distinct.stream()
                .filter(name -> !isValid(name))
                .forEach(name -> faults.add(
                        field, "%s is not a document's name, such as Process.SalesOrder.".formatted(Text.quote(name))));
        return distinct;
    }

    public static String verbOf(String name) {
        return name.substring(0, name.indexOf('.'));
    }

    public static String nounOf(String name) {
        return name.substring(name.indexOf('.') + 1);
    }

    /** For a Process or a Get. */
    public static Optional<String> replyTo(String name) {
        return REPLY_VERBS.entrySet().stream()
                .filter(pair -> name.startsWith(pair.getKey()))
                .map(pair -> pair.getValue() + name.substring(pair.getKey().length()))
                .findFirst();
    }

    /** For an Acknowledge or a Show. */
    public static Optional<String> requestOf(String name) {
        return REPLY_VERBS.entrySet().stream()
                .filter(pair -> name.startsWith(pair.getValue()))
                .map(pair -> pair.getKey() + name.substring(pair.getValue().length()))
                .findFirst();
    }
}
