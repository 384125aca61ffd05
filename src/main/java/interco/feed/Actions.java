package interco.feed;

import static java.util.Objects.requireNonNullElse;

import interco.base.Text;
import interco.markup.XmlPaths;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** What a document's action codes say is to be done with its records. */
final class Actions {
    private static final Set<String> UPSERTS = Set.of("", "add", "change", "replace");

    /** The problem completes "... is held: ". */
    record Action(Noun.Effect effect, @Nullable String problem) {
        static Action unclear(String why) {
            return new Action(Noun.Effect.UPSERT, why);
        }
    }

    /** An ActionExpression may hold a path to what it is about. */
    private record Stated(Action action, String about) {}

    private final String noun;
    private final Pattern pathOfNoun;
    private final List<Stated> stated;
    private final Map<String, Action> byPlace = new HashMap<>();

    Actions(XmlPaths tree, String noun) {
        this.noun = noun;
        boolean single = tree.find("/*/DataArea/" + noun).size() == 1;
        pathOfNoun = Pattern.compile("(?:.*?/)?" + Pattern.quote(noun) + (single ? "(?:\\[1])?" : "") + "([/\\[].*)?");
        stated = tree.find("/*/DataArea/*[1]/ActionCriteria/ActionExpression").stream()
                .map(expression -> new Stated(
                        of(((Element) expression).getAttribute("actionCode")),
                        XmlPaths.withoutPrefixes(expression.getTextContent().strip())))
                .toList();
    }

    /** In OAGIS 10 a record may have a code of its own. */
    Action on(Element record) {
        if (record.hasAttribute("actionCode")) {
            return of(record.getAttribute("actionCode"));
        }
        StringBuilder place = new StringBuilder("/");
        for (Node node = record;
                node instanceof Element && !node.getNodeName().equals(noun);
                node = node.getParentNode()) {
            place.insert(0, "/" + node.getNodeName());
        }
        return byPlace.computeIfAbsent(place.toString(), this::at);
    }

    /** A place is the path below the noun, with a slash at each end. */
    private Action at(String place) {
        List<Action> all = stated.stream()
                .map(one -> one.action.effect == Noun.Effect.DELETE ? deleteOf(one.about, place) : one.action)
                .distinct()
                .toList();
        List<Action> meant =
                all.stream().filter(action -> action.effect != Noun.Effect.NONE).toList();
        return meant.stream()
                .filter(action -> action.problem != null)
                .findFirst()
                .orElse(
                        meant.size() > 1
                                ? Action.unclear("its document says both to delete and to keep it")
                                : Stream.concat(meant.stream(), all.stream())
                                        .findFirst()
                                        .orElse(of("")));
    }

    private Action deleteOf(String about, String place) {
        Matcher below = pathOfNoun.matcher(about.isEmpty() ? noun : about);
        String part = below.matches() ? requireNonNullElse(below.group(1), "") + "/" : "[?]/";
        if (place.startsWith(part)) {
            return new Action(Noun.Effect.DELETE, null);
        }
        String plain = part.replaceAll("\\[[^]]*]", "");
        return place.startsWith(plain) || plain.equals("/" + noun + "Header/")
                ? Action.unclear(
                        "it is not clear whether the Delete of %s means this record".formatted(Text.quote(about)))
                : new Action(Noun.Effect.NONE, null);
    }

    private static Action of(String code) {
        String word = code.strip().toLowerCase(Locale.ROOT);
        return word.equals("delete") || UPSERTS.contains(word)
                ? new Action(word.equals("delete") ? Noun.Effect.DELETE : Noun.Effect.UPSERT, null)
                : Action.unclear(
                        "its action code is %s, and not Add, Change, Replace or Delete".formatted(Text.quote(code)));
    }
}
