package interco.feed;

import interco.base.Text;
import interco.markup.XmlPaths;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** What a document's action codes say is to be done with its records. */
final class Actions {
    private static final Set<String> UPSERTS = Set.of("", "add", "change", "replace");

    /** The problem completes "... is held: ". */
    record Action(boolean deletes, @Nullable String problem) {}

    private final Action ofAll;

    /** An ActionExpression may hold a path to what it is about. One about a part of the noun only changes the record. */
    Actions(XmlPaths tree, String noun) {
        Set<Action> stated = new LinkedHashSet<>();
        for (Node expression : tree.find("/*/DataArea/*[1]/ActionCriteria/ActionExpression")) {
            String about = XmlPaths.withoutPrefixes(expression.getTextContent().strip());
            int at = ("/" + about).indexOf("/" + noun);
            String below = at < 0 ? about : about.substring(at + noun.length());
            Action action = of(((Element) expression).getAttribute("actionCode"));
            if (at < 0 || !below.replaceFirst("^\\[[^]]*]", "").matches("/.+")) {
                stated.add(
                        action.deletes && !below.isEmpty() && !isAboutAll(tree, noun, at, below)
                                ? new Action(
                                        false,
                                        "it is not clear whether the Delete of %s means this record"
                                                .formatted(Text.quote(about)))
                                : action);
            }
        }
        ofAll = stated.stream()
                .filter(action -> action.problem != null)
                .findFirst()
                .orElse(
                        stated.size() > 1
                                ? new Action(false, "its document says both to delete and to keep it")
                                : stated.stream().findFirst().orElse(new Action(false, null)));
    }

    private static boolean isAboutAll(XmlPaths tree, String noun, int at, String below) {
        return at >= 0
                && below.equals("[1]")
                && tree.find("/*/DataArea/" + noun).size() == 1;
    }

    /** In OAGIS 10 a noun may have a code of its own. */
    Action on(Element record) {
        return record.hasAttribute("actionCode") ? of(record.getAttribute("actionCode")) : ofAll;
    }

    private static Action of(String code) {
        String word = code.strip().toLowerCase(Locale.ROOT);
        return new Action(
                word.equals("delete"),
                word.equals("delete") || UPSERTS.contains(word)
                        ? null
                        : "its action code is %s, and not Add, Change, Replace or Delete".formatted(Text.quote(code)));
    }
}
