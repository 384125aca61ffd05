package interco.document;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import interco.base.Refusal;
import interco.db.Tx;
import interco.noun.DocumentName;
import interco.translate.Translation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A routing rule: what one point sends under some names goes to some others. */
public record Flow(String code, FlowSpec spec) {
    public String name() {
        return requireNonNull(spec.name());
    }

    public String from() {
        return requireNonNull(spec.from());
    }

    public List<String> to() {
        return requireNonNull(spec.to());
    }

    public List<String> documents() {
        return requireNonNull(spec.documents());
    }

    public boolean isActive() {
        return requireNonNull(spec.active());
    }

    public List<FlowCondition> conditions() {
        return requireNonNullElse(spec.conditions(), List.of());
    }

    public List<Translation> translations() {
        return requireNonNullElse(spec.translate(), List.of());
    }

    /** The names of the replies to the requests that it takes. */
    public List<String> replies() {
        return documents().stream()
                .flatMap(document -> DocumentName.replyTo(document).stream())
                .toList();
    }

    /** Whether it takes this one document to this one receiver, under whatever conditions. */
    boolean isJust(String sender, String receiver, String document) {
        return from().equals(sender)
                && to().equals(List.of(receiver))
                && documents().equals(List.of(document));
    }

    public boolean carries(Point sender, String document) {
        return isActive() && from().equals(sender.code()) && documents().contains(document);
    }

    /** Where it names a document that one of its points doesn't declare. */
    public List<String> warnings(List<Point> points) {
        return points.stream()
                .flatMap(point -> documents().stream()
                        .flatMap(document -> Stream.concat(
                                point.code().equals(from()) && !point.sends().contains(document)
                                        ? Stream.of("%s does not send %s.".formatted(point.name(), document))
                                        : Stream.empty(),
                                to().contains(point.code()) && !point.receives().contains(document)
                                        ? Stream.of("%s does not receive %s.".formatted(point.name(), document))
                                        : Stream.empty())))
                .toList();
    }

    public static List<Flow> all(Tx tx) {
        return tx.query("select code, spec from flow where company_id = :company order by code")
                .mapTo(Flow.class)
                .list();
    }

    public static Optional<Flow> find(Tx tx, String code) {
        return all(tx).stream().filter(flow -> flow.code.equals(code)).findFirst();
    }

    public static Flow get(Tx tx, String code) {
        return find(tx, code).orElseThrow(() -> Refusal.notFound("flow", code));
    }
}
