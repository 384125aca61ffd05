package interco.document;

import interco.base.Refusal;
import interco.db.Tx;
import interco.noun.DocumentName;
import java.util.List;
import java.util.Optional;

/** A flow that would take unrouted documents of one name from one point to a receiver. */
public record Remedy(Point receiver, Point from, Point to, String document) {
    /**
     * For a reply it is the request's flow, which rule 3 follows back: a flow for the reply itself would take other requesters'
     * replies too. No flow is offered beside one that is active already, which it would widen unseen.
     */
    public static List<Remedy> all(List<Point> points, List<Flow> flows, Point sender, String name) {
        Optional<String> request = DocumentName.requestOf(name);
        return points.stream()
                .filter(point -> point.id() != sender.id() && point.receives().contains(name))
                .map(point -> request.filter(point.sends()::contains)
                        .map(asked -> new Remedy(point, point, sender, asked))
                        .orElse(new Remedy(point, sender, point, name)))
                .filter(remedy -> flows.stream()
                        .noneMatch(flow -> flow.carries(remedy.from, remedy.document) || flow.carries(sender, name)))
                .toList();
    }

    public static Remedy of(Tx tx, String sender, String name, String receiver) {
        return all(Point.all(tx), Flow.all(tx), Point.get(tx, sender), name).stream()
                .filter(remedy -> remedy.receiver.code().equals(receiver))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.conflict(
                                "The flows have changed since this page was shown. Resubmit the documents, or look at the flows."));
    }

    public String effect() {
        return "It takes every %s from %s to %s, whatever it is addressed to."
                .formatted(document, from.name(), to.name());
    }
}
